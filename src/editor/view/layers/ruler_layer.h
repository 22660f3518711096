/* The numbers of the columns and rows. They keep beside the map, or to the pane's edge when the map
 * runs past it. */
#ifndef VIEW_RULER_LAYER_H
#define VIEW_RULER_LAYER_H

#include "layers/scene.h"

/* What is left of a pane for the map once the rulers, if shown, have their room. In pixels. */
rect area_within_rulers(const fp_map *map, layer_set layers, double scale, rect pane);

void draw_rulers(const scene *view, rect pane, rect map_area);

#endif
