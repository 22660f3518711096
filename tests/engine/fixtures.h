/* Short ways to make engine objects in a test. */
#ifndef TESTS_FIXTURES_H
#define TESTS_FIXTURES_H

#include "testing.h"

#include <footpath/footpath.h>
#include <string.h>

/* How many random rounds to run. */
static inline int scaled(int full) {
    return FULL_RUN ? full : (full + 4) / 5;
}

static inline fp_map *blank_map(fp_grid grid, int32_t width, int32_t height) {
    fp_map *map = NULL;
    assert_int_equal(fp_map_create(grid, width, height, &map), FP_OK);
    return map;
}

static inline fp_map *drawn_map(const char *const *rows, size_t height) {
    const int32_t width = (int32_t)strlen(rows[0]);
    fp_map *map = blank_map(FP_GRID_SQUARE, width, (int32_t)height);
    for (size_t y = 0; y < height; y++) {
        fp_map_write(map, (fp_cell){0, (int32_t)y}, width, 1, (const uint8_t *)rows[y]);
    }
    return map;
}

static inline fp_unit *unit_on(fp_map *map, const fp_unit_def *def) {
    fp_unit *unit = NULL;
    assert_int_equal(fp_unit_create(map, def, &unit), FP_OK);
    return unit;
}

static inline fp_unit *shaped_unit(fp_map *map, const char *shape) {
    fp_unit_def def = fp_default_unit_def();
    assert_int_equal(fp_shape_named(fp_map_grid(map), shape, &def.shape), FP_OK);
    return unit_on(map, &def);
}

static inline fp_search *new_search(void) {
    fp_search *search = NULL;
    assert_int_equal(fp_search_create(&search), FP_OK);
    return search;
}

static inline fp_status solve(fp_search *search, const fp_unit *unit, const fp_query *query) {
    assert_int_equal(fp_search_begin(search, unit, query), FP_OK);
    return fp_search_advance(search, FP_ALL_STEPS);
}

static inline bool same_pose(fp_pose a, fp_pose b) {
    return a.cell.x == b.cell.x && a.cell.y == b.cell.y && a.heading == b.heading;
}

static inline fp_flow *new_flow(void) {
    fp_flow *flow = NULL;
    assert_int_equal(fp_flow_create(NULL, &flow), FP_OK);
    return flow;
}

static inline fp_occupant *new_occupant(fp_map *map, const fp_unit *unit, fp_cell cell) {
    fp_occupant *occupant = NULL;
    assert_int_equal(fp_occupant_create(map, unit, (fp_pose){cell, 0}, &occupant), FP_OK);
    return occupant;
}

/* Scattered walls and mud, the same on every machine. */
static inline void scatter(fp_map *map, uint64_t seed) {
    for (fp_cell cell = {0, 0}; cell.y < fp_map_height(map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(map); cell.x++) {
            const int32_t roll = random_below(&seed, 30);
            fp_map_set(map, cell, roll == 0 ? FP_WALL : roll < 4 ? ',' : FP_FLOOR);
        }
    }
}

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
