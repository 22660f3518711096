/* The straight line from the start to the goal, by which FP_TIES_STRAIGHT breaks ties. */
#ifndef ENGINE_SEARCH_GOAL_LINE_H
#define ENGINE_SEARCH_GOAL_LINE_H

#include "search/goal/goal.h"

typedef struct guide_line {
    fp_grid grid;
    fp_cell start;
    fp_offset along;
    int32_t length; /* at least 1 */
} guide_line;

enum { DEVIATION_BITS = 18 };

/* Aims at the goal cell that is fewest steps away. */
guide_line fp_line_to_goal(const goal_set *goal, fp_cell start);

/* How far a cell lies from the line, in about eighths of a cell. */
uint32_t fp_line_deviation(const guide_line *line, fp_cell cell);

#endif
