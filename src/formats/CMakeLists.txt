pkg_check_modules(FOOTPATH_TILED REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)
pkg_check_modules(FOOTPATH_PNG REQUIRED IMPORTED_TARGET GLOBAL libpng)
set(libraries PkgConfig::JANSSON PkgConfig::FOOTPATH_TILED PkgConfig::FOOTPATH_PNG m)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(footpath-formats STATIC ${sources})
target_include_directories(footpath-formats PUBLIC include PRIVATE .)
target_link_libraries(footpath-formats PUBLIC footpath-level-core PRIVATE ${libraries})
footpath_level_part(footpath-formats)

# What a game links: <footpath/level.h> over the same objects. Our own programs link the parts.
add_library(footpath-level STATIC $<TARGET_OBJECTS:footpath-formats>
  $<TARGET_OBJECTS:footpath-level-core>
  "$<FILTER:$<TARGET_OBJECTS:footpath-platform>,EXCLUDE,/(tasks|thread|fiber)[.][^/]*$>")
add_library(footpath::level ALIAS footpath-level)
set_target_properties(footpath-level PROPERTIES EXPORT_NAME level LINKER_LANGUAGE C)
target_include_directories(footpath-level PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/level/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(footpath-level PUBLIC footpath PRIVATE ${libraries})
