/* What is written in each cell, as far as there is room: costs, headings, parents, and a dot where
 * the unit does not fit. */
#ifndef VIEW_LABEL_LAYER_H
#define VIEW_LABEL_LAYER_H

#include "layers/scene.h"

void draw_labels(const scene *view);

#endif
