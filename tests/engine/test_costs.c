/* The cells' own costs, and costs that span the whole range. The random worlds of every other test
 * have own costs too. */
#include "checks.h"

#include <stdlib.h>

enum { SIDE = 24, AREA = SIDE * SIDE };

static void write_all(fp_map *map, const double *costs) {
    assert_int_equal(
        fp_map_write_costs(map, (fp_cell){0, 0}, fp_map_width(map), fp_map_height(map), costs),
        FP_OK);
}

static void an_array_is_kept_exactly_and_a_bad_one_changes_nothing(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 3, 2);
    fp_map_write(map, (fp_cell){0, 0}, 3, 1, (const uint8_t *)"#,#");
    write_all(map, (const double[]){1, 1, 0, INFINITY, 1, -0.0});
    assert_memory_equal(fp_map_cells(map), ".,##.#", 6);
    assert_null(fp_map_costs(map));

    const double kept[] = {0.1, 1.0 / 3, FP_MAX_COST, 1e-300, 1, 1001};
    write_all(map, kept);
    const double bad[] = {-1, NAN, -INFINITY, 1000000.01};
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_int_equal(fp_map_write_costs(map, (fp_cell){0, 0}, 2, 1, (double[]){0, bad[i]}),
                         FP_ERROR_CELL_COST);
    }
    assert_int_equal(fp_map_write_costs(map, (fp_cell){2, 0}, 2, 1, kept), FP_ERROR_OFF_MAP);
    assert_memory_equal(fp_map_cells(map), ".,....", 6);
    assert_int_equal(fp_map_count(map, FP_FLOOR), 5);

    fp_map_set(map, (fp_cell){0, 0}, FP_WALL);
    fp_map *copy = NULL;
    assert_int_equal(fp_map_copy(map, FP_GRID_HEX_ODD_Q, &copy), FP_OK);
    assert_memory_equal(fp_map_costs(copy), kept, sizeof kept);
    assert_true(fp_map_cost(copy, (fp_cell){2, 1}) == 1001);
    assert_true(fp_map_cost(copy, (fp_cell){3, 1}) == 1);
    fp_map_destroy(copy);
    fp_map_destroy(map);
}

static void jump_points_apply_whenever_one_passable_value_is_left(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, SIDE, SIDE);
    fp_unit *unit = shaped_unit(map, "2x2");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){11, 0});
    query.algorithm = FP_ALGORITHM_JPS;
    double costs[AREA];
    for (int values = 2; values < AREA; values *= 4) {
        for (int i = 0; i < AREA; i++) {
            costs[i] = 7.25 + i % values;
        }
        write_all(map, costs);
        assert_int_equal(fp_search_begin(search, unit, &query), FP_ERROR_JPS_TERRAIN);
        for (int i = 0; i < AREA; i++) {
            costs[i] = i > 100 && i % 7 == 0 ? 0 : 7.25;
        }
        write_all(map, costs);
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        assert_close(fp_search_cost(search), 72.5);
    }
    /* A wall that becomes floor costs 1. */
    const fp_cell wall = {105 % SIDE, 105 / SIDE};
    fp_map_set(map, wall, FP_FLOOR);
    assert_int_equal(fp_search_begin(search, unit, &query), FP_ERROR_JPS_TERRAIN);
    fp_map_set_cost(map, wall, 7.25);
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* Evenly spread over the powers of ten, with the ends among them. */
static double any_cost(uint64_t *seed) {
    const int32_t share = random_below(seed, 1101) - 50;
    return fmin(fmax(FP_MIN_COST * pow(1e8, share / 1000.0), FP_MIN_COST), FP_MAX_COST);
}

static void write_random_block(fp_map *map, uint64_t *seed, int32_t values) {
    static double costs[300 * 40];
    const int32_t left = random_below(seed, 2) * random_below(seed, fp_map_width(map));
    const int32_t width = fp_map_width(map) - left;
    const int32_t height = 1 + random_below(seed, fp_map_height(map));
    const uint64_t palette = (uint64_t)random_below(seed, 3) * 100000;
    for (int32_t i = 0; i < width * height; i++) {
        uint64_t chosen = palette + (uint64_t)random_below(seed, values) + 1;
        costs[i] = random_below(seed, 60) == 0 ? 0 : any_cost(&chosen);
    }
    assert_int_equal(fp_map_write_costs(map, (fp_cell){left, 0}, width, height, costs), FP_OK);
}

/* The unit and its preparation are there before the first cost. Some maps are wider than the
 * stretch of a row that a unit works on at once, and have more values than the map can list. */
static void searches_follow_edits_of_any_costs(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 1;
    int found = 0;
    for (int round = 0; round < scaled(500); round++) {
        const bool wide = round % 8 == 0;
        world place = random_world(
            &seed, (world_options){wide ? 300 : SIDE, wide ? 6 : SIDE, .turns = round % 5 == 1});
        live_world live = live_world_of(&place, "1x1", true, &seed);
        fp_preparation *preparation =
            prepared(live.unit, &(fp_preparation_def){4, place.query.start.heading});
        for (int edit = 0; edit < 4; edit++) {
            write_random_block(place.map, &seed, 1 << random_below(&seed, 14));
            fp_map_set_cost(place.map, random_pose(&live, &seed).cell, any_cost(&seed));
            random_edit(&live, &seed, false);
            if (edit == 1) {
                assert_int_equal(fp_preparation_restart(preparation), FP_OK);
                fp_preparation_advance(preparation, FP_ALL_STEPS);
            }
            shuffle_world(&live, &seed);
            fp_query query = world_query(&live.place);
            query.preparation = preparation;
            solve(search, live.unit, &query);
            found += assert_cheapest(search, &live.place) == FP_STATUS_FOUND;
        }
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    assert_true(found > scaled(600));
    fp_search_destroy(search);
}

/* Two corridors, of which one is cheaper by a share of `apart`, and a cell far dearer than both. */
static void assert_tells_apart(int32_t side, double dearest, double apart, bool by_kinds) {
    fp_map *map = blank_map(FP_GRID_SQUARE, side, side);
    fp_map_fill(map, (fp_cell){0, 0}, side, side, FP_WALL);
    fp_unit_def def = fp_default_unit_def();
    def.costs['a'] = 0.0123456;
    def.costs['b'] = def.costs['a'] * (1 + apart);
    def.costs['c'] = FP_MIN_COST;
    def.costs['d'] = dearest;
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    for (int flipped = 0; flipped < 2; flipped++) {
        const char *const rows[] = {flipped ? "cbbbbbbc" : "caaaaaac", "c######c",
                                    flipped ? "caaaaaac" : "cbbbbbbc", "d#######"};
        for (int32_t i = 0; i < 32; i++) {
            const uint8_t kind = (uint8_t)rows[i / 8][i % 8];
            const fp_cell cell = {i % 8, i / 8};
            assert_int_equal(by_kinds ? fp_map_set(map, cell, kind)
                                      : fp_map_set_cost(map, cell, def.costs[kind]),
                             FP_OK);
        }
        fp_query query = fp_default_query((fp_cell){0, 1}, (fp_cell){7, 1});
        fp_preparation *preparation = prepared(unit, NULL);
        for (int pass = 0; pass < 2; pass++, query.preparation = preparation) {
            assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
            assert_true(fabs(fp_search_cost(search) - (6 * 0.0123456 + 0.03)) < 1e-12);
        }
        fp_preparation_destroy(preparation);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* The manual's bound: the larger of 1e-6, and 1e-17 times the poses times the ratio of costs. */
static void costs_are_as_precise_as_the_manual_says(void **state) {
    (void)state;
    for (int by_kinds = 0; by_kinds < 2; by_kinds++) {
        assert_tells_apart(26, FP_MAX_COST, 1e-6, by_kinds);
        assert_tells_apart(1024, 500, 1e-6, by_kinds);
        assert_tells_apart(1024, FP_MAX_COST, 1.5e-3, by_kinds);
    }
}

/* The dearest cost leaves so few ticks to the cheapest step that the root of 2 needs a new
 * fraction. Sums must not overflow either, with a unit's factors on top. */
static void extreme_ratios_still_give_the_cheapest_path(void **state) {
    (void)state;
    static const double least[] = {1e-3, 1e-6, 1e-12, 1e-300, 5e-324};
    fp_search *search = new_search();
    uint64_t seed = 2;
    for (int round = 0; round < scaled(300); round++) {
        world place = random_world(
            &seed,
            (world_options){.turns = round % 2, .facing = round % 3 == 0, .links = round % 4 == 0});
        for (int32_t i = 0; i < fp_map_width(place.map) * fp_map_height(place.map); i++) {
            const fp_cell cell = {i % fp_map_width(place.map), i / fp_map_width(place.map)};
            fp_map_set_cost(place.map, cell,
                            i == 0 ? least[round % 5] : 100000 + random_below(&seed, 900001));
        }
        place.query.start.cell =
            (fp_cell){fp_map_width(place.map) / 2, fp_map_height(place.map) / 2};
        fp_unit *unit = world_unit(&place);
        const fp_query query = world_query(&place);
        double cost = 0;
        assert_int_equal(solve(search, unit, &query), brute_solve(&place, &cost));
        /* A path of turns and links alone may cost next to nothing beside the dearest step. */
        assert_true(isinf(cost) || fabs(fp_search_cost(search) - cost) < 1e-6 * cost + 1e-3);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
}

static void only_a_new_value_stops_a_search_from_afar(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, SIDE, SIDE);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){SIDE - 1, 0});
    query.survives_edits = true;
    static const double values[] = {3, 3, 1, 0, 0.5};
    for (int32_t i = 0; i < (int32_t)COUNT(values); i++) {
        assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
        fp_search_advance(search, 3);
        fp_map_set_cost(map, (fp_cell){i, SIDE - 1}, values[i]);
        assert_int_equal(fp_search_status(search),
                         i % 4 == 0 ? FP_STATUS_MAP_CHANGED : FP_STATUS_SEARCHING);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_is_kept_exactly_and_a_bad_one_changes_nothing),
        cmocka_unit_test(jump_points_apply_whenever_one_passable_value_is_left),
        cmocka_unit_test(searches_follow_edits_of_any_costs),
        cmocka_unit_test(costs_are_as_precise_as_the_manual_says),
        cmocka_unit_test(extreme_ratios_still_give_the_cheapest_path),
        cmocka_unit_test(only_a_new_value_stops_a_search_from_afar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
