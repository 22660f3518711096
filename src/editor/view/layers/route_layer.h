/* The route on the map: its ends, the unit and its path, and why it fails or is not the cheapest.
 */
#ifndef VIEW_ROUTE_LAYER_H
#define VIEW_ROUTE_LAYER_H

#include "layers/scene.h"

void draw_under_labels(const scene *view);
void draw_over_labels(const scene *view);

#endif
