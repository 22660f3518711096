file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(footpath-model STATIC ${sources})
target_include_directories(footpath-model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(footpath-model PUBLIC footpath-input footpath-formats
                      PRIVATE PkgConfig::JANSSON)
footpath_strict(footpath-model)
