/* What follows the pointer: the unit's outline, the brush, the selection, the path to a cell,
 * and the tiles that a click would change. */
#ifndef VIEW_POINTER_LAYER_H
#define VIEW_POINTER_LAYER_H

#include "layers/scene.h"

/* The first lies under the search's marks, and the second over them. */
void draw_hovered_path(const scene *view);
void draw_pointer(const scene *view);

/* In the Map tab, marks every cell that a click would change. */
void draw_matching_tiles(const scene *view);

#endif
