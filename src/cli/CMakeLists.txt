add_executable(footpath-cli
  bench.c check.c command.c convert.c explain.c info.c main.c plan.c route_job.c solve.c)
set_target_properties(footpath-cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${footpath_BINARY_DIR})
target_compile_definitions(footpath-cli PRIVATE FOOTPATH_VERSION="${footpath_VERSION}")
target_link_libraries(footpath-cli PRIVATE footpath-formats)
footpath_strict(footpath-cli)
