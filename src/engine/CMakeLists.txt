# Microsoft's C library has the mathematics in it.
if(NOT MSVC)
  set(maths m)
endif()

# The engine with its private headers, which only its own tests link.
add_library(footpath-internals STATIC
  allocator.c error.c find.c point.c version.c
  map/grid.c map/map.c map/shape.c
  fit/fit.c fit/overlay.c fit/stencil.c fit/unit.c
  moves/describe.c moves/links.c moves/moves.c moves/needs.c moves/poses.c moves/prices.c
  moves/spread.c moves/steps.c
  search/algorithms.c
  search/expand.c search/jump.c search/path.c search/readout.c search/records.c search/search.c
  search/goal/estimate.c search/goal/goal.c search/goal/line.c search/goal/region_tree.c
  search/open/heap.c search/open/ring.c
  prepare/preparation.c prepare/pruning.c prepare/reach.c
  prepare/phases/diagonals.c prepare/phases/distances.c prepare/phases/landmarks.c
  prepare/phases/regions.c prepare/phases/waves.c
  game/budget.c game/flow.c game/obstacles.c game/occupant.c game/passage.c game/survival.c
  smooth/slide.c smooth/smooth.c
  explain/cause.c explain/clearance.c explain/culprits.c explain/explain.c explain/problem.c
  explain/survey.c explain/trial.c
  explain/repair/border.c explain/repair/dig.c explain/repair/obstruction.c explain/repair/reach.c
  explain/repair/repair.c)
target_include_directories(footpath-internals PUBLIC include .)
target_link_libraries(footpath-internals PUBLIC footpath-compiler ${maths})
footpath_library_code(footpath-internals FP_BUILDING_ENGINE)

# Not for clang-cl, which is Clang but takes Microsoft's options.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # A fused multiply and add rounds differently, and only some processors have one.
  target_compile_options(footpath-internals PRIVATE -ffp-contract=off)
  # Packing neighbouring fields into vectors stalls the loads that follow in the search loop.
  set_source_files_properties(search/expand.c search/jump.c PROPERTIES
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
