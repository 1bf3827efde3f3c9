pqledger_test(certs
  SOURCES certificate_test.cpp experiment_test.cpp
  LINK pqledger::certs pqledger::profile)
