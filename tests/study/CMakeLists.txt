pqledger_test(study SOURCES study_test.cpp LINK pqledger::study)
