foreach(name edit solve wording)
  footpath_test(level_${name} SOURCES test_${name}.c LIBRARIES footpath-scratch)
endforeach()
set_tests_properties(level_wording PROPERTIES
  FIXTURES_REQUIRED comma_locale ENVIRONMENT LOCPATH=${PROJECT_BINARY_DIR}/tests/formats)

# The recipes are compiled from their page.
set(page ${footpath_SOURCE_DIR}/docs/tactics.md)
add_custom_command(OUTPUT recipes.c DEPENDS ${page} VERBATIM
  COMMAND sed -e "/^```c$/,/^```/!d" -e "/^```/d" ${page} > recipes.c)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/recipes.c PROPERTIES
  COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/recipes.h;-Wall;-Werror")
footpath_test(level_recipes SOURCES test_recipes.c ${CMAKE_CURRENT_BINARY_DIR}/recipes.c
              LIBRARIES footpath)

get_target_property(sources footpath-level SOURCES)
if(BUILD_SHARED_LIBS OR NOT sources MATCHES TARGET_OBJECTS)
  add_test(NAME level_exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh
           $<TARGET_FILE:footpath-level> ${footpath_SOURCE_DIR}/src/level/include/footpath/level.h)
endif()
