pqledger_test(chain
  SOURCES block_test.cpp experiment_test.cpp node_test.cpp
  LINK pqledger::chain)
