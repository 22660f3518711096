/* What the search has done to each cell: marks, numbers, a flow field's arrows and landmarks. */
#ifndef VIEW_SEARCH_LAYER_H
#define VIEW_SEARCH_LAYER_H

#include "layers/scene.h"

typedef struct mark_style {
    rgb fill, rim, ink;
    double rim_width; /* as a share of the cell's size */
} mark_style;

mark_style mark_style_of(const theme *colors, pose_role role);

/* The same in the backward half of a bidirectional search. */
mark_style backward_mark_style(const theme *colors, pose_role role);

void draw_marks(const scene *view);

/* Call it late, so that nothing lies over a number. */
void draw_numbers(const scene *view);

void draw_flow(const scene *view);

void draw_landmarks(const scene *view);

/* The sign for one, on the map and in the colour key. */
void draw_landmark(const surface *target, vertex centre, double radius, rgb color);

#endif
