/* The rules of movement. */
#include "unit_state.h"

static bool window_fits(uint32_t window, int32_t dx, int32_t dy) {
    return window >> ((dy + 1) * 3 + dx + 1) & 1;
}

static bool is_neighbour(const fp_unit *unit, int32_t parity, int step) {
    const fp_grid grid = unit->map->grid;
    if (grid == FP_GRID_SQUARE) {
        return step < unit->def.rules.moves;
    }
    const fp_cell from = {parity, parity};
    const fp_cell to = {parity + step_x[step], parity + step_y[step]};
    return fp_grid_ring(grid, fp_grid_between(grid, from, to)) == 1;
}

void fp_moves_tabulate(fp_unit *unit) {
    const bool square = unit->map->grid == FP_GRID_SQUARE;
    const int sides_needed = square ? FP_CORNERS_ALWAYS - (int)unit->def.rules.corners : 0;
    for (int32_t parity = 0; parity < 2; parity++) {
        for (int step = 0; step < STEP_COUNT; step++) {
            if (!is_neighbour(unit, parity, step)) {
                continue;
            }
            for (uint32_t window = 0; window < 512; window++) {
                const int sides =
                    window_fits(window, step_x[step], 0) + window_fits(window, 0, step_y[step]);
                if (window_fits(window, step_x[step], step_y[step]) &&
                    (step < MOVE_SOUTH_EAST || sides >= sides_needed)) {
                    unit->legal_steps[parity][window] |= (uint8_t)(1 << step);
                }
            }
        }
    }
}

uint32_t fp_moves_from(const fp_unit *unit, fp_pose pose) {
    const size_t at = plane_index(unit, pose.cell);
    uint32_t moves =
        unit->legal_steps[cell_parity(unit->map->grid, pose.cell)]
                         [window_at(unit->poses[pose.heading]->fits, unit->stride, at)];
    if (unit->def.turns) {
        const int32_t left = turned(unit, pose.heading, MOVE_TURN_LEFT);
        moves |= (uint32_t)bit_at(unit->turns[pose.heading]->fits, at) << MOVE_TURN_RIGHT;
        moves |= (uint32_t)bit_at(unit->turns[left]->fits, at) << MOVE_TURN_LEFT;
    }
    return moves;
}

fp_pose fp_move_apply(const fp_unit *unit, fp_pose pose, move made) {
    if (made < MOVE_TURN_RIGHT) {
        pose.cell = (fp_cell){pose.cell.x + step_x[made], pose.cell.y + step_y[made]};
    } else if (made != MOVE_NONE) {
        pose.heading = turned(unit, pose.heading, made);
    }
    return pose;
}

move fp_move_reverse(move made) {
    if (made == MOVE_NONE) {
        return made;
    }
    return (move)(made ^ (made < MOVE_TURN_RIGHT ? 2U : 1U));
}
