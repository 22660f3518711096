string(COMPARE NOTEQUAL "${FOOTPATH_SANITIZE}" "" sanitized)

if(WIN32)
  set(starter ../windows/start_cli.c)
else()
  set(starter start_cli.c)
endif()

foreach(name bench check convert names other_maps plan solve usage)
  footpath_test(cli_${name} SOURCES test_${name}.c terminal.c ${starter} LIBRARIES footpath-scratch)
  target_compile_definitions(test_cli_${name} PRIVATE CLI="$<TARGET_FILE:footpath-cli>"
                             SANITIZED=${sanitized})
  add_dependencies(test_cli_${name} footpath-cli)
endforeach()
target_link_libraries(test_cli_plan PRIVATE crowd-judge engine-checks)
