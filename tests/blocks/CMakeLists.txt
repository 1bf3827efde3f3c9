pqledger_test(blocks SOURCES source_test.cpp LINK pqledger::blocks ZLIB::ZLIB OpenSSL::Crypto)
