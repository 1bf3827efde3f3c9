pqledger_library(profile
  SOURCES built_in.cpp ledger.cpp ledger_reader.cpp ledger_writer.cpp shelf.cpp
  PUBLIC pqledger::base)
pqledger_embed(pqledger_profile proofs.toml)
pqledger_embed_folder(pqledger_profile ledgers)
# Nothing here is timed, and -O3 doubles the time that these files take to compile.
target_compile_options(pqledger_profile PRIVATE -O1)
