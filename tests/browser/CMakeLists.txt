find_package(Python3 3.10 QUIET COMPONENTS Interpreter)

if(PQLEDGER_SANITIZE)
  set(command "${CMAKE_COMMAND}" -E echo "Skipped: the sanitizers see nothing of a browser.")
elseif(NOT Python3_FOUND)
  set(command "${CMAKE_COMMAND}" -E echo "Skipped: there is no Python 3.10 or later.")
else()
  set(command "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/report_test.py"
    "$<TARGET_FILE:pqledger>")
endif()
add_test(NAME Browser.Report COMMAND ${command})
set_tests_properties(Browser.Report PROPERTIES SKIP_REGULAR_EXPRESSION "^Skipped: " TIMEOUT 600)
