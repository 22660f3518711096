pkg_check_modules(X11 REQUIRED IMPORTED_TARGET GLOBAL x11)

add_library(footpath-window STATIC
  clipboard.c events.c keys.c loop.c signals.c window.c x11.c x11_clipboard.c)
target_include_directories(footpath-window PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(footpath-window
  PUBLIC footpath-view PkgConfig::SDL2 PRIVATE footpath-platform PkgConfig::IMAGES PkgConfig::X11)
footpath_strict(footpath-window)
footpath_posix(footpath-window)
