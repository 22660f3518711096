/* The selected route's areas: its range round by round, the cells near enough to its goals, its
 * lists of cells, and the stops of its path. */
#ifndef VIEW_AREA_LAYER_H
#define VIEW_AREA_LAYER_H

#include "layers/scene.h"

/* These lie under the paths and the search's marks. */
void draw_route_areas(const scene *view);

/* The way to the cell under the pointer, if that is in the unit's range. False if there is none. */
bool draw_way_to_pointer(const scene *view);

/* Allies, the costs of danger and the numbers of rounds lie over the marks, and make room for them.
 */
void draw_route_tokens(const scene *view);

/* How strongly the range of a round, from 1, is tinted. */
uint32_t round_alpha(int32_t round);

enum { NEAR_ALPHA = 50, HALT_ALPHA = 36, DANGER_ALPHA = 110 };

/* `size` is a cell's, in pixels. */
void draw_stripes(const surface *target, vertex centre, double size, rgb color);

#endif
