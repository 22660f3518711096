add_library(footpath-level-core STATIC check.c edit.c level.c message.c solve.c summary.c words.c)
target_include_directories(footpath-level-core PUBLIC include)
target_link_libraries(footpath-level-core PUBLIC footpath footpath-platform PRIVATE PkgConfig::JANSSON)
footpath_level_part(footpath-level-core)
