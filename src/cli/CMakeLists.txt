add_executable(pqledger
  arguments.cpp assessing.cpp choosing.cpp console.cpp dispatch.cpp extensions.cpp heap.cpp ledger_options.cpp main.cpp measuring.cpp options.cpp study_folder.cpp
  page.cpp signers.cpp sweeping.cpp timings.cpp
  commands/certs.cpp commands/chain.cpp commands/compare.cpp commands/ledgers.cpp
  replaying.cpp commands/migrate.cpp commands/replay.cpp
  scenario_options.cpp sharding.cpp commands/simulate.cpp
  commands/analyze.cpp commands/capacity.cpp commands/check.cpp commands/measure.cpp
  commands/report.cpp commands/schemes.cpp commands/study.cpp
  requirements.cpp commands/advise.cpp study_commands.cpp
  candidates.cpp completion.cpp man_page.cpp manual.cpp
  commands/reproduce.cpp)
target_include_directories(pqledger PRIVATE .)
target_compile_options(pqledger PRIVATE ${PQLEDGER_WARNINGS})
pqledger_untimed(pqledger)
target_link_libraries(pqledger PRIVATE pqledger::report CLI11::CLI11)
# Every allocation of a timed library passes through this file.
set_source_files_properties(heap.cpp PROPERTIES COMPILE_OPTIONS -O2)
set_target_properties(pqledger PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
