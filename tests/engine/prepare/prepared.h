/* Short ways to prepare in a test. */
#ifndef TESTS_PREPARED_H
#define TESTS_PREPARED_H

#include "fixtures.h"

static inline fp_preparation *prepared(fp_unit *unit, const fp_preparation_def *def) {
    fp_preparation *preparation = NULL;
    assert_int_equal(fp_prepare(unit, def, &preparation), FP_OK);
    return preparation;
}

/* Paints boxes of up to so many cells each way, at random places. */
static inline void paint_boxes(fp_map *map, uint64_t *seed, int count, fp_cell most, uint8_t kind) {
    for (; count > 0; count--) {
        const int32_t left = random_below(seed, fp_map_width(map));
        const int32_t top = random_below(seed, fp_map_height(map));
        const int32_t width = 1 + random_below(seed, most.x);
        for (int32_t i = width * (1 + random_below(seed, most.y)); i-- > 0;) {
            fp_map_set(map, (fp_cell){left + i % width, top + i / width}, kind);
        }
    }
}

#endif
