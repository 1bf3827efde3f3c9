pqledger_test(base SOURCES text_test.cpp units_test.cpp LINK pqledger::base)
