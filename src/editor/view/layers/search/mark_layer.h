/* A mark inside each open or closed cell, with the terrain showing round it. Open and closed differ
 * in their rims as well as their colours. */
#ifndef VIEW_MARK_LAYER_H
#define VIEW_MARK_LAYER_H

#include "layers/scene.h"

typedef struct mark_style {
    rgb fill, rim, ink;
    double rim_width; /* as a share of the cell's size */
} mark_style;

mark_style mark_style_of(const theme *colors, pose_role role);

/* What the cell's mark shows; ROLE_UNSEEN if it has none. */
pose_role mark_role(const scene *view, fp_cell cell);

/* Half a mark's width, as a share of the cell's size. */
double mark_radius(const scene *view);

void draw_marks(const scene *view);

#endif
