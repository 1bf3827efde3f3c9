pqledger_library(chain
  SOURCES block.cpp experiment.cpp node.cpp signatures.cpp trial.cpp wallet.cpp
  PUBLIC pqledger::measure pqledger::profile
  PRIVATE OpenSSL::Crypto)
pqledger_batch(pqledger_chain)
