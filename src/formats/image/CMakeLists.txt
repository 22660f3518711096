pkg_check_modules(FOOTPATH_PNG REQUIRED IMPORTED_TARGET GLOBAL libpng)

target_sources(footpath-level PRIVATE png_map.c)
target_link_libraries(footpath-level PRIVATE PkgConfig::FOOTPATH_PNG)
