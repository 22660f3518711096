/* The colours of cells that lie on a map's art; see layers/art_layer.h. */
#ifndef VIEW_ART_TINTS_H
#define VIEW_ART_TINTS_H

#include "colors/tile_colors.h"

/* Fills in the source's palettes. Without `shows_walls`, every kind of cell is clear. */
void choose_art_tints(color_source *source, const fp_level *level, bool shows_walls);

#endif
