/* What follows the pointer: the unit's outline, the brush, the selection and the path to a cell. */
#ifndef VIEW_POINTER_LAYER_H
#define VIEW_POINTER_LAYER_H

#include "layers/scene.h"

/* The first lies under the search's marks, and the second over them. */
void draw_hovered_path(const scene *view);
void draw_pointer(const scene *view);

#endif
