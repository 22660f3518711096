/* The arrows of a flow field, when that is the shading. */
#ifndef VIEW_FLOW_LAYER_H
#define VIEW_FLOW_LAYER_H

#include "layers/scene.h"

void draw_flow(const scene *view);

#endif
