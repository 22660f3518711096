find_package(Threads REQUIRED)

# The engine's objects and private headers, whether the library is static or shared.
add_library(engine-internals INTERFACE)
target_include_directories(engine-internals INTERFACE
  ${footpath_SOURCE_DIR}/src/engine ${footpath_SOURCE_DIR}/src/engine/include)
target_link_libraries(engine-internals INTERFACE $<TARGET_OBJECTS:footpath> footpath-compiler)
add_dependencies(engine-internals footpath)

footpath_test(moves SOURCES test_moves.c brute_force.c LIBRARIES engine-internals)
footpath_test(optimal SOURCES test_optimal.c brute_force.c LIBRARIES footpath)
footpath_test(determinism SOURCES test_determinism.c LIBRARIES footpath)
footpath_test(stepping SOURCES test_stepping.c brute_force.c LIBRARIES engine-internals)
footpath_test(explain SOURCES test_explain.c brute_force.c LIBRARIES engine-internals)
footpath_test(threads SOURCES test_threads.c LIBRARIES footpath Threads::Threads)
footpath_test(engine_memory SOURCES test_memory.c LIBRARIES engine-internals)
footpath_failing_alloc(engine_memory)
