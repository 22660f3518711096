# fuzz_reader.c for the reader that an extension chooses.
function(footpath_fuzz_reader target extension)
  target_sources(${target} PRIVATE fuzz_reader.c)
  footpath_posix(${target})
  target_compile_definitions(${target} PRIVATE
    FUZZ_PATH="${PROJECT_BINARY_DIR}/fuzz/linked/input.${extension}")
  target_link_libraries(${target} PRIVATE footpath-formats PkgConfig::FOOTPATH_TILED)
endfunction()

if(FOOTPATH_FUZZ)
  foreach(extension json txt map scen tmx tmj png)
    add_executable(fuzz_${extension})
    footpath_fuzz_reader(fuzz_${extension} ${extension})
    target_link_options(fuzz_${extension} PRIVATE -fsanitize=fuzzer)
  endforeach()
else()
  # Any build compiles it, so that it keeps up with the readers and is linted.
  add_library(fuzz_reader OBJECT)
  footpath_fuzz_reader(fuzz_reader json)
endif()
