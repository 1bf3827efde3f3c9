pqledger_library(import
  SOURCES collector.cpp columns.cpp import.cpp openssl_speed.cpp published.cpp speed_sig.cpp
          tables.cpp
  PUBLIC pqledger::catalogue)
pqledger_embed(pqledger_import timings/chain-prototype.toml)
pqledger_embed(pqledger_import timings/pqcinblock-i7.toml)
pqledger_embed(pqledger_import timings/pqcinblock-m1.toml)
pqledger_embed(pqledger_import timings/pqcinblock-ryzen.toml)
pqledger_untimed(pqledger_import)
