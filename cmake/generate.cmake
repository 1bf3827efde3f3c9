# Runs while installing. Writes into `generated` what is derived from the built `program`.

foreach(form IN ITEMS man bash zsh)
  # An earlier installation under sudo leaves files that can be removed but not written.
  file(REMOVE "${generated}/${form}")
  execute_process(COMMAND ${emulator} "${program}" manual ${form}
    OUTPUT_FILE "${generated}/${form}" COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# Debian's zsh does not search site-functions under /usr.
set(zsh_folder site-functions)
if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$" AND EXISTS /etc/debian_version)
  set(zsh_folder vendor-completions)
endif()

# The static libraries need the program's shared ones, apart from those that a compiler adds.
execute_process(COMMAND "${objdump}" -p "${program}"
  OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "NEEDED +[^\n]+" sonames "${headers}")
list(TRANSFORM sonames REPLACE "^NEEDED +" "")
list(FILTER sonames EXCLUDE REGEX "^(ld-|lib(c|m|dl|pthread|gcc_s|stdc\\+\\+)\\.so)")
file(REMOVE "${generated}/pqledger-sonames.cmake")
file(WRITE "${generated}/pqledger-sonames.cmake" "set(pqledger_SONAMES \"${sonames}\")\n")
