/* A preparation changes how many poses are expanded, and never the status or the cost. */
#include "live_world.h"
#include "prepared.h"

#include <stdlib.h>

static fp_preparation *prepared_in_slices(fp_unit *unit, const fp_preparation_def *def,
                                          uint64_t *seed) {
    fp_preparation *preparation = NULL;
    assert_int_equal(fp_preparation_create(unit, def, &preparation), FP_OK);
    double progress = 0;
    do {
        assert_int_equal(fp_preparation_status(preparation), FP_PREPARATION_BUILDING);
        assert_true(fp_preparation_progress(preparation) >= progress);
        progress = fp_preparation_progress(preparation);
    } while (!fp_preparation_advance(preparation, (uint64_t)random_below(seed, 40)));
    assert_true(progress <= 1 && fp_preparation_progress(preparation) == 1);
    return preparation;
}

typedef struct tally {
    uint64_t plain, prepared;
    int answers[3], guided, unsearched, states[FP_PREPARATION_OUT_OF_MEMORY + 1];
} tally;

static void check_quick_answer(const live_world *live, const fp_preparation *preparation,
                               tally *counts) {
    world simple = live->place;
    simple.query = fp_default_query(simple.query.start.cell, simple.query.goal);
    simple.query.start = live->place.query.start;
    simple.query.arrive = live->place.query.arrive;
    const fp_reach_answer answer =
        fp_can_reach(preparation, simple.query.start, simple.query.goal, simple.query.arrive);
    double cost = 0;
    if (answer != FP_REACH_UNKNOWN) {
        assert_int_equal(answer == FP_REACH_YES, brute_solve(&simple, &cost) == FP_STATUS_FOUND);
    }
    counts->answers[answer]++;
}

/* Leaving out steps must not leave any pose dearer than it need be. */
static void check_closed_poses(const fp_search *search, const world *truth) {
    double *costs = brute_costs(truth);
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        const fp_node node = fp_search_node(search, brute_pose(truth, i));
        if (node.state == FP_NODE_CLOSED) {
            assert_close(node.g, costs[i]);
        }
    }
    free(costs);
}

static void check_query(const live_world *live, fp_search *search, const fp_preparation *whole,
                        const fp_preparation *sliced, tally *counts) {
    world truth = world_with_occupants(live);
    fp_query query = world_query(&live->place);
    solve(search, live->unit, &query);
    const uint64_t plain = fp_search_expanded(search);
    const double plain_cost = fp_search_cost(search);
    query.preparation = whole;
    solve(search, live->unit, &query);
    const uint64_t expanded = fp_search_expanded(search);
    const fp_status status = assert_cheapest(search, &truth);
    assert_close(fp_search_cost(search), plain_cost);
    if (status == FP_STATUS_FOUND) {
        assert_true(fp_search_node(search, query.start).h <= plain_cost * (1 + 1e-6));
        counts->plain += plain;
        counts->guided += expanded != plain;
        if (query.algorithm == FP_ALGORITHM_ASTAR && truth.def.turn_run == 0) {
            check_closed_poses(search, &truth);
        }
        counts->prepared += expanded;
    }
    counts->unsearched += status == FP_STATUS_NO_PATH && expanded == 0;
    counts->states[fp_preparation_status(whole)]++;
    query.preparation = sliced;
    assert_int_equal(solve(search, live->unit, &query), status);
    assert_int_equal(fp_search_expanded(search), expanded);
    fp_map_destroy(truth.map);
}

/* Random terrain changes at nearly every cell, so some maps get wide patches and long walls. */
static live_world roomy_world(uint64_t *seed, bool patches) {
    live_world live = random_live_world(seed, 26);
    while (fp_map_width(live.place.map) * fp_map_height(live.place.map) < 150) {
        live_world_destroy(&live);
        live = random_live_world(seed, 26);
    }
    if (patches) {
        const bool jumps = live.place.query.algorithm == FP_ALGORITHM_JPS;
        paint_boxes(live.place.map, seed, 12, (fp_cell){20, 20}, FP_FLOOR);
        paint_boxes(live.place.map, seed, jumps ? 0 : 2, (fp_cell){12, 12}, 'a');
        paint_boxes(live.place.map, seed, 3, (fp_cell){1, 14}, FP_WALL);
        paint_boxes(live.place.map, seed, 3, (fp_cell){14, 1}, FP_WALL);
    }
    return live;
}

static void prepared_searches_agree_with_the_brute_force(void **state) {
    (void)state;
    fp_search *search = new_search();
    tally counts = {0};
    uint64_t seed = 14;
    for (int round = 0; round < 300; round++) {
        live_world live = roomy_world(&seed, round % 5 > 1);
        fp_query *query = &live.place.query;
        const fp_preparation_def def = {round % 3 > 0 ? FP_MAX_LANDMARKS : random_below(&seed, 17),
                                        round % 7 > 0 ? query->start.heading : 0};
        fp_preparation *whole = prepared(live.unit, &def);
        fp_preparation *sliced = prepared_in_slices(live.unit, &def, &seed);
        for (int turn = 0; turn < 5; turn++) {
            shuffle_world(&live, &seed);
            const bool jumps = query->algorithm == FP_ALGORITHM_JPS;
            query->ties = round % 4 > 0 ? FP_TIES_NEWEST : (fp_ties)random_below(&seed, 4 - jumps);
            query->nearest = !jumps && random_below(&seed, 8) == 0;
            check_query(&live, search, whole, sliced, &counts);
            check_quick_answer(&live, whole, &counts);
            for (int edits = turn * random_below(&seed, 3); edits > 0; edits--) {
                random_edit(&live, &seed, round % 2 == 0);
            }
            if (turn == 3 && round % 3 == 0) {
                assert_int_equal(fp_preparation_restart(whole), FP_OK);
                assert_int_equal(fp_preparation_restart(sliced), FP_OK);
                assert_true(fp_preparation_advance(whole, FP_ALL_STEPS));
                assert_true(fp_preparation_advance(sliced, FP_ALL_STEPS));
            }
        }
        fp_preparation_destroy(whole);
        fp_preparation_destroy(sliced);
        live_world_destroy(&live);
    }
    assert_true(counts.prepared < counts.plain * 3 / 4);
    assert_true(counts.unsearched > 20 && counts.guided > 250);
    for (int i = 0; i < 3; i++) {
        assert_true(counts.answers[i] > 100 && counts.states[FP_PREPARATION_CURRENT + i] > 50);
    }
    fp_search_destroy(search);
}

/* Large, open maps have long diagonals and direct ways, which small ones never do. */
static void jumps_agree_with_astar_on_open_maps(void **state) {
    (void)state;
    const int32_t side = 260;
    fp_search *search = new_search();
    uint64_t seed = 3;
    for (int round = 0; round < 24; round++) {
        fp_map *map = blank_map(FP_GRID_SQUARE, side, side + round % 3 * 70);
        paint_boxes(map, &seed, round * round, (fp_cell){1 + round % 3 * 6, 1 + round % 4 * 4},
                    FP_WALL);
        fp_unit *unit = shaped_unit(map, round % 2 == 0 ? "1x1" : "disc2");
        fp_preparation *preparation = prepared(unit, NULL);
        for (int turn = 0; turn < 25; turn++) {
            const int32_t start = random_below(&seed, side * side);
            const int32_t goal = random_below(&seed, side * side);
            fp_query query = fp_default_query((fp_cell){start % side, start / side},
                                              (fp_cell){goal % side, goal / side});
            query.range = turn % 3;
            const fp_status status = solve(search, unit, &query);
            const double cost = fp_search_cost(search);
            query.algorithm = FP_ALGORITHM_JPS;
            for (int guided = 0; guided < 2; guided++) {
                query.preparation = guided ? preparation : NULL;
                assert_int_equal(solve(search, unit, &query), status);
                assert_close(fp_search_cost(search), cost);
                static fp_pose path[LONGEST_PATH];
                const size_t length = fp_search_path(search, path, LONGEST_PATH);
                assert_int_equal(fp_path_check(unit, path, length, NULL), length);
            }
        }
        fp_preparation_destroy(preparation);
        fp_unit_destroy(unit);
        fp_map_destroy(map);
    }
    fp_search_destroy(search);
}

/* Returns the successors of all of a jump point search's steps, the same walls lying in the corner
 * of a map of this width. */
static size_t jump_in_corner(fp_search *search, int32_t width, int round, uint64_t *expanded) {
    static const double diagonals[] = {1, 1.4, 2};
    const int32_t side = 24;
    uint64_t seed = (uint64_t)round;
    fp_map *map = blank_map(FP_GRID_SQUARE, width, side);
    fp_map_fill(map, (fp_cell){side, 0}, width - side, side, FP_WALL);
    fp_cell cells[14];
    for (size_t i = 0; i < COUNT(cells); i++) {
        const int32_t place = random_below(&seed, side * side);
        cells[i] = (fp_cell){place % side, place / side};
        fp_map_set(map, cells[i], i < 2 ? FP_FLOOR : FP_WALL);
    }
    fp_unit_def def = fp_default_unit_def();
    def.rules.diagonal = diagonals[round % 3];
    fp_unit *unit = unit_on(map, &def);
    fp_query query = fp_default_query(cells[0], cells[1]);
    query.algorithm = FP_ALGORITHM_JPS;
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    size_t successors = 0;
    while (fp_search_advance(search, 1) == FP_STATUS_SEARCHING) {
        successors += fp_search_last_step(search).successor_count;
    }
    *expanded = fp_search_expanded(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    return successors;
}

static void a_large_map_scans_less_for_the_same_expansions(void **state) {
    (void)state;
    fp_search *search = new_search();
    size_t small = 0;
    size_t large = 0;
    for (int round = 0; round < 600; round++) {
        uint64_t expanded[2];
        small += jump_in_corner(search, 30, round, &expanded[0]);
        large += jump_in_corner(search, 300, round, &expanded[1]);
        assert_int_equal(expanded[1], expanded[0]);
    }
    assert_true(large < small * 9 / 10);
    fp_search_destroy(search);
}

/* They use the regions, and some of them the landmarks too. */
static void every_algorithm_keeps_its_status(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 5;
    for (int round = 0; round < 300; round++) {
        live_world live = roomy_world(&seed, true);
        shuffle_world(&live, &seed);
        fp_query query = world_query(&live.place);
        query.algorithm = (fp_algorithm)(round % FP_ALGORITHM_JPS);
        query.heuristic = round % 5 == 0 ? FP_HEURISTIC_MANHATTAN : FP_HEURISTIC_EXACT;
        query.weight = round % 7 == 0 ? 2 : 1;
        query.max_cost = round % 3 == 0 ? 15 * live.place.def.rules.straight : 0;
        const fp_status status = solve(search, live.unit, &query);
        const double cost = fp_search_cost(search);
        fp_preparation *preparation =
            prepared(live.unit, &(fp_preparation_def){FP_MAX_LANDMARKS, query.start.heading});
        query.preparation = preparation;
        assert_int_equal(solve(search, live.unit, &query), status);
        assert_close(fp_search_cost(search), cost);
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    fp_search_destroy(search);
}

/* Distances along this corridor pass what a row can hold. */
static void distances_too_long_to_hold_stay_lower_bounds(void **state) {
    (void)state;
    const int32_t length = 400;
    fp_map *map = blank_map(FP_GRID_SQUARE, length, 1);
    for (int32_t x = 1; x < length; x++) {
        fp_map_set(map, (fp_cell){x, 0}, 'd');
    }
    fp_unit_def def = fp_default_unit_def();
    def.costs[FP_FLOOR] = FP_MIN_COST;
    def.costs['d'] = FP_MAX_COST;
    def.facing = (fp_facing){.enabled = true, .reverse = 1};
    fp_unit *unit = unit_on(map, &def);
    fp_preparation *preparation = prepared(unit, NULL);
    fp_search *search = new_search();
    for (int32_t x = 1; x < length; x += 7) {
        fp_query query = fp_default_query((fp_cell){x, 0}, (fp_cell){length - x, 0});
        query.preparation = preparation;
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        assert_close(fp_search_cost(search), FP_MAX_COST * abs(length - 2 * x));
        assert_int_not_equal(fp_can_reach(preparation, query.start, query.goal, query.arrive),
                             FP_REACH_NO);
    }
    fp_search_destroy(search);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prepared_searches_agree_with_the_brute_force),
        cmocka_unit_test(jumps_agree_with_astar_on_open_maps),
        cmocka_unit_test(a_large_map_scans_less_for_the_same_expansions),
        cmocka_unit_test(every_algorithm_keeps_its_status),
        cmocka_unit_test(distances_too_long_to_hold_stay_lower_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
