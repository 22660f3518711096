# Gives footpath::footpath, and footpath::level if that and what it links are installed.
# Ask for COMPONENTS level to make its absence an error.
include("${CMAKE_CURRENT_LIST_DIR}/footpath-targets.cmake")

set(footpath_level_FOUND FALSE)
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/footpath-level-targets.cmake")
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(JANSSON QUIET IMPORTED_TARGET jansson)
    pkg_check_modules(FOOTPATH_TILED QUIET IMPORTED_TARGET expat zlib libzstd)
    pkg_check_modules(FOOTPATH_PNG QUIET IMPORTED_TARGET libpng)
  endif()
  if(JANSSON_FOUND AND FOOTPATH_TILED_FOUND AND FOOTPATH_PNG_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/footpath-level-targets.cmake")
    set(footpath_level_FOUND TRUE)
  endif()
endif()

foreach(footpath_component IN LISTS footpath_FIND_COMPONENTS)
  if(footpath_FIND_REQUIRED_${footpath_component} AND NOT footpath_${footpath_component}_FOUND)
    set(footpath_FOUND FALSE)
    string(CONCAT footpath_NOT_FOUND_MESSAGE
      "No component '${footpath_component}'. The only one is 'level', which needs a build with "
      "FOOTPATH_LEVELS, pkg-config, and the headers of jansson, expat, zlib, zstd and libpng.")
  endif()
endforeach()
