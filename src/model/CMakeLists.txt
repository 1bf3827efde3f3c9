pqledger_library(model
  SOURCES capacity.cpp checking.cpp consensus.cpp levers.cpp restore.cpp sweep.cpp packing.cpp transaction.cpp
          migration.cpp replay.cpp replay_tariff.cpp blockers.cpp parameters.cpp
  PUBLIC pqledger::blocks pqledger::catalogue pqledger::profile)
pqledger_batch(pqledger_model)
