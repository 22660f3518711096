/* The order in which the layers of a pane are drawn. */
#ifndef VIEW_LAYERS_H
#define VIEW_LAYERS_H

#include "layers/scene.h"

/* Draws the map in `pane`, less the room of any rulers, which is the size that the camera must
 * have. False when out of memory. Colouring cells stops at `deadline`, and the cache counts those
 * that are left. The caller fills in the scene's fields down to `scale`, and `cache`. A map's art
 * needs a target with pixels. */
bool scene_draw(scene *view, rect pane, double deadline);

#endif
