find_package(Threads REQUIRED)

add_library(random-worlds STATIC brute_force.c random_world.c)
target_include_directories(random-worlds PUBLIC . ${footpath_SOURCE_DIR}/tests/support)
target_link_libraries(random-worlds PUBLIC footpath PkgConfig::CMOCKA m)

add_subdirectory(explain)
add_subdirectory(game)
add_subdirectory(prepare)

footpath_test(moves SOURCES test_moves.c brute_force.c random_world.c LIBRARIES footpath-internals)
footpath_test(optimal SOURCES test_optimal.c LIBRARIES random-worlds)
footpath_test(features SOURCES test_features.c LIBRARIES random-worlds)
footpath_test(smooth SOURCES test_smooth.c LIBRARIES random-worlds)
footpath_test(find SOURCES test_find.c LIBRARIES random-worlds)
footpath_test(points SOURCES test_points.c LIBRARIES footpath)
footpath_test(determinism SOURCES test_determinism.c LIBRARIES footpath)
footpath_test(stepping SOURCES test_stepping.c LIBRARIES random-worlds)
footpath_test(edge_cases SOURCES test_edge_cases.c LIBRARIES footpath)
footpath_test(threads SOURCES test_threads.c LIBRARIES footpath Threads::Threads)
footpath_test(engine_memory SOURCES test_memory.c LIBRARIES footpath-internals)
footpath_failing_alloc(engine_memory)

add_test(NAME engine_layers COMMAND ${CMAKE_COMMAND} -DENGINE=${footpath_SOURCE_DIR}/src/engine
  -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
