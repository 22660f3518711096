#include "moves/steps.h"

static bool window_fits(uint32_t window, int32_t dx, int32_t dy) {
    return window >> ((dy + 1) * 3 + dx + 1) & 1;
}

static bool is_neighbour(fp_grid grid, const fp_rules *rules, int32_t parity, int step) {
    if (grid == FP_GRID_SQUARE) {
        return step < rules->moves;
    }
    const fp_cell from = {parity, parity};
    const fp_cell to = {parity + step_x[step], parity + step_y[step]};
    return fp_grid_ring(grid, fp_grid_between(grid, from, to)) == 1;
}

void fp_steps_tabulate(step_table *table, fp_grid grid, const fp_rules *rules) {
    const int sides_needed = grid == FP_GRID_SQUARE ? FP_CORNERS_ALWAYS - (int)rules->corners : 0;
    for (int32_t parity = 0; parity < 2; parity++) {
        for (int step = 0; step < STEP_COUNT; step++) {
            if (!is_neighbour(grid, rules, parity, step)) {
                continue;
            }
            for (uint32_t window = 0; window < 512; window++) {
                const int sides =
                    window_fits(window, step_x[step], 0) + window_fits(window, 0, step_y[step]);
                if (window_fits(window, step_x[step], step_y[step]) &&
                    (step < MOVE_SOUTH_EAST || sides >= sides_needed)) {
                    table->legal[parity][window] |= (uint8_t)(1 << step);
                }
            }
        }
        table->connecting[parity] = sides_needed > 0 ? STRAIGHT_STEPS : table->legal[parity][511];
    }
}
