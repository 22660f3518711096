#include "moves/needs.h"

static uint32_t count_front(const fp_unit *unit, int32_t heading, int32_t parity, move step) {
    const fp_grid grid = unit->map->grid;
    const fp_offset moved = fp_grid_between(
        grid, (fp_cell){parity, parity}, (fp_cell){parity + step_x[step], parity + step_y[step]});
    const fp_offset ahead = fp_grid_turn(grid, moved, -heading);
    uint32_t count = 0;
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_offset offset = {unit->offsets[i].a + ahead.a, unit->offsets[i].b + ahead.b};
        count += !fp_shape_has(&unit->def.shape, offset);
    }
    return count;
}

void fp_fronts_measure(step_fronts *fronts, const fp_unit *unit) {
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        for (int32_t parity = 0; parity < 2; parity++) {
            for (move step = 0; step < STEP_COUNT; step++) {
                fronts->cells[heading][parity][step] = count_front(unit, heading, parity, step);
            }
        }
    }
}
