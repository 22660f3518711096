/* The cells themselves. Every cell of a frame has the same pixels, so one is drawn with care and
 * then stamped in each colour. */
#ifndef VIEW_CELL_LAYER_H
#define VIEW_CELL_LAYER_H

#include "layers/scene.h"

void draw_cells(const scene *view);

#endif
