# The judge of units that move together. Each test links it with engine-checks.
add_library(crowd-judge OBJECT judge.c)
target_include_directories(crowd-judge PUBLIC . ../engine)
target_link_libraries(crowd-judge PUBLIC engine-checks)

foreach(name crowd plan_properties)
  footpath_test(${name} SOURCES test_${name}.c LIBRARIES crowd-judge engine-checks footpath)
endforeach()

footpath_test(plan SOURCES test_plan.c LIBRARIES engine-checks footpath-internals)
footpath_failing_alloc(plan)
target_include_directories(test_plan PRIVATE ../engine)

set(example ${footpath_SOURCE_DIR}/examples/crowd)
footpath_test(crowd_example SOURCES test_example.c ${example}/game.c LIBRARIES footpath)
target_include_directories(test_crowd_example PRIVATE ${example})
