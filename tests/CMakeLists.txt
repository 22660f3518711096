find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka is not installed: no tests are built")
  return()
endif()

# footpath_test(NAME SOURCES files... LIBRARIES targets...): a cmocka program and its ctest entry.
function(footpath_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  footpath_posix(test_${name})
  target_include_directories(test_${name} PRIVATE ${footpath_SOURCE_DIR}/tests/support)
  target_compile_definitions(test_${name} PRIVATE PROJECT_DIR="${footpath_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE ${TEST_LIBRARIES} PkgConfig::CMOCKA m)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

# Routes the project's allocations in a test through support/failing_alloc.c.
function(footpath_failing_alloc name)
  target_sources(test_${name} PRIVATE ${footpath_SOURCE_DIR}/tests/support/failing_alloc.c)
  target_link_options(test_${name} PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=strndup)
endfunction()

add_subdirectory(engine)
if(FOOTPATH_LEVELS)
  add_subdirectory(formats)
  add_subdirectory(cli)
  add_subdirectory(interchange)
  if(FOOTPATH_EDITOR)
    add_subdirectory(editor)
  endif()
endif()
