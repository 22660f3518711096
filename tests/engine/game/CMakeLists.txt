add_library(game-worlds OBJECT scenes.c ../live_world.c)
target_link_libraries(game-worlds PUBLIC random-worlds)

foreach(name survival flow occupants limits memory threads determinism)
  footpath_test(game_${name} SOURCES test_${name}.c LIBRARIES game-worlds)
endforeach()
target_link_libraries(test_game_threads PRIVATE Threads::Threads)
# A shared library's allocations could not be intercepted.
target_link_libraries(test_game_memory PRIVATE footpath-internals)
footpath_failing_alloc(game_memory)

add_executable(bench_game bench_game.c)
target_link_libraries(bench_game PRIVATE game-worlds m)
