/* Routes on the map: the level's links, paths, and the unit at its start and goal. */
#ifndef VIEW_ROUTE_LAYER_H
#define VIEW_ROUTE_LAYER_H

#include "layers/scene.h"

/* The shafts lie under the search's marks, clear of the numbers. The ends lie over them, at the
 * rim. */
void draw_links(const scene *view);
void draw_link_ends(const scene *view);

/* Of a link that the unit may not take. */
rgb others_link_color(const theme *colors);

void draw_paths(const scene *view);

/* Over the marks. While they hold numbers, draw_paths draws it under them instead. */
void draw_smoothed_path(const scene *view);

void draw_units(const scene *view);

/* The unit while it goes along its path, over everything else. */
void draw_travelling_unit(const scene *view);

#endif
