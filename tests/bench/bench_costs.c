/* What the cells' own costs take, beside kinds that cost the same, and what sight takes. Each
 * figure is processor time, the quickest of a few rounds. */
#include "fixtures.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 1024, QUERIES = 6, ROUNDS = 5, RADIUS = 50, VIEWS = 200 };

static double nanoseconds(void) {
    return 1e9 * (double)clock() / CLOCKS_PER_SEC;
}

static fp_cell random_cell(uint64_t *seed) {
    const int32_t x = random_below(seed, SIDE);
    return (fp_cell){x, random_below(seed, SIDE)};
}

static double time_queries(fp_search *search, const fp_unit *unit) {
    uint64_t seed = 2;
    const double began = nanoseconds();
    for (int i = 0; i < QUERIES; i++) {
        const fp_cell start = random_cell(&seed);
        fp_query query = fp_default_query(start, random_cell(&seed));
        query.algorithm = FP_ALGORITHM_FASTEST;
        solve(search, unit, &query);
    }
    return (nanoseconds() - began) / QUERIES;
}

/* A twentieth of the cells are walls, and the rest cost so many values from 2 to 10. The kinds are
 * those values, rounded down to whole numbers. */
static void print_costs(int32_t values, double *costs) {
    fp_map *maps[2] = {blank_map(FP_GRID_SQUARE, SIDE, SIDE),
                       blank_map(FP_GRID_SQUARE, SIDE, SIDE)};
    fp_unit_def def = fp_default_unit_def();
    uint64_t seed = 1;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        costs[i] =
            random_below(&seed, 20) == 0 ? 0 : 2 + 8.0 * random_below(&seed, values) / values;
        const uint8_t kind = (uint8_t)costs[i];
        def.costs[kind] = kind;
        fp_map_set(maps[0], (fp_cell){i % SIDE, i / SIDE}, kind);
    }
    const double began = nanoseconds();
    assert_int_equal(fp_map_write_costs(maps[1], (fp_cell){0, 0}, SIDE, SIDE, costs), FP_OK);
    fp_unit *units[2] = {NULL, shaped_unit(maps[1], "1x1")};
    const double loading = nanoseconds() - began;
    units[0] = unit_on(maps[0], &def);
    fp_search *search = new_search();
    double best[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 2 * ROUNDS; i++) {
        best[i % 2] = fmin(best[i % 2], time_queries(search, units[i % 2]));
    }
    printf("%-10d %10.0f %10.0f %10.2f %10.1f\n", (int)values, best[0] / 1e3, best[1] / 1e3,
           best[1] / best[0], loading / 1e6);
    fp_search_destroy(search);
    for (size_t i = 0; i < 2; i++) {
        fp_unit_destroy(units[i]);
        fp_map_destroy(maps[i]);
    }
}

static void print_views(const char *name, fp_grid grid, int32_t walls) {
    static fp_cell cells[(2 * RADIUS + 1) * (2 * RADIUS + 1)];
    fp_map *map = blank_map(grid, SIDE, SIDE);
    uint64_t seed = 1;
    paint_boxes(map, &seed, walls, (fp_cell){1, 1}, FP_WALL);
    double best = INFINITY;
    size_t seen = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const double began = nanoseconds();
        seen = 0;
        for (int32_t i = 0; i < VIEWS; i++) {
            const fp_cell from = {100 + 4 * i, 500};
            seen += fp_field_of_view(map, NULL, from, RADIUS, cells, COUNT(cells));
        }
        best = fmin(best, nanoseconds() - began);
    }
    printf("%-21s %10.1f %10d\n", name, best / VIEWS / 1e3, (int)(seen / VIEWS));
    fp_map_destroy(map);
}

int main(void) {
    double *costs = malloc(sizeof *costs * SIDE * SIDE);
    assert_non_null(costs);
    printf("%-10s %10s %10s %10s %10s\n", "values", "kinds, us", "own, us", "ratio", "load, ms");
    print_costs(1, costs);
    print_costs(8, costs);
    print_costs(1000000, costs);
    free(costs);
    printf("\n%-21s %10s %10s\n", "a view of radius 50", "us", "cells");
    print_views("squares, open", FP_GRID_SQUARE, 0);
    print_views("squares, 2% pillars", FP_GRID_SQUARE, SIDE * SIDE / 50);
    print_views("hexes, open", FP_GRID_HEX_EVEN_Q, 0);
    print_views("hexes, 2% pillars", FP_GRID_HEX_EVEN_Q, SIDE * SIDE / 50);
    return 0;
}
