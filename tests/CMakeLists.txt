find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# A test program. Its sources compile as one unit, since parsing GoogleTest is most of their cost,
# and they may include the private headers of the folder under test.
function(pqledger_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  add_executable(${name}_test ${arg_SOURCES})
  set_target_properties(${name}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name}_test PRIVATE
    "${PROJECT_SOURCE_DIR}/tests" "${PROJECT_SOURCE_DIR}/src/${folder}")
  target_compile_definitions(${name}_test PRIVATE PQLEDGER_SHARED="${PROJECT_SOURCE_DIR}/../shared")
  target_compile_options(${name}_test PRIVATE -Wall -Wextra -Wno-missing-field-initializers
    ${PQLEDGER_UNTIMED})
  target_link_libraries(${name}_test PRIVATE ${arg_LINK} GTest::gmock_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT RC_PARAMS=seed=20260905 TIMEOUT 600)
endfunction()

add_subdirectory(base)
add_subdirectory(stats)
add_subdirectory(catalogue)
add_subdirectory(profile)
add_subdirectory(blocks)
add_subdirectory(fuzz)
add_subdirectory(crypto)
add_subdirectory(providers)
add_subdirectory(measure)
add_subdirectory(chain)
add_subdirectory(certs)
add_subdirectory(import)
add_subdirectory(model)
add_subdirectory(network)
add_subdirectory(document)
add_subdirectory(report)
add_subdirectory(cli)
