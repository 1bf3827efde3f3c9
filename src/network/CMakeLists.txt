pqledger_library(network
  SOURCES campaign.cpp files.cpp graph.cpp network.cpp outcome.cpp parameters.cpp simulation.cpp traffic.cpp
          shard_description.cpp shard_file.cpp shard_merge.cpp
  PUBLIC pqledger::model
  PRIVATE pqledger::stats)
pqledger_embed_folder(pqledger_network regions)
pqledger_embed_folder(pqledger_network scenarios)
# These only read settings, and -O3 doubles the time that they take to compile.
set_source_files_properties(files.cpp outcome.cpp parameters.cpp
  shard_description.cpp shard_file.cpp shard_merge.cpp PROPERTIES COMPILE_OPTIONS -O1)
