pqledger_test(report SOURCES sections_test.cpp LINK pqledger::report)
