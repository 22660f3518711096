/* Which poses arrive, and the estimate of what it costs to reach one.
 *
 * Under `cover` many anchors arrive. The estimate is the distance to the box round those that fit,
 * so it never overestimates and stays consistent whatever the footprint. */
#ifndef ENGINE_GOAL_H
#define ENGINE_GOAL_H

#include "prices.h"

#include <footpath/search.h>

typedef struct goal_set {
    const fp_unit *unit;
    fp_cell cell;
    fp_arrive arrive;
    fp_grid grid;
    cell_box box;             /* in columns and rows */
    int32_t low[3], high[3];  /* the same along the three axes of a hex grid */
    uint64_t longer, shorter; /* the estimate's price for a cell along each side */
    fp_heuristic heuristic;
    double weight;
} goal_set;

/* False if no pose that arrives fits. */
bool fp_goal_aim(goal_set *target, const fp_unit *unit, const fp_query *query, const prices *table);

bool fp_goal_arrives(const goal_set *target, fp_pose pose);

/* How many poses arrive, on the map or off it, and each of them. */
size_t fp_goal_pose_count(const fp_unit *unit, const fp_query *query);
fp_pose fp_goal_pose(const fp_unit *unit, const fp_query *query, size_t index);

/* Any heuristic, with its weight. */
uint64_t fp_goal_estimate(const goal_set *target, fp_cell cell);

static inline int32_t outside(int32_t value, int32_t low, int32_t high) {
    return greater(greater(low - value, value - high), 0);
}

ALWAYS_INLINE uint64_t box_estimate(const goal_set *target, fp_cell cell) {
    const int32_t across = outside(cell.x, target->box.left, target->box.right);
    const int32_t down = outside(cell.y, target->box.top, target->box.bottom);
    return target->longer * (uint32_t)greater(across, down) +
           target->shorter * (uint32_t)lesser(across, down);
}

ALWAYS_INLINE uint64_t hex_estimate(const goal_set *target, fp_cell cell) {
    const fp_offset axial = hex_axial(target->grid, cell);
    const int32_t steps = greater(greater(outside(axial.a, target->low[0], target->high[0]),
                                          outside(axial.b, target->low[1], target->high[1])),
                                  outside(axial.a + axial.b, target->low[2], target->high[2]));
    return target->longer * (uint32_t)steps;
}

#endif
