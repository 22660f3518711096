foreach(name tiled_maps tiled_geometry tiled_export tiled_walls text_maps mazes picture_maps ldtk legend linked_levels
             godot rpg_maker interchange_memory)
  footpath_test(${name} SOURCES test_${name}.c reading.c
                LIBRARIES footpath-formats PkgConfig::FOOTPATH_TILED PkgConfig::FOOTPATH_PNG
                          PkgConfig::JANSSON)
  # They build their inputs with the base64 and the geometry of the Tiled reader.
  target_include_directories(test_${name} PRIVATE ${footpath_SOURCE_DIR}/src/formats)
endforeach()
foreach(name linked_levels tiled_walls godot rpg_maker)
  target_link_libraries(test_${name} PRIVATE footpath-scratch)
endforeach()
footpath_failing_alloc(interchange_memory)
set_tests_properties(text_maps ldtk PROPERTIES TIMEOUT 60)
set_tests_properties(tiled_export PROPERTIES
  FIXTURES_REQUIRED comma_locale ENVIRONMENT LOCPATH=${PROJECT_BINARY_DIR}/tests/formats)
