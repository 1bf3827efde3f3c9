pqledger_test(report SOURCES comparison_test.cpp findings_test.cpp sections_test.cpp advice_test.cpp
  LINK pqledger::report)
