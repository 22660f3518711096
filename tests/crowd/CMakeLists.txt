footpath_test(crowd SOURCES test_crowd.c LIBRARIES crowd-game)

add_test(NAME crowd_squares COMMAND crowd --trial 2)
add_test(NAME crowd_hexes COMMAND crowd --hex --trial 2)
add_test(NAME crowd_bad_option COMMAND crowd --trial 1x)
set_tests_properties(crowd_bad_option PROPERTIES
  PASS_REGULAR_EXPRESSION "--trial takes a number from 1 to 1000")

# The snippets of docs/games.md must compile.
set(page ${PROJECT_SOURCE_DIR}/docs/games.md)
add_custom_command(OUTPUT snippets.c DEPENDS ${page} VERBATIM
  COMMAND sed -e "/^```c/,/^```/!d" -e "/^```/d" ${page} > snippets.c)
add_library(games-snippets OBJECT ${CMAKE_CURRENT_BINARY_DIR}/snippets.c)
target_link_libraries(games-snippets PRIVATE footpath)
target_compile_options(games-snippets PRIVATE -include footpath/footpath.h -Wall -Werror)
