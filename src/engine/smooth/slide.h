/* A slide: the unit moves in a straight line between two poses of one heading. */
#ifndef ENGINE_SMOOTH_SLIDE_H
#define ENGINE_SMOOTH_SLIDE_H

#include "fit/unit.h"

/* Between centres, in cells. */
double fp_slide_length(fp_grid grid, fp_offset along);

/* The length times the terrain's cost, which at each point is the highest under any pose that the
 * unit touches there. Infinite if one of those does not fit. */
double fp_slide_cost(const fp_unit *unit, fp_pose from, fp_offset along);

#endif
