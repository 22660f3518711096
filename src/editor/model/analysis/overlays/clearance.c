/* The largest size that fits at each cell. */
#include "analysis/overlay.h"
#include "base/cells.h"

#include <stdlib.h>

static fp_error measure(worker *self, const fp_unit *unit, const fp_query *query, survey *found) {
    (void)self;
    (void)query;
    const fp_map *map = fp_unit_map(unit);
    const size_t count = map_area(map);
    uint8_t *sizes = malloc(count);
    const fp_error error = sizes == NULL ? FP_ERROR_MEMORY : fp_clearance(unit, sizes);
    const int hex = fp_map_grid(map) != FP_GRID_SQUARE;
    for (size_t i = 0; error == FP_OK && i < count; i++) {
        found->values[i] = (float)(sizes[i] == 0 ? -1 : sizes[i] - hex);
    }
    free(sizes);
    return error;
}

const overlay clearance_overlay = {.name = "Largest size",
                                   .legend = "Widest square, or rings of hexes, that fit here",
                                   .counts = true,
                                   .survey = measure,
                                   .value = surveyed_value,
                                   .highest = surveyed_highest};
