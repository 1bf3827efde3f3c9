pqledger_test(model SOURCES capacity_test.cpp levers_test.cpp migration_test.cpp replay_test.cpp
  LINK pqledger::model rapidcheck)
