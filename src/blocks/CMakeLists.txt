pqledger_library(blocks
  SOURCES json_stream.cpp json_value.cpp
          counts.cpp read.cpp sha256.cpp source.cpp
          bitcoin/binary.cpp bitcoin/block.cpp bitcoin/spends.cpp bitcoin/text.cpp bitcoin/wire.cpp
  PUBLIC pqledger::base
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto ZLIB::ZLIB)
