pqledger_library(stats
  SOURCES bootstrap.cpp summary.cpp
  PUBLIC pqledger::base)
