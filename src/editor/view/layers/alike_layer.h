/* In the Map tab, frames every cell that a click would change. */
#ifndef VIEW_ALIKE_LAYER_H
#define VIEW_ALIKE_LAYER_H

#include "layers/scene.h"

void draw_alike_tiles(const scene *view);

#endif
