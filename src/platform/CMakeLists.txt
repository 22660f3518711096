# Each system has a folder with the same files.
add_library(footpath-platform STATIC
  strings.c tasks.c
  posix/clock.c posix/decimals.c posix/error.c posix/fiber.c posix/files.c posix/folders.c
  posix/memory_stream.c posix/paths.c posix/process.c posix/thread.c)
target_compile_definitions(footpath-platform PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE)
target_include_directories(footpath-platform PUBLIC include PRIVATE .)
target_link_libraries(footpath-platform PUBLIC footpath-compiler PRIVATE Threads::Threads m)
footpath_level_part(footpath-platform)
