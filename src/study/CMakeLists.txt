pqledger_library(study
  SOURCES assessing.cpp choosing.cpp comparing.cpp measuring.cpp replaying.cpp selection.cpp
          timings.cpp
  PUBLIC pqledger::analysis pqledger::import)
pqledger_untimed(pqledger_study)
