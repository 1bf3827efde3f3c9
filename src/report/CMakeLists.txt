pqledger_library(report
  SOURCES assessment.cpp baseline_choice.cpp capacity_tables.cpp documents.cpp figures.cpp findings.cpp harness_tables.cpp probe_figures.cpp
          ledger_tables.cpp study.cpp levers.cpp lever_ranking.cpp lever_restoration.cpp sweep.cpp
          timing_tables.cpp verdict.cpp wording.cpp
          comparison.cpp comparison_document.cpp comparison_figures.cpp comparison_gate.cpp
          migration.cpp migration_dates.cpp replay.cpp replay_tables.cpp
          simulation.cpp simulation_figures.cpp simulation_words.cpp
          chain.cpp certs.cpp certs_rows.cpp consensus.cpp consensus_choices.cpp what_if.cpp
          advice.cpp advice_changes.cpp advice_document.cpp advice_notes.cpp advice_pareto.cpp
          advice_requirements.cpp advice_standing.cpp advice_verdict.cpp brief.cpp outlook.cpp
          reproduction.cpp reproduction_document.cpp reproduction_metrics.cpp reproduction_papers.cpp
  PUBLIC pqledger::certs pqledger::chain pqledger::document pqledger::import pqledger::measure pqledger::network)
pqledger_embed(pqledger_report advice.toml)
pqledger_embed(pqledger_report papers.toml)
pqledger_untimed(pqledger_report)
