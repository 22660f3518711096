# Benchmarks are built with the tests, and run by hand: see docs/performance.md.
add_executable(bench_engine bench_engine.c)
target_link_libraries(bench_engine PRIVATE footpath)

add_executable(bench_edges bench_edges.c)
target_link_libraries(bench_edges PRIVATE footpath)

add_executable(bench_goals bench_goals.c)
target_link_libraries(bench_goals PRIVATE footpath)

add_executable(bench_game bench_game.c)
target_include_directories(bench_game PRIVATE ../engine ../support)
target_link_libraries(bench_game PRIVATE footpath PkgConfig::CMOCKA m)

add_executable(bench_costs bench_costs.c)
target_include_directories(bench_costs PRIVATE ../engine ../support)
target_link_libraries(bench_costs PRIVATE footpath PkgConfig::CMOCKA m)

add_executable(bench_crowd bench_crowd.c)
target_include_directories(bench_crowd PRIVATE ../engine ../support)
target_link_libraries(bench_crowd PRIVATE footpath PkgConfig::CMOCKA m)

add_executable(bench_search bench_search.c textbook.c workload.c)
target_link_libraries(bench_search PRIVATE footpath-formats m)
footpath_posix(bench_search)

add_executable(bench_plan bench_plan.c workload.c)
target_link_libraries(bench_plan PRIVATE footpath-formats m)

add_executable(bench_prepared bench_prepared.c workload.c)
target_link_libraries(bench_prepared PRIVATE footpath-formats m)

add_executable(bench_rounds bench_rounds.c workload.c)
target_include_directories(bench_rounds PRIVATE ../engine ../support)
target_link_libraries(bench_rounds PRIVATE footpath-formats PkgConfig::CMOCKA m)

add_executable(bench_variants bench_variants.c workload.c)
target_link_libraries(bench_variants PRIVATE footpath-formats m)

if(FOOTPATH_EDITOR)
  add_executable(bench_frames bench_frames.c)
  target_link_libraries(bench_frames PRIVATE footpath-window m)
  target_compile_definitions(bench_frames PRIVATE PROJECT_DIR="${footpath_SOURCE_DIR}")
  footpath_posix(bench_frames)
endif()
