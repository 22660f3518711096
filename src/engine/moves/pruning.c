/* Tabulates which steps are worth taking after each move, for any grid. */
#include "moves/pruning.h"

/* The step that takes a cell to the one at this offset from it, which is among its eight. */
static move step_by(fp_grid grid, fp_cell from, fp_offset offset) {
    return step_between(from, fp_grid_add(grid, from, offset));
}

/* On hexes and with 4 moves, each heading has one step, and those of odd headings lead. */
static void add_rule(pruning *rules, fp_grid grid, int32_t parity, int32_t heading) {
    const fp_cell here = {2 + parity, 2 + parity};
    const fp_offset ahead = fp_grid_turn(grid, (fp_offset){1, 0}, heading);
    const fp_cell parent = fp_grid_add(grid, here, (fp_offset){-ahead.a, -ahead.b});
    const bool leads = heading % 2 == 1;
    onward_rule rule = {.always = (uint8_t)(1U << step_by(grid, here, ahead))};
    rules->leading[parity] |= leads ? rule.always : 0;
    for (int32_t side = 0; side < 2; side++) {
        const fp_offset aside = fp_grid_turn(grid, ahead, 2 * side - 1);
        const fp_offset corner = {aside.a - ahead.a, aside.b - ahead.b};
        rule.corners[side] = (uint8_t)fit_window_bit[step_by(grid, here, corner)];
        rule.opened[side] = (uint8_t)(1U << step_by(grid, here, aside));
        rule.always |= leads ? rule.opened[side] : 0;
    }
    rules->after[parity][step_by(grid, parent, ahead)] = rule;
}

void fp_pruning_init(pruning *rules, const fp_unit *unit) {
    for (int32_t parity = 0; parity < 2; parity++) {
        for (move code = 0; code <= MOVE_LONG; code++) {
            rules->after[parity][code] = (onward_rule){.always = ALL_STEPS};
        }
        rules->leading[parity] = 0;
        if (!has_traits(unit, TRAIT_COMMUTING)) {
            continue;
        }
        if (has_eight_moves(unit)) {
            memcpy(rules->after[parity], after_square_step, sizeof after_square_step);
            rules->leading[parity] = ALL_STEPS - STRAIGHT_STEPS;
            continue;
        }
        for (int32_t heading = 0; heading < fp_grid_headings(unit->map->grid); heading++) {
            add_rule(rules, unit->map->grid, parity, heading);
        }
    }
}
