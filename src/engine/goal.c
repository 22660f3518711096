#include "goal.h"

#include <math.h>

size_t fp_goal_pose_count(const fp_unit *unit, const fp_query *query) {
    return (query->arrive == FP_ARRIVE_COVER ? unit->offset_count : 1) *
           (unit->def.turns ? (size_t)unit->headings : 1);
}

fp_pose fp_goal_pose(const fp_unit *unit, const fp_query *query, size_t index) {
    int32_t heading = query->start.heading;
    if (unit->def.turns) {
        heading = (int32_t)(index % (size_t)unit->headings);
        index /= (size_t)unit->headings;
    }
    if (query->arrive == FP_ARRIVE_ANCHOR) {
        return (fp_pose){query->goal, heading};
    }
    const fp_grid grid = unit->map->grid;
    const fp_offset offset = fp_grid_turn(grid, unit->offsets[index], heading);
    return (fp_pose){fp_grid_add(grid, query->goal, (fp_offset){-offset.a, -offset.b}), heading};
}

bool fp_goal_arrives(const goal_set *target, fp_pose pose) {
    const fp_offset offset = fp_grid_between(target->grid, pose.cell, target->cell);
    if (target->arrive == FP_ARRIVE_ANCHOR) {
        return offset.a == 0 && offset.b == 0;
    }
    return fp_shape_has(&target->unit->def.shape,
                        fp_grid_turn(target->grid, offset, -pose.heading));
}

static void choose_prices(goal_set *target, const prices *table) {
    target->longer = target->heuristic == FP_HEURISTIC_ZERO ? 0 : table->straight;
    const bool exact = target->heuristic == FP_HEURISTIC_EXACT;
    if (target->heuristic == FP_HEURISTIC_MANHATTAN ||
        (exact && target->unit->def.rules.moves == 4)) {
        target->shorter = table->straight;
    } else if (target->heuristic == FP_HEURISTIC_OCTILE && target->grid != FP_GRID_SQUARE) {
        target->shorter = (uint64_t)((double)table->straight * (sqrt(2) - 1));
    } else if (exact || target->heuristic == FP_HEURISTIC_OCTILE) {
        target->shorter = table->diagonal - table->straight;
    }
}

static void spread_by_step(goal_set *target) {
    for (size_t step = 0; step < STEP_COUNT; step++) {
        target->by_step.left[step] = (int16_t)(target->box.left - step_x[step]);
        target->by_step.top[step] = (int16_t)(target->box.top - step_y[step]);
        target->by_step.right[step] = (int16_t)(target->box.right - step_x[step]);
        target->by_step.bottom[step] = (int16_t)(target->box.bottom - step_y[step]);
        target->by_step.rates[step] = (int16_t)(step % 2 == 0 ? target->longer : target->shorter);
    }
}

bool fp_goal_aim(goal_set *target, const fp_unit *unit, const fp_query *query,
                 const prices *table) {
    const bool guided = !query->flood && query->algorithm != FP_ALGORITHM_DIJKSTRA &&
                        query->algorithm != FP_ALGORITHM_BFS;
    *target =
        (goal_set){.unit = unit,
                   .cell = query->goal,
                   .arrive = query->arrive,
                   .grid = unit->map->grid,
                   .box = box_empty(),
                   .low = {INT16_MAX, INT16_MAX, INT16_MAX},
                   .high = {INT16_MIN, INT16_MIN, INT16_MIN},
                   .heuristic = guided ? query->heuristic : FP_HEURISTIC_ZERO,
                   .weight = guided && query->algorithm != FP_ALGORITHM_GREEDY ? query->weight : 1};
    choose_prices(target, table);
    if (query->flood) {
        return true;
    }
    for (size_t i = fp_goal_pose_count(unit, query); i-- > 0;) {
        const fp_pose pose = fp_goal_pose(unit, query, i);
        if (!fp_unit_fits(unit, pose)) {
            continue;
        }
        target->box = box_with(target->box, pose.cell);
        const fp_offset axial = hex_axial(target->grid, pose.cell);
        const int32_t axes[3] = {axial.a, axial.b, axial.a + axial.b};
        for (size_t axis = 0; axis < 3; axis++) {
            target->low[axis] = lesser(target->low[axis], axes[axis]);
            target->high[axis] = greater(target->high[axis], axes[axis]);
        }
    }
    spread_by_step(target);
    return target->box.left <= target->box.right;
}

/* In steps, between centres. On hexes it is the way to the nearest point of the axial box. */
static double straight_line(const goal_set *target, fp_cell cell) {
    if (target->grid == FP_GRID_SQUARE) {
        return hypot(outside(cell.x, target->box.left, target->box.right),
                     outside(cell.y, target->box.top, target->box.bottom));
    }
    const fp_offset axial = hex_axial(target->grid, cell);
    const double a[2] = {target->low[0] - axial.a, target->high[0] - axial.a};
    const double b[2] = {target->low[1] - axial.b, target->high[1] - axial.b};
    if (a[0] <= 0 && a[1] >= 0 && b[0] <= 0 && b[1] >= 0) {
        return 0;
    }
    double least = INFINITY;
    for (size_t side = 0; side < 2; side++) {
        const double along_b = fmin(fmax(-a[side] / 2, b[0]), b[1]);
        const double along_a = fmin(fmax(-b[side] / 2, a[0]), a[1]);
        least = fmin(least, a[side] * (a[side] + along_b) + along_b * along_b);
        least = fmin(least, b[side] * (b[side] + along_a) + along_a * along_a);
    }
    return sqrt(least);
}

uint64_t fp_goal_estimate(const goal_set *target, fp_cell cell) {
    if (target->heuristic == FP_HEURISTIC_EUCLIDEAN) {
        /* A whole-number diagonal may fall this far short of the root of 2. */
        const double margin = 1 - 4e-7;
        return (uint64_t)(straight_line(target, cell) * (double)target->longer * target->weight *
                          margin);
    }
    const uint64_t estimate =
        target->grid != FP_GRID_SQUARE && target->heuristic == FP_HEURISTIC_EXACT
            ? hex_estimate(target, cell)
            : box_estimate(target, cell);
    return (uint64_t)((double)estimate * target->weight + 0.5);
}
