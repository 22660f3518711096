/* The selected route's areas: the cells that it blocks, and those within range of its goals. */
#ifndef VIEW_AREA_LAYER_H
#define VIEW_AREA_LAYER_H

#include "layers/scene.h"

void draw_route_areas(const scene *view);

#endif
