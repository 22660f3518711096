# Microsoft's C library has the mathematics in it.
if(NOT MSVC)
  set(maths m)
endif()

# The engine with its private headers, which only its own tests link.
# A folder includes only those listed before it, which tests/engine/layers.cmake checks.
add_library(footpath-internals STATIC
  base.c queues.c
  map/cell_table.c map/copy.c map/costs.c map/edges.c map/grid.c map/map.c map/shape.c map/sight.c
  moves/cell_costs.c moves/crossing.c moves/edges.c moves/fit.c moves/flood.c moves/links.c
  moves/marks.c moves/mask.c moves/moves.c
  moves/needs.c moves/occupants.c moves/prices.c moves/pruning.c moves/scan.c
  moves/fans.c moves/jumps.c moves/slide.c moves/unit.c
  prepare/distances.c prepare/edits.c prepare/goal_bound.c prepare/preparation.c prepare/regions.c
  prepare/patterns.c prepare/jump_table.c prepare/repair.c prepare/repair_column.c
  search/estimate.c search/expand.c search/flow.c search/goal.c search/inspect.c search/jump.c
  search/obstacles.c search/path.c search/records.c search/search.c
  search/bidirectional.c search/labels.c search/rounds.c search/terrain_jump.c search/theta.c
  crowd/field.c crowd/group.c crowd/improve.c crowd/intervals.c crowd/joint.c crowd/mover.c
  crowd/plan.c crowd/proof.c crowd/pushing.c crowd/repair.c crowd/roster.c crowd/timetable.c
  explain/cause.c explain/connectivity.c explain/draft.c explain/explain.c explain/mend.c
  explain/repair.c explain/rounds.c
  explain/trial.c moves/edge_needs.c
  traffic/calendar.c traffic/crowd.c traffic/dispatch.c traffic/jam.c traffic/routing.c
  find.c point.c targets.c)
target_include_directories(footpath-internals PUBLIC include .)
target_link_libraries(footpath-internals PUBLIC footpath-compiler ${maths})
footpath_library_code(footpath-internals FP_BUILDING_ENGINE)

# Not for clang-cl, which is Clang but takes Microsoft's options.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # A fused multiply and add rounds differently, and only some processors have one.
  target_compile_options(footpath-internals PRIVATE -ffp-contract=off)
  # Packing neighbouring fields into vectors stalls the loads that follow in the search loop.
  set_source_files_properties(search/expand.c moves/fans.c moves/jumps.c PROPERTIES
    COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()

set(objects $<TARGET_OBJECTS:footpath-internals>)
footpath_hide_in_archive(objects footpath-internals)
footpath_public_library(footpath ${objects})
add_library(footpath::footpath ALIAS footpath)
target_include_directories(footpath PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(footpath PUBLIC ${maths})
