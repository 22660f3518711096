add_library(footpath-window STATIC clipboard.c events.c window.c)
target_include_directories(footpath-window PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(footpath-window
  PUBLIC footpath-view PkgConfig::SDL2 PRIVATE footpath-platform PkgConfig::IMAGES)
footpath_strict(footpath-window)

if(WIN32)
  target_sources(footpath-window PRIVATE windows/no_x11.c windows/signals.c)
else()
  pkg_check_modules(X11 REQUIRED IMPORTED_TARGET GLOBAL x11)
  target_sources(footpath-window PRIVATE signals.c x11.c)
  target_link_libraries(footpath-window PRIVATE PkgConfig::X11)
  footpath_posix(footpath-window)
endif()
