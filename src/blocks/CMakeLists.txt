pqledger_library(blocks
  SOURCES json_stream.cpp json_value.cpp
          counts.cpp sha256.cpp source.cpp
  PUBLIC pqledger::base
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto ZLIB::ZLIB)
