/* A slide: the unit moves in a straight line between two poses of one heading. */
#ifndef ENGINE_MOVES_SLIDE_H
#define ENGINE_MOVES_SLIDE_H

#include "moves/moves.h"

/* Whether any of its steps may give way to a slide, whatever comes next. */
static inline bool slides_freely(const fp_unit *unit) {
    return !has_facing(unit) && !(unit->def.turns && unit->def.turn_run > 0);
}

/* Between centres, in cells. */
double fp_slide_length(fp_grid grid, fp_offset along);

/* The length times the terrain's cost, which at each point is the highest under any pose that the
 * unit touches there, plus the tolls of the edges that it crosses, with a straight step as 1.
 * Infinite if the slide is not clear: one of those does not fit, it crosses an edge that is shut
 * that way, or the unit has facing. */
double fp_slide_cost(const fp_unit *unit, fp_pose from, fp_offset along);

/* Consecutive steps of a path, added up. */
typedef struct stretch {
    double length;
    double cost; /* measured as a slide's is */
    int32_t run; /* how many of them, at the end, are the run of a turn; negative in reverse */
} stretch;

/* The stretch of a part of a move, counted from 1. Its length is 0 unless that part is a step. */
stretch fp_stretch_of(const pose_graph *graph, transition whole, int32_t part);

/* A MOVE_SLIDE as one stretch: the length of its steps, and its own cost. */
stretch fp_slide_stretch(const pose_graph *graph, transition slide);

/* Whether a slide between the ends of a stretch of legal steps is clear, and costs no more. */
bool fp_slide_replaces(const fp_unit *unit, fp_pose from, fp_pose to, stretch steps);

#endif
