/* Where a unit's nose and a link's arrow lie in a pane, both to draw them and to grab them. */
#ifndef MODEL_HANDLES_H
#define MODEL_HANDLES_H

#include "base/camera.h"

/* The direction in which a unit with this heading, which may be a fraction, points. */
point heading_direction(fp_grid grid, double heading);

static inline bool has_nose(const fp_unit_def *unit) {
    return unit->facing.enabled || unit->turns;
}

/* The heading at which the footprint lies. */
static inline double shape_heading(const fp_unit_def *unit, double heading) {
    return unit->fixed_shape ? 0 : heading;
}

/* The middle of the footprint's front edge. A NULL unit stands for one cell, such as a goal. */
point nose_place(const grid_projection *projection, const fp_unit_def *unit, point anchor,
                 double heading);

/* A link is a shallow arch, the same in both directions. `share` is from 0 to 1. */
point arch_place(const grid_projection *projection, fp_cell from, fp_cell to, double share);

/* Whether only a link can join these cells. */
static inline bool is_leap(fp_grid grid, fp_cell from, fp_cell to) {
    return fp_grid_ring(grid, fp_grid_between(grid, from, to)) > 1;
}

double pixels_between(point a, point b);

#endif
