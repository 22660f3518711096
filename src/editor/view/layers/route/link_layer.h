/* The level's links, as arrows. Those that this unit may not take are grey. */
#ifndef VIEW_LINK_LAYER_H
#define VIEW_LINK_LAYER_H

#include "layers/scene.h"

/* The shafts lie under the search's marks, clear of the numbers. The ends lie over them, at the
 * rim. */
void draw_links(const scene *view);
void draw_link_ends(const scene *view);

/* Of a link that the unit may not take. */
rgb others_link_color(const theme *colors);

#endif
