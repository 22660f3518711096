add_library(footpath-platform STATIC files.c paths.c strings.c tasks.c)
target_include_directories(footpath-platform PUBLIC include PRIVATE .)
target_link_libraries(footpath-platform PUBLIC footpath-compiler PRIVATE m)
footpath_level_part(footpath-platform)

# Each system has a folder with the same files.
set(files clock.c decimals.c error.c fiber.c files.c folders.c memory_stream.c paths.c process.c
          thread.c)
if(WIN32)
  list(APPEND files wide.c)
  list(TRANSFORM files PREPEND windows/)
else()
  list(APPEND files lock.c)
  list(TRANSFORM files PREPEND posix/)
  target_compile_definitions(footpath-platform PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE)
  # In a browser, Emscripten gives the rest of POSIX over files in memory.
  if(EMSCRIPTEN)
    list(TRANSFORM files REPLACE "posix/(fiber|lock|thread)" "web/\\1")
  else()
    target_link_libraries(footpath-platform PRIVATE Threads::Threads)
  endif()
endif()
target_sources(footpath-platform PRIVATE ${files})
