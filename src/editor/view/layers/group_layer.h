/* A group on the map: where it waits, its ways and goals, its units as they move, and what goes
 * wrong. */
#ifndef VIEW_GROUP_LAYER_H
#define VIEW_GROUP_LAYER_H

#include "layers/scene.h"

/* These lie under the edges. */
void draw_group_ways(const scene *view);
void draw_group_units(const scene *view);

enum { MOST_WAITING_ALPHA = 190 };

#endif
