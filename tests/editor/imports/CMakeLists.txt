add_library(footpath-town STATIC town.c)
footpath_posix(footpath-town)
target_link_libraries(footpath-town PUBLIC footpath-user PkgConfig::FOOTPATH_PNG
                                           PkgConfig::FOOTPATH_TILED)

foreach(name art art_memory legend opening source_map)
  footpath_test(editor_${name} SOURCES test_${name}.c LIBRARIES footpath-town)
endforeach()
footpath_failing_alloc(editor_art_memory)
