file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(footpath-view STATIC ${sources})
target_include_directories(footpath-view PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(footpath-view PUBLIC footpath-model footpath-ui
                      PRIVATE PkgConfig::IMAGES PkgConfig::JANSSON)
footpath_strict(footpath-view)
