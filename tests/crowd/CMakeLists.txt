# The judge of units that move together. Each test links it with engine-checks.
add_library(crowd-judge OBJECT judge.c)
target_include_directories(crowd-judge PUBLIC . ../engine)
target_link_libraries(crowd-judge PUBLIC engine-checks)

foreach(name plan_properties traffic)
  footpath_test(${name} SOURCES test_${name}.c LIBRARIES crowd-judge engine-checks footpath)
endforeach()

if(NOT TARGET crowd)
  return()
endif()
footpath_test(crowd SOURCES test_crowd.c LIBRARIES crowd-game)

add_test(NAME crowd_squares COMMAND crowd --trial 2)
add_test(NAME crowd_hexes COMMAND crowd --hex --trial 2)
add_test(NAME crowd_bad_option COMMAND crowd --trial 1x)
set_tests_properties(crowd_bad_option PROPERTIES
  PASS_REGULAR_EXPRESSION "--trial takes a number from 1 to 1000")
