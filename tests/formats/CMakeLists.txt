add_library(footpath-scratch STATIC scratch.c)
footpath_posix(footpath-scratch)
target_include_directories(footpath-scratch PUBLIC . ../support)
target_link_libraries(footpath-scratch PUBLIC footpath-formats PkgConfig::JANSSON PkgConfig::CMOCKA)

foreach(name allocation bare_maps known_answers level_edges level_file level_keys round_trips
             saving share_url trace)
  footpath_test(formats_${name} SOURCES test_${name}.c LIBRARIES footpath-scratch)
  set_tests_properties(formats_${name} PROPERTIES TIMEOUT 60)
endforeach()

footpath_failing_alloc(formats_allocation)

# tests/windows has its own tests of saving, and Windows has its own locales.
if(WIN32)
  return()
endif()

footpath_test(formats_save_faults SOURCES test_save_faults.c LIBRARIES footpath-scratch)
set_tests_properties(formats_save_faults PROPERTIES TIMEOUT 60)
target_link_options(test_formats_save_faults PRIVATE
  LINKER:--wrap=open,--wrap=fchmod,--wrap=fdopen,--wrap=fflush,--wrap=fsync,--wrap=fclose
  LINKER:--wrap=rename)

# Few machines have a locale with a decimal comma installed, so the test builds its own.
add_test(NAME formats_build_locale
         COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)
set_tests_properties(formats_build_locale PROPERTIES FIXTURES_SETUP comma_locale)
