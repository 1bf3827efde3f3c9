pqledger_library(model
  SOURCES capacity.cpp packing.cpp transaction.cpp
  PUBLIC pqledger::blocks pqledger::catalogue pqledger::profile)
