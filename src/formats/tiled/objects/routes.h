/* Makes routes of the objects named start and goal, and reads the links of an export. */
#ifndef FORMATS_TILED_OBJECTS_ROUTES_H
#define FORMATS_TILED_OBJECTS_ROUTES_H

#include "tiled/import/layers.h"
#include "tiled/import/tilesets.h"

void fp_tiled_read_routes(fp_tiled_node map, const fp_tiled_frame *frame,
                          const fp_tiled_layers *layers, const fp_tiled_tilesets *tilesets,
                          fp_level *level);

#endif
