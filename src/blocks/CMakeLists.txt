pqledger_library(blocks
  SOURCES counts.cpp sha256.cpp source.cpp
  PUBLIC pqledger::base
  PRIVATE OpenSSL::Crypto ZLIB::ZLIB)
