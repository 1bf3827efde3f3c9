pqledger_library(certs
  SOURCES certificate.cpp experiment.cpp results.cpp scaling.cpp signing.cpp trial.cpp
  PUBLIC pqledger::crypto pqledger::measure)
pqledger_embed(pqledger_certs certificates.toml)
pqledger_batch(pqledger_certs)
