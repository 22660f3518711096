/* The landmarks of a prepared search. */
#ifndef VIEW_LANDMARK_LAYER_H
#define VIEW_LANDMARK_LAYER_H

#include "layers/scene.h"

void draw_landmarks(const scene *view);

/* The sign for one, on the map and in the legend. */
void draw_landmark(const surface *target, vertex centre, double radius, rgb color);

#endif
