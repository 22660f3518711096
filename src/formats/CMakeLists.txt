pkg_check_modules(FOOTPATH_TILED REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)
pkg_check_modules(FOOTPATH_PNG REQUIRED IMPORTED_TARGET GLOBAL libpng)
set(libraries PkgConfig::JANSSON PkgConfig::FOOTPATH_TILED PkgConfig::FOOTPATH_PNG m)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(footpath-formats STATIC ${sources})
target_include_directories(footpath-formats PUBLIC include PRIVATE .)
target_link_libraries(footpath-formats PUBLIC footpath-level-core PRIVATE ${libraries})
footpath_level_part(footpath-formats)

# What a game links: <footpath/level.h> over the same objects, less those that need threads.
# Our own programs link the three parts.
set(objects $<TARGET_OBJECTS:footpath-formats> $<TARGET_OBJECTS:footpath-level-core>
  "$<FILTER:$<TARGET_OBJECTS:footpath-platform>,EXCLUDE,/(tasks|thread|fiber)[.][^/]*$>")

# In an archive a hidden symbol still meets the game's own. So the objects are joined into one, in
# which it can be local. Objects for link-time optimisation have no symbols to change yet, and
# the bare linker knows only its own machine's objects.
if(NOT BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND CMAKE_OBJCOPY
   AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT CMAKE_CROSSCOMPILING
   AND NOT CMAKE_INTERPROCEDURAL_OPTIMIZATION AND NOT CMAKE_C_FLAGS MATCHES -flto)
  set(joined ${CMAKE_CURRENT_BINARY_DIR}/level${CMAKE_C_OUTPUT_EXTENSION})
  add_custom_command(OUTPUT ${joined}
    COMMAND ${CMAKE_LINKER} -r -o ${joined} ${objects}
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${joined}
    DEPENDS footpath-formats footpath-level-core footpath-platform COMMAND_EXPAND_LISTS VERBATIM)
  set(objects ${joined})
endif()

add_library(footpath-level ${objects})
footpath_public_library(footpath-level FP_BUILDING_LEVEL)
add_library(footpath::level ALIAS footpath-level)
set_target_properties(footpath-level PROPERTIES EXPORT_NAME level LINKER_LANGUAGE C)
target_include_directories(footpath-level PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/level/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(footpath-level PUBLIC footpath PRIVATE ${libraries})
