pqledger_library(analysis
  SOURCES assessment.cpp campaign.cpp comparison.cpp findings.cpp gate.cpp limits.cpp outlook.cpp
          replay.cpp wording.cpp
          advice/advice.cpp advice/changes.cpp advice/notes.cpp advice/pareto.cpp
          advice/requirements.cpp advice/standing.cpp advice/verdict.cpp
  PUBLIC pqledger::measure pqledger::network)
pqledger_embed(pqledger_analysis advice.toml)
pqledger_untimed(pqledger_analysis)
