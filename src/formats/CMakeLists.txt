pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)

add_library(footpath-level STATIC
  digit_map.c digit_rows.c files.c format.c json_fields.c json_text.c level.c level_edit.c
  level_read.c level_write.c losses.c message.c movingai_map.c overrides.c scenario.c summary.c
  text.c trace.c words.c)
add_library(footpath::level ALIAS footpath-level)
set_target_properties(footpath-level PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME level)
target_include_directories(footpath-level
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(footpath-level PUBLIC footpath PRIVATE PkgConfig::JANSSON m)
footpath_strict(footpath-level)
footpath_posix(footpath-level)

# The same library with the headers that only our own programs use.
add_library(footpath-formats INTERFACE)
target_include_directories(footpath-formats INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(footpath-formats INTERFACE footpath-level PkgConfig::JANSSON)

add_subdirectory(tiled)
add_subdirectory(image)
