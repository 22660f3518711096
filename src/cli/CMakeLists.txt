add_executable(footpath-cli
  arguments.c bench.c check.c convert.c explain.c job.c main.c picture.c report.c solve.c timing.c)
set_target_properties(footpath-cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${footpath_BINARY_DIR})
target_compile_definitions(footpath-cli PRIVATE FOOTPATH_VERSION="${footpath_VERSION}")
target_link_libraries(footpath-cli PRIVATE footpath-formats Threads::Threads)
footpath_strict(footpath-cli)
footpath_posix(footpath-cli)
