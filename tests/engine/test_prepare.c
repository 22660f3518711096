/* A preparation changes how many poses are expanded, and never the status or the cost. Also its
 * states after edits, its limits and its refusals. */
#include "checks.h"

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

typedef struct prepared_counts {
    uint64_t plain, prepared;
    int answers[3], guided, unsearched, states[FP_PREPARATION_OUT_OF_MEMORY + 1];
} prepared_counts;

static void check_quick_answer(const live_world *live, const fp_preparation *preparation,
                               prepared_counts *counts) {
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

static void check_query(const live_world *live, fp_search *search, const fp_preparation *whole,
                        const fp_preparation *sliced, prepared_counts *counts) {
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
            assert_closed_at_cheapest(search, &truth);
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
    prepared_counts counts = {0};
    uint64_t seed = 14;
    for (int round = 0; round < scaled(300); round++) {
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
    assert_true(counts.unsearched > scaled(20) && counts.guided > scaled(250));
    for (int i = 0; i < 3; i++) {
        assert_true(counts.answers[i] > scaled(100) &&
                    counts.states[FP_PREPARATION_CURRENT + i] > scaled(50));
    }
    fp_search_destroy(search);
}

/* They use the regions, and some of them the landmarks too. */
static void every_algorithm_keeps_its_status(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 5;
    for (int round = 0; round < scaled(300); round++) {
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

enum { WIDTH = 80, HEIGHT = 60, CORRIDOR = 20 };

/* For edits that make one part of a preparation untrue, on the very path that a query takes. */
typedef struct scene {
    fp_map *map;
    fp_unit *unit;
    fp_preparation *preparation;
    fp_search *search;
    fp_query query;
} scene;

/* A corridor along the top leads to a hall, which the path crosses diagonally. A band of this kind
 * lies across most of the hall. */
static scene hall_with(uint8_t band) {
    scene made = {.map = blank_map(FP_GRID_SQUARE, WIDTH, HEIGHT),
                  .search = new_search(),
                  .query = fp_default_query((fp_cell){0, 0}, (fp_cell){70, 50})};
    fp_map_fill(made.map, (fp_cell){0, 1}, CORRIDOR, HEIGHT - 1, FP_WALL);
    fp_map_fill(made.map, (fp_cell){CORRIDOR, 25}, WIDTH - CORRIDOR - 1, 1, band);
    fp_unit_def def = fp_default_unit_def();
    def.costs['m'] = 100;
    def.costs['p'] = 3.14159265358979;
    made.unit = unit_on(made.map, &def);
    made.preparation = prepared(made.unit, NULL);
    made.query.preparation = made.preparation;
    return made;
}

/* Ends the search, compares it with an unprepared one, and destroys the scene. */
static void assert_ends_cheapest(scene *made) {
    assert_int_equal(fp_search_advance(made->search, FP_ALL_STEPS), FP_STATUS_FOUND);
    const double cost = fp_search_cost(made->search);
    const double estimate = fp_search_node(made->search, made->query.start).h;
    const fp_query plain = fp_default_query(made->query.start.cell, made->query.goal);
    assert_int_equal(solve(made->search, made->unit, &plain), FP_STATUS_FOUND);
    assert_close(cost, fp_search_cost(made->search));
    assert_true(estimate <= cost * (1 + 1e-6));
    fp_search_destroy(made->search);
    fp_preparation_destroy(made->preparation);
    fp_unit_destroy(made->unit);
    fp_map_destroy(made->map);
}

static void a_jump_does_not_skip_a_new_wall(void **state) {
    (void)state;
    for (int under_way = 0; under_way < 2; under_way++) {
        scene made = hall_with(FP_FLOOR);
        made.query.algorithm = FP_ALGORITHM_JPS;
        made.query.survives_edits = under_way;
        made.query.goal.x = 65; /* so that there is no direct way */
        assert_int_equal(fp_search_begin(made.search, made.unit, &made.query), FP_OK);
        assert_int_equal(fp_search_advance(made.search, 1), FP_STATUS_SEARCHING);
        fp_map_set(made.map, (fp_cell){45, 25}, FP_WALL);
        if (!under_way) {
            assert_int_equal(fp_search_begin(made.search, made.unit, &made.query), FP_OK);
        }
        assert_ends_cheapest(&made);
    }
}

static void a_ford_through_the_mud_is_found(void **state) {
    (void)state;
    scene made = hall_with('m');
    fp_map_set(made.map, (fp_cell){45, 25}, FP_FLOOR);
    assert_int_equal(fp_search_begin(made.search, made.unit, &made.query), FP_OK);
    assert_ends_cheapest(&made);
}

/* The first cell of a new cost gives the search's prices another tick than the landmarks have. */
static void a_new_cost_leaves_the_estimate_a_lower_bound(void **state) {
    (void)state;
    scene made = hall_with(FP_WALL);
    fp_map_set(made.map, (fp_cell){CORRIDOR, HEIGHT - 1}, 'p');
    assert_int_equal(fp_search_begin(made.search, made.unit, &made.query), FP_OK);
    assert_true(fp_search_node(made.search, made.query.start).h > 115);
    assert_ends_cheapest(&made);
}

static void a_gate_changes_the_state_and_changes_it_back(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 41, 20);
    for (int32_t y = 1; y < 20; y++) {
        fp_map_set(map, (fp_cell){20, y}, FP_WALL);
    }
    fp_unit_def def = fp_default_unit_def();
    def.costs['m'] = 1.5;
    fp_unit *unit = unit_on(map, &def);
    fp_preparation *preparation = prepared(unit, NULL);
    fp_search *search = new_search();
    const fp_cell gate = {20, 0};
    fp_query query = fp_default_query((fp_cell){15, 19}, (fp_cell){25, 19});
    solve(search, unit, &query);
    const uint64_t plain = fp_search_expanded(search);
    query.preparation = preparation;
    assert_int_equal(fp_can_reach(preparation, query.start, query.goal, query.arrive),
                     FP_REACH_YES);

    fp_map_set(map, gate, 'm');
    assert_int_equal(fp_preparation_status(preparation), FP_PREPARATION_LOOSE);
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_true(fp_search_expanded(search) < plain / 2);
    fp_map_set(map, gate, FP_FLOOR);
    assert_int_equal(fp_preparation_status(preparation), FP_PREPARATION_CURRENT);

    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    assert_int_equal(fp_preparation_restart(preparation), FP_OK);
    assert_int_equal(fp_search_advance(search, 1), FP_STATUS_MAP_CHANGED);
    assert_int_equal(fp_search_node(search, query.start).state, FP_NODE_OPEN);

    fp_map_set(map, gate, FP_WALL);
    assert_int_equal(fp_preparation_restart(preparation), FP_OK);
    assert_true(fp_preparation_advance(preparation, FP_ALL_STEPS));
    assert_int_equal(solve(search, unit, &query), FP_STATUS_NO_PATH);
    assert_int_equal(fp_search_expanded(search), 0);
    assert_int_equal(fp_can_reach(preparation, query.start, query.goal, query.arrive), FP_REACH_NO);
    assert_int_equal(fp_preparation_region(preparation, query.start), 1);
    assert_int_equal(fp_preparation_region(preparation, (fp_pose){query.goal, 0}), 2);
    assert_int_equal(fp_preparation_region(preparation, (fp_pose){gate, 0}), 0);

    fp_pose landmarks[2 * FP_MAX_LANDMARKS];
    const size_t count = fp_preparation_landmarks(preparation, landmarks, COUNT(landmarks));
    assert_in_range(count, FP_MAX_LANDMARKS, COUNT(landmarks));
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(fp_preparation_region(preparation, landmarks[i]), 1 + 2 * i / count);
    }

    fp_map_set(map, gate, FP_FLOOR);
    assert_int_equal(fp_preparation_status(preparation), FP_PREPARATION_STALE);
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_int_equal(fp_search_expanded(search), plain);
    fp_search_destroy(search);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void it_keeps_to_its_memory_and_refuses_bad_input(void **state) {
    (void)state;
    const int32_t side = 200;
    fp_map *map = blank_map(FP_GRID_SQUARE, side, side);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_unit *other = shaped_unit(map, "2x2");
    fp_preparation *preparation = NULL;
    assert_int_equal(fp_prepare(unit, &(fp_preparation_def){17, 0}, &preparation), FP_ERROR_OPTION);
    assert_int_equal(fp_prepare(unit, &(fp_preparation_def){1, 4}, &preparation), FP_ERROR_HEADING);
    preparation = prepared(unit, NULL);
    assert_in_range(fp_preparation_bytes(preparation), 56 * side * side, 64 * side * side);
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){1, 1}, (fp_cell){5, 5});
    query.preparation = preparation;
    assert_int_equal(fp_search_begin(search, other, &query), FP_ERROR_OPTION);
    assert_int_equal(fp_can_reach(preparation, query.start, (fp_cell){-1, 0}, query.arrive),
                     FP_REACH_NO);
    assert_int_equal(fp_preparation_region(preparation, (fp_pose){{0, side}, 9}), 0);
    fp_search_destroy(search);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_unit_destroy(other);
    fp_map_destroy(map);
}

static void regions_outlast_a_change_of_cost(void **state) {
    (void)state;
    const char *const rows[] = {"..m#..", "...#.."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_unit_def def = fp_default_unit_def();
    def.costs['m'] = 3;
    fp_unit *unit = unit_on(map, &def);
    fp_preparation *preparation = prepared(unit, NULL);
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){5, 0});
    query.preparation = preparation;
    const fp_cell near = {2, 1};
    const struct {
        fp_cell cell;
        uint8_t kind;
        fp_reach_answer near, far;
    } edits[] = {{{1, 0}, 'm', FP_REACH_YES, FP_REACH_NO},
                 {{2, 0}, FP_FLOOR, FP_REACH_YES, FP_REACH_NO},
                 {{1, 0}, FP_WALL, FP_REACH_UNKNOWN, FP_REACH_NO},
                 {{1, 0}, 'm', FP_REACH_YES, FP_REACH_NO},
                 {{3, 0}, 'm', FP_REACH_UNKNOWN, FP_REACH_UNKNOWN},
                 {{3, 0}, FP_WALL, FP_REACH_YES, FP_REACH_NO}};
    for (size_t i = 0; i < COUNT(edits); i++) {
        fp_map_set(map, edits[i].cell, edits[i].kind);
        assert_int_equal(fp_can_reach(preparation, query.start, near, query.arrive), edits[i].near);
        assert_int_equal(fp_can_reach(preparation, query.start, query.goal, query.arrive),
                         edits[i].far);
        solve(search, unit, &query);
        assert_int_equal(fp_search_expanded(search) == 0, edits[i].far == FP_REACH_NO);
    }
    fp_search_destroy(search);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

enum { SIDE = 96, QUERIES = 40 };

/* What a prepared search expands and opens. A fault in the landmarks, the pruning or the ties often
 * leaves the cost right and only wastes time, so the counts are pinned. They are the same on every
 * machine, with vectors or without. Change them only for ones that bench_prepared finds quicker. */
typedef struct unit_kind {
    const char *shape;
    uint64_t expanded, successors;
    double diagonal; /* 0 for the default */
    fp_facing facing;
    fp_grid grid;
    fp_algorithm algorithm;
    bool four_moves, terrain, turns, link;
} unit_kind;

static const unit_kind kinds[] = {
    {"1x1", 4993, 7309, .grid = FP_GRID_SQUARE},
    {"1x1", 5316, 8005, .four_moves = true},
    {"1x1", 3850, 6376, .grid = FP_GRID_HEX_EVEN_Q},
    {"triangle", 6274, 12698, .grid = FP_GRID_HEX_ODD_R, .terrain = true},
    {"2x2", 7414, 15664, .terrain = true},
    {"3x1", 12859, 54857, .turns = true},
    {"2x1", 38560, 220670, .turns = true, .facing = {.enabled = true, .veer = 1.5, .reverse = 2}},
    {"5x1", 30397, 85663, .turns = true, .facing = {.enabled = true}},
    {"1x1", 3201, 23829, .diagonal = 1},
    {"1x1", 3041, 21897, .diagonal = 2},
    {"1x1", 7707, 10160, .link = true},
    {"1x1", 203, 1138, .algorithm = FP_ALGORITHM_JPS},
};

static fp_unit *unit_of_kind(fp_map *map, const unit_kind *kind) {
    const fp_link link = {.from = {1, 1}, .to = {SIDE - 2, SIDE - 2}, .cost = 3};
    fp_unit_def def = fp_default_unit_def();
    assert_int_equal(fp_shape_named(kind->grid, kind->shape, &def.shape), FP_OK);
    def.rules.moves = kind->four_moves ? 4 : 8;
    def.rules.diagonal = kind->diagonal > 0 ? kind->diagonal : def.rules.diagonal;
    def.costs['m'] = 3;
    def.turns = kind->turns;
    def.turn_cost = 2;
    def.facing = kind->facing;
    def.links = &link;
    def.link_count = kind->link;
    return unit_on(map, &def);
}

/* Steps through a search, and returns how many successors it lists. Each must be open or closed. */
static uint64_t count_successors(fp_search *search) {
    uint64_t count = 0;
    while (fp_search_advance(search, 1) == FP_STATUS_SEARCHING) {
        const fp_step step = fp_search_last_step(search);
        for (size_t i = 0; i < step.successor_count; i++) {
            assert_int_not_equal(fp_search_node(search, step.successors[i].pose).state,
                                 FP_NODE_UNSEEN);
        }
        count += step.successor_count;
    }
    return count;
}

static void check_short_buffer(const fp_search *search) {
    static fp_pose whole[SIDE * SIDE];
    static fp_pose part[SIDE * SIDE];
    const size_t length = fp_search_path(search, whole, COUNT(whole));
    part[length - 1].heading = -1;
    assert_int_equal(fp_search_path(search, part, length - 1), length);
    assert_memory_equal(part, whole, (length - 1) * sizeof *part);
    assert_int_equal(part[length - 1].heading, -1);
}

static void check_kind(fp_search *search, const unit_kind *kind) {
    uint64_t seed = 7;
    fp_map *map = blank_map(kind->grid, SIDE, SIDE);
    paint_boxes(map, &seed, kind->terrain ? 20 : 0, (fp_cell){20, 20}, 'm');
    paint_boxes(map, &seed, 12, (fp_cell){1, 50}, FP_WALL);
    paint_boxes(map, &seed, 12, (fp_cell){50, 1}, FP_WALL);
    paint_boxes(map, &seed, 60, (fp_cell){3, 3}, FP_WALL);
    fp_unit *unit = unit_of_kind(map, kind);
    fp_preparation *preparation = prepared(unit, NULL);
    uint64_t plain = 0;
    uint64_t expanded = 0;
    uint64_t successors = 0;
    for (int done = 0; done < QUERIES;) {
        const int32_t start = random_below(&seed, SIDE * SIDE);
        const int32_t goal = random_below(&seed, SIDE * SIDE);
        fp_query query = fp_default_query((fp_cell){start % SIDE, start / SIDE},
                                          (fp_cell){goal % SIDE, goal / SIDE});
        query.algorithm = kind->algorithm;
        if (solve(search, unit, &query) == FP_STATUS_FOUND) {
            plain += fp_search_expanded(search);
            const double cost = fp_search_cost(search);
            query.preparation = preparation;
            assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
            successors += count_successors(search);
            expanded += fp_search_expanded(search);
            assert_close(fp_search_cost(search), cost);
            check_short_buffer(search);
            done++;
        }
    }
    assert_true(expanded < plain / 2);
    assert_int_equal(expanded, kind->expanded);
    assert_int_equal(successors, kind->successors);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void every_kind_of_unit_gains(void **state) {
    (void)state;
    fp_search *search = new_search();
    for (size_t i = 0; i < COUNT(kinds); i++) {
        check_kind(search, &kinds[i]);
    }
    fp_search_destroy(search);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prepared_searches_agree_with_the_brute_force),
        cmocka_unit_test(every_algorithm_keeps_its_status),
        cmocka_unit_test(distances_too_long_to_hold_stay_lower_bounds),
        cmocka_unit_test(a_jump_does_not_skip_a_new_wall),
        cmocka_unit_test(a_ford_through_the_mud_is_found),
        cmocka_unit_test(a_new_cost_leaves_the_estimate_a_lower_bound),
        cmocka_unit_test(a_gate_changes_the_state_and_changes_it_back),
        cmocka_unit_test(it_keeps_to_its_memory_and_refuses_bad_input),
        cmocka_unit_test(regions_outlast_a_change_of_cost),
        cmocka_unit_test(every_kind_of_unit_gains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
