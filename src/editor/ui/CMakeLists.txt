add_library(footpath-ui STATIC
  focus.c interaction.c layout.c paint.c pass.c
  draw/fonts.c draw/glyph.c draw/rasterizer.c draw/surface.c draw/svg.c draw/utf8.c
  widgets/controls.c widgets/field.c widgets/popup.c widgets/scroll.c)
target_sources(footpath-ui PRIVATE draw/$<$<BOOL:${WIN32}>:windows/>font_files.c)
target_include_directories(footpath-ui PUBLIC . draw)
target_link_libraries(footpath-ui PUBLIC footpath-input PRIVATE footpath-platform PkgConfig::TEXT m)
footpath_strict(footpath-ui)
target_compile_options(footpath-ui PRIVATE -fno-math-errno)
