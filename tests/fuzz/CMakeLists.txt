foreach(name IN ITEMS blocks_fuzz signatures_fuzz)
  if(PQLEDGER_FUZZ)
    add_executable(${name} ${name}.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Compiled all the same, so that it is linted and keeps up with the code that it calls.
    add_library(${name} OBJECT ${name}.cpp)
    target_compile_options(${name} PRIVATE -O0)
  endif()
endforeach()
target_link_libraries(blocks_fuzz PRIVATE pqledger::blocks)
target_link_libraries(signatures_fuzz PRIVATE pqledger::crypto)
target_include_directories(signatures_fuzz PRIVATE
  "${PROJECT_SOURCE_DIR}/tests" "${PROJECT_SOURCE_DIR}/src/crypto")
if(PQLEDGER_FUZZ)
  # Tracing the comparisons in the hash kernels would take most of the run.
  target_compile_options(pqledger_crypto PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
