if(PQLEDGER_FUZZ)
  add_executable(blocks_fuzz blocks_fuzz.cpp)
  target_link_options(blocks_fuzz PRIVATE -fsanitize=fuzzer)
else()
  # Compiled all the same, so that it is linted and keeps up with the readers.
  add_library(blocks_fuzz OBJECT blocks_fuzz.cpp)
endif()
target_link_libraries(blocks_fuzz PRIVATE pqledger::blocks)
