pqledger_library(report
  SOURCES
    assessment.cpp chain.cpp documents.cpp scheme_table.cpp wording.cpp
    advice/advice.cpp advice/changes.cpp advice/document.cpp advice/notes.cpp advice/pareto.cpp
    advice/requirements.cpp advice/standing.cpp advice/verdict.cpp
    capacity/baseline_choice.cpp capacity/figures.cpp capacity/findings.cpp
    capacity/ledger_tables.cpp capacity/tables.cpp capacity/verdict.cpp
    comparison/comparison.cpp comparison/document.cpp comparison/figures.cpp comparison/gate.cpp
    consensus/certs.cpp consensus/certs_rows.cpp consensus/choices.cpp consensus/consensus.cpp
    levers/levers.cpp levers/ranking.cpp levers/restoration.cpp levers/sweep.cpp
    migration/dates.cpp migration/migration.cpp
    replay/replay.cpp replay/tables.cpp
    reproduction/document.cpp reproduction/metrics.cpp reproduction/papers.cpp
    reproduction/reproduction.cpp
    simulation/campaign.cpp simulation/figures.cpp simulation/simulation.cpp simulation/words.cpp
    study/brief.cpp study/outlook.cpp study/study.cpp study/what_if.cpp
    timings/harness_tables.cpp timings/probe_figures.cpp timings/tables.cpp
  PUBLIC pqledger::certs pqledger::chain pqledger::document pqledger::import pqledger::measure
         pqledger::network)
pqledger_embed(pqledger_report advice.toml)
pqledger_embed(pqledger_report papers.toml)
pqledger_untimed(pqledger_report)
