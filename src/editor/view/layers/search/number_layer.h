/* The numbers in the cells, as far as there is room: what the search sorts by, or else the
 * shading's value. They are drawn last, so that nothing lies over one. */
#ifndef VIEW_NUMBER_LAYER_H
#define VIEW_NUMBER_LAYER_H

#include "layers/scene.h"

void draw_numbers(const scene *view);

#endif
