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

static fp_move_kind kind_of(fp_grid grid, fp_cell from, fp_cell to, int32_t heading) {
    const fp_offset seen = fp_grid_turn(grid, fp_grid_between(grid, from, to), -heading);
    if (seen.b == 0) {
        return seen.a > 0 ? FP_MOVE_STEP : FP_MOVE_REVERSE;
    }
    const int32_t ahead = grid == FP_GRID_SQUARE ? seen.a : 2 * seen.a + seen.b;
    return ahead > 0 ? FP_MOVE_VEER : FP_MOVE_SIDEWAYS;
}

static void tabulate_facing(step_table *table, fp_grid grid, const fp_facing *facing) {
    table->factors[FP_MOVE_STEP] = 1;
    if (!facing->enabled) {
        memset(table->allowed, ALL_STEPS, sizeof table->allowed);
        memset(table->kinds, FP_MOVE_STEP, sizeof table->kinds);
        return;
    }
    table->factors[FP_MOVE_VEER] = facing->veer;
    table->factors[FP_MOVE_SIDEWAYS] = facing->sideways;
    table->factors[FP_MOVE_REVERSE] = facing->reverse;
    for (int32_t heading = 0; heading < fp_grid_headings(grid); heading++) {
        for (int32_t parity = 0; parity < 2; parity++) {
            for (int step = 0; step < STEP_COUNT; step++) {
                const fp_cell from = {parity, parity};
                const fp_cell to = {parity + step_x[step], parity + step_y[step]};
                const fp_move_kind kind = kind_of(grid, from, to, heading);
                const uint8_t bit = (uint8_t)((table->factors[kind] > 0) << step);
                table->kinds[heading][parity][step] = (uint8_t)kind;
                table->allowed[FORWARD][heading][parity] |= bit;
                table->allowed[BACKWARD][heading][cell_parity(grid, to)] |= bit;
            }
        }
    }
}

void fp_steps_tabulate(step_table *table, fp_grid grid, const fp_unit_def *def) {
    const fp_rules *rules = &def->rules;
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
        table->connecting[parity] =
            sides_needed > 0 && !def->facing.enabled ? STRAIGHT_STEPS : table->legal[parity][511];
    }
    table->sides_needed = def->facing.enabled ? sides_needed : 0;
    tabulate_facing(table, grid, &def->facing);
}
