pkg_check_modules(FOOTPATH_TILED REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)
pkg_check_modules(FOOTPATH_PNG REQUIRED IMPORTED_TARGET GLOBAL libpng stb)
pkg_check_modules(FOOTPATH_YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
set(libraries PkgConfig::JANSSON PkgConfig::FOOTPATH_TILED PkgConfig::FOOTPATH_PNG
  PkgConfig::FOOTPATH_YAML m)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(footpath-formats STATIC ${sources})
target_include_directories(footpath-formats PUBLIC include PRIVATE .)
target_link_libraries(footpath-formats PUBLIC footpath-level-core PRIVATE ${libraries})
footpath_level_part(footpath-formats)

# What a game links: <footpath/level.h> over the same objects, less those that need threads.
# Our own programs link the three parts.
set(objects $<TARGET_OBJECTS:footpath-formats> $<TARGET_OBJECTS:footpath-level-core>
  "$<FILTER:$<TARGET_OBJECTS:footpath-platform>,EXCLUDE,/(tasks|thread|fiber)[.][^/]*$>")
footpath_hide_in_archive(objects footpath-formats footpath-level-core footpath-platform)
footpath_public_library(footpath-level ${objects})
add_library(footpath::level ALIAS footpath-level)
set_target_properties(footpath-level PROPERTIES EXPORT_NAME level)
target_include_directories(footpath-level PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/level/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(footpath-level PUBLIC footpath PRIVATE ${libraries})
