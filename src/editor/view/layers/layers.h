/* Drawing one pane: its layers in order, and the rulers round them. */
#ifndef VIEW_LAYERS_H
#define VIEW_LAYERS_H

#include "layers/scene.h"

/* What is left of a pane for the map once the rulers, if shown, have their room. In pixels. */
rect area_within_rulers(const fp_map *map, layer_set layers, double scale, rect pane);

/* Draws the map and its rulers in `pane`. The camera must have the size of area_within_rulers.
 * False when out of memory. Colouring cells stops at `deadline`, and the cache counts those that
 * are left. The caller fills in the scene's fields down to `scale`, and `cache`. A map's art needs
 * a target with pixels. */
bool scene_draw(scene *view, rect pane, double deadline);

#endif
