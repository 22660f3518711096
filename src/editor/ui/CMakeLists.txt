add_library(footpath-ui STATIC
  core.c field.c ui.c widgets.c draw/fonts.c draw/stamp.c draw/surface.c draw/svg.c)
target_include_directories(footpath-ui PUBLIC . draw)
target_link_libraries(footpath-ui PUBLIC footpath-input PRIVATE footpath-platform m)
footpath_strict(footpath-ui)
target_compile_options(footpath-ui PRIVATE -fno-math-errno)

# The page brings a rasterizer of its own.
if(NOT EMSCRIPTEN)
  if(WIN32)
    pkg_check_modules(TEXT REQUIRED IMPORTED_TARGET GLOBAL SDL2_ttf harfbuzz freetype2)
  else()
    pkg_check_modules(TEXT REQUIRED IMPORTED_TARGET GLOBAL SDL2_ttf harfbuzz fontconfig)
  endif()
  target_sources(footpath-ui PRIVATE draw/$<$<BOOL:${WIN32}>:windows/>font_files.c draw/rasterizer.c)
  target_link_libraries(footpath-ui PRIVATE PkgConfig::TEXT)
endif()
