find_package(Threads REQUIRED)

# The brute force and the checks against it. Each test links them with the engine that it needs.
add_library(engine-checks OBJECT brute_force.c brute_sight.c checks.c worlds.c)
target_include_directories(engine-checks PUBLIC
  ${footpath_SOURCE_DIR}/src/engine/include ${footpath_SOURCE_DIR}/tests/support)
target_link_libraries(engine-checks PUBLIC PkgConfig::CMOCKA m)

foreach(name costs find flow jumps map occupants paths prepare revalidation search sight stepping variants)
  footpath_test(engine_${name} SOURCES test_${name}.c LIBRARIES engine-checks footpath)
endforeach()
foreach(name rounds rounds_explain)
  footpath_test(engine_${name} SOURCES test_${name}.c battles.c LIBRARIES engine-checks footpath)
endforeach()
foreach(name edges explain moves)
  footpath_test(engine_${name} SOURCES test_${name}.c LIBRARIES engine-checks footpath-internals)
endforeach()

footpath_test(determinism SOURCES test_determinism.c LIBRARIES footpath)
footpath_test(threads SOURCES test_threads.c LIBRARIES footpath Threads::Threads)

# A shared library's allocations could not be intercepted.
footpath_test(engine_memory SOURCES test_memory.c LIBRARIES footpath-internals)
footpath_failing_alloc(engine_memory)
foreach(name repair terrain)
  footpath_test(engine_${name} SOURCES test_${name}.c LIBRARIES engine-checks footpath-internals)
  footpath_failing_alloc(engine_${name})
endforeach()

add_test(NAME engine_layers COMMAND ${CMAKE_COMMAND} -DENGINE=${footpath_SOURCE_DIR}/src/engine
  -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
