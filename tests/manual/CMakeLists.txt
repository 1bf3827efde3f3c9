# These run many whole commands, which the other tests already take through the sanitizers.
find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "The tests of the manual are disabled, as there is no Python 3")
endif()
foreach(name IN ITEMS pages report)
  add_test(NAME Manual.${name}
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py")
  set_tests_properties(Manual.${name} PROPERTIES
    ENVIRONMENT "PQLEDGER=$<TARGET_FILE:pqledger>" TIMEOUT 600 COST 60
    DISABLED $<OR:$<BOOL:${PQLEDGER_SANITIZE}>,$<NOT:$<BOOL:${Python3_FOUND}>>>)
endforeach()
