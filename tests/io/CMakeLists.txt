pqledger_test(io SOURCES files_test.cpp LINK pqledger::io ZLIB::ZLIB)
