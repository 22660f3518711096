/* Lays the tile layers over one another to make the level's map. */
#ifndef FORMATS_TILED_IMPORT_PAINT_H
#define FORMATS_TILED_IMPORT_PAINT_H

#include "tiled/import/terrain.h"

/* The cells that the map has. Refuses a map past the limits before any cell is decoded. */
fp_tiled_frame fp_tiled_measure(fp_tiled_node map, const fp_tiled_layers *layers);

/* Returns whether any tile is impassable. */
bool fp_tiled_paint(const fp_tiled_frame *frame, const fp_tiled_layers *layers,
                    fp_tiled_terrain *terrain);

#endif
