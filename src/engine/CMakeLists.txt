add_library(footpath STATIC
  clearance.c dig.c error.c expand.c explain.c fit.c goal.c grid.c heap.c jump.c map.c moves.c
  obstruction.c prices.c readout.c records.c repair.c ring.c search.c shape.c stencil.c unit.c
  version.c)
add_library(footpath::footpath ALIAS footpath)
target_include_directories(footpath PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(footpath PUBLIC m PRIVATE $<BUILD_INTERFACE:footpath-compiler>)
set_target_properties(footpath PROPERTIES POSITION_INDEPENDENT_CODE ON)
footpath_strict(footpath)

# Packing neighbouring fields into vectors stalls the loads that follow in the search loop.
set_source_files_properties(expand.c jump.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
