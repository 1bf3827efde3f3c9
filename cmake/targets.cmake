set(PQLEDGER_WARNINGS
  -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wcast-qual
  -Wdouble-promotion -Wformat=2 -Wimplicit-fallthrough -Wnon-virtual-dtor -Woverloaded-virtual
  -Wundef
  # Designated initializers leave out the fields that keep their defaults.
  -Wno-missing-field-initializers)

# Clang reports libstdc++ 12's own use of a deprecated function in its stable algorithms.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options(-Wno-deprecated-declarations)
endif()

# Fused multiply-add would make Falcon's signatures and the model's figures depend on the CPU.
add_compile_options(-ffp-contract=off)

# So that the libraries can go into a shared object, at no cost to inlining.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)

if(PQLEDGER_FUZZ)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "PQLEDGER_FUZZ needs Clang; add -DCMAKE_CXX_COMPILER=clang++-19")
  endif()
  set(PQLEDGER_SANITIZE ON)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_compile_definitions(PQLEDGER_SANITIZED=$<BOOL:${PQLEDGER_SANITIZE}>)
set(PQLEDGER_UNTIMED -O1)
if(PQLEDGER_SANITIZE)
  set(PQLEDGER_UNTIMED -O0)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# One folder under src/ is one library. It exposes only its own include/ directory, so including a
# folder that it does not link fails to build.
function(pqledger_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(pqledger_${name} STATIC ${arg_SOURCES})
  add_library(pqledger::${name} ALIAS pqledger_${name})
  target_include_directories(pqledger_${name} PUBLIC include PRIVATE .)
  target_compile_options(pqledger_${name} PRIVATE ${PQLEDGER_WARNINGS})
  target_link_libraries(pqledger_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# For a target whose files may compile together. The standard headers are most of their cost.
function(pqledger_batch target)
  if(PQLEDGER_BATCH AND NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  endif()
endfunction()

# For a target in which nothing is timed. Optimising it fully would double the time to compile it.
function(pqledger_untimed target)
  pqledger_batch(${target})
  target_compile_options(${target} PRIVATE ${PQLEDGER_UNTIMED})
endfunction()

# Compiles a file under data/ into `target`. Its sources get the text, as a string literal, from
# #include "<path>.inc".
function(pqledger_embed target path)
  set(source "${PROJECT_SOURCE_DIR}/data/${path}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" text)
  file(CONFIGURE OUTPUT "${folder}/${path}.inc" CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()

# Compiles every TOML file of a folder under data/ into `target`. Its sources get a list of
# {name, text}, sorted by name, from #include "<folder>.inc".
function(pqledger_embed_folder target folder)
  file(GLOB paths CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/${folder}/*.toml")
  list(TRANSFORM paths REPLACE "^.*/([^/]*)\\.toml$" "\\1" OUTPUT_VARIABLE names)
  list(SORT names)
  set(list "")
  foreach(name IN LISTS names)
    pqledger_embed(${target} ${folder}/${name}.toml)
    string(APPEND list "{\"${name}\",\n#include \"${folder}/${name}.toml.inc\"\n},\n")
  endforeach()
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/embedded/${folder}.inc" CONTENT "@list@" @ONLY)
endfunction()
