pqledger_test(threshold_raccoon
  SOURCES
    threshold_raccoon/signing_test.cpp
    threshold_raccoon/verify_test.cpp
  LINK pqledger::crypto)
