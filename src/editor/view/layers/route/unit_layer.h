/* The route's ends and the unit, as outlines with badges at their corners, and why it fails or is
 * not the cheapest. */
#ifndef VIEW_UNIT_LAYER_H
#define VIEW_UNIT_LAYER_H

#include "layers/scene.h"

void draw_units(const scene *view);

/* The unit while it goes along its path, over everything else. */
void draw_traveller(const scene *view);

#endif
