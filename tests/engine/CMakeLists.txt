find_package(Threads REQUIRED)

footpath_test(optimal SOURCES test_optimal.c brute_force.c LIBRARIES footpath)
footpath_test(determinism SOURCES test_determinism.c LIBRARIES footpath)
footpath_test(stepping SOURCES test_stepping.c brute_force.c LIBRARIES footpath)
footpath_test(explain SOURCES test_explain.c brute_force.c LIBRARIES footpath)
footpath_test(threads SOURCES test_threads.c LIBRARIES footpath Threads::Threads)
footpath_test(engine_memory SOURCES test_memory.c LIBRARIES footpath)
footpath_failing_alloc(engine_memory)
