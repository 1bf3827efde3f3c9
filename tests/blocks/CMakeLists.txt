pqledger_test(blocks SOURCES bitcoin_files_test.cpp bitcoin_spends_test.cpp source_test.cpp
  LINK pqledger::blocks ZLIB::ZLIB OpenSSL::Crypto)
pqledger_test(chains
  SOURCES csv_test.cpp ethereum_test.cpp json_test.cpp real_json_test.cpp solana_test.cpp
  LINK pqledger::blocks OpenSSL::Crypto)
