pqledger_test(network SOURCES mechanics_test.cpp scenario_test.cpp shard_test.cpp validation_test.cpp
  LINK pqledger::network)
