/* The tile layers: how far they reach, and their cells as labels. */
#ifndef FORMATS_TILED_IMPORT_TILES_H
#define FORMATS_TILED_IMPORT_TILES_H

#include "tiled/import/art.h"

/* The cells that the map has. Refuses a map past the limits before any cell is decoded. */
fp_tiled_frame fp_tiled_measure(fp_tiled_node map, const fp_tiled_layers *layers);

/* `filled` has a bit for each cell, which is set where a tile lies. */
void fp_tiled_import_tiles(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                           uint8_t *filled);

/* Labels as "0", in the layer being filled, the cells that have no tile. */
void fp_tiled_import_gaps(fp_builder *builder, const uint8_t *filled);

#endif
