#include "search/goal/line.h"

guide_line fp_line_to_goal(const goal_set *goal, fp_cell start) {
    const fp_unit *unit = goal->graph->unit;
    fp_cell end = start;
    int32_t fewest = INT32_MAX;
    for (size_t i = 0; i < goal->count; i++) {
        const int32_t steps =
            offset_steps(unit, fp_grid_between(goal->grid, start, goal_cell(goal, i)));
        if (steps < fewest) {
            fewest = steps;
            end = goal_cell(goal, i);
        }
    }
    /* Where the anchors that arrive make a box, the cheapest path ends at its nearest point. */
    if (goal->count > 0 && goal->grid == FP_GRID_SQUARE &&
        (goal->range == 0 || !has_four_moves(unit))) {
        goal_set nearest = *goal;
        nearest.count = 1;
        nearest.cell = end;
        if (fp_goal_enclose(&nearest, true, NULL)) {
            const cell_box *box = &nearest.bounds.box;
            end = (fp_cell){lesser(greater(start.x, box->left), box->right),
                            lesser(greater(start.y, box->top), box->bottom)};
        }
    }
    const fp_offset along = fp_grid_between(goal->grid, start, end);
    return (guide_line){goal->grid, start, along, greater(fp_grid_ring(goal->grid, along), 1)};
}

/* The cross product is in proportion to the distance from the line, in axial offsets too. */
uint32_t fp_line_deviation(const guide_line *line, fp_cell cell) {
    const fp_offset offset = fp_grid_between(line->grid, line->start, cell);
    const int64_t cross = (int64_t)offset.a * line->along.b - (int64_t)offset.b * line->along.a;
    const int64_t eighths = 8 * (cross < 0 ? -cross : cross) / line->length;
    return (uint32_t)lesser((int32_t)eighths, (1 << DEVIATION_BITS) - 1);
}
