# The examples are built here too, so that they are warned of and linted like the rest.
add_executable(example_game ${PROJECT_SOURCE_DIR}/docs/example/game.c)
target_link_libraries(example_game PRIVATE footpath::footpath)
footpath_strict(example_game)

# The snippets of these pages must compile.
set(pages ${PROJECT_SOURCE_DIR}/docs/library.md ${PROJECT_SOURCE_DIR}/docs/groups.md)
add_custom_command(OUTPUT snippets.c DEPENDS ${pages} VERBATIM
  COMMAND sed -e "/^```c$/,/^```/!d" -e "/^```/d" ${pages} > snippets.c)
add_library(library-snippets OBJECT ${CMAKE_CURRENT_BINARY_DIR}/snippets.c)
target_link_libraries(library-snippets PRIVATE footpath)
target_compile_options(library-snippets PRIVATE -include footpath/footpath.h -Wall -Werror)

set(checks docs exports version find_package pkg_config fetch_content fetch_shared)
if(FOOTPATH_LEVELS)
  add_executable(example_load ${PROJECT_SOURCE_DIR}/docs/example/load.c)
  target_link_libraries(example_load PRIVATE footpath::level)
  footpath_strict(example_load)
  list(APPEND checks level_library cli shared)
endif()
if(TARGET footpath-editor)
  list(APPEND checks editor deb)
endif()

# A game is built without the sanitizers, and could not link libraries that have them.
if(FOOTPATH_SANITIZE)
  return()
endif()

foreach(check IN ITEMS move LISTS checks)
  add_test(NAME install_${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${check}
           ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
  set_tests_properties(install_${check} PROPERTIES FIXTURES_REQUIRED installed SKIP_RETURN_CODE 77)
endforeach()
set_tests_properties(install_move PROPERTIES FIXTURES_SETUP installed FIXTURES_REQUIRED "")
