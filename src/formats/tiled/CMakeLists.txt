pkg_check_modules(FOOTPATH_TILED REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)

target_sources(footpath-level PRIVATE
  base64.c cells.c fields.c json.c layers.c layout.c objects.c paint.c read.c routes.c swatch.c
  terrain.c tilesets.c tree.c write.c xml.c)
target_link_libraries(footpath-level PRIVATE PkgConfig::FOOTPATH_TILED)
