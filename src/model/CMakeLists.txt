pqledger_library(model
  SOURCES capacity.cpp
  PUBLIC pqledger::blocks pqledger::catalogue pqledger::profile)
