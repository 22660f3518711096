/* Jump point search on every grid, and the fastest search. */
#include "checks.h"

#include <footpath/algorithm.h>
#include <footpath/inspect.h>

/* Which of the three ways of scanning a unit has. */
static size_t scan_kind(const world *place) {
    return fp_map_grid(place->map) != FP_GRID_SQUARE ? 2 : place->def.rules.moves == 4;
}

/* Few walls, so that runs outgrow a fan, rays outgrow a word, and there may be a direct way. */
static live_world open_world(uint64_t *seed) {
    const int32_t features = random_below(seed, 1 << 6);
    world place = random_world(
        seed, (world_options){features & 1 ? 130 : 45, features & 1 ? 45 : 130, .jumpable = true,
                              .goals = (features & 6) == 0, .blocked = (features & 24) == 0});
    const int32_t width = fp_map_width(place.map);
    const int32_t height = fp_map_height(place.map);
    fp_map_fill(place.map, (fp_cell){0, 0}, width, height, FP_FLOOR);
    for (int left = random_below(seed, 2 + width * height / 200); left > 0; left--) {
        const fp_cell corner = {random_below(seed, width), random_below(seed, height)};
        const int32_t length = 1 + random_below(seed, 1 + random_below(seed, 40));
        const int32_t wide = left % 2 ? length : 1 + left % 3;
        const int32_t tall = left % 2 ? 1 + left % 3 : length;
        fp_map_fill(place.map, corner, wide < width - corner.x ? wide : width - corner.x,
                    tall < height - corner.y ? tall : height - corner.y, FP_WALL);
    }
    place.query.algorithm = FP_ALGORITHM_JPS;
    return live_world_of(&place, "1x1", random_below(seed, 3) > 0, seed);
}

typedef struct coverage {
    int found[3], no_path, picked[FP_ALGORITHM_COUNT];
    tally kinds;
} coverage;

/* Jump point search if the world is for that, and the fastest search; each plain and prepared. */
static void check_queries(const live_world *live, const fp_preparation *preparation,
                          fp_search *search, coverage *seen) {
    const world truth = world_with_occupants(live);
    double cost = 0;
    const fp_status status = brute_solve(&truth, &cost);
    const bool jumps = live->place.query.algorithm == FP_ALGORITHM_JPS;
    for (int setting = 0; setting < (jumps ? 4 : 2); setting++) {
        fp_query query = world_query(&live->place);
        query.preparation = setting % 2 ? preparation : NULL;
        if (setting < 2) {
            query.algorithm = FP_ALGORITHM_FASTEST;
            query.heuristic = FP_HEURISTIC_MANHATTAN;
            query.weight = -1;
        }
        assert_int_equal(solve(search, live->unit, &query), status);
        if (status == FP_STATUS_FOUND) {
            assert_close(fp_search_cost(search), cost);
            assert_legal_path(&truth, search);
        }
        seen->picked[fp_search_algorithm(search)] += setting == 0;
    }
    seen->found[scan_kind(&truth)] += jumps && status == FP_STATUS_FOUND;
    seen->no_path += status == FP_STATUS_NO_PATH;
    tally_add(&seen->kinds, live);
    fp_map_destroy(truth.map);
}

static coverage check_among_edits(live_world (*make)(uint64_t *), uint64_t seed, int worlds) {
    fp_search *search = new_search();
    coverage seen = {0};
    for (int i = 0; i < scaled(worlds); i++) {
        live_world live = make(&seed);
        fp_preparation_def def = fp_default_preparation_def();
        def.heading = live.place.query.start.heading;
        def.landmarks = 1 + random_below(&seed, FP_MAX_LANDMARKS); /* fewer leave room for jumps */
        fp_preparation *preparation = prepared(live.unit, &def);
        for (int round = 0; round < 6; round++) {
            shuffle_world(&live, &seed);
            check_queries(&live, preparation, search, &seen);
            for (int edits = random_below(&seed, 12) - 3; edits > 0; edits--) {
                random_edit(&live, &seed, random_below(&seed, 2));
            }
            /* Now and then the repair is left undone, or half done. */
            fp_preparation_update(preparation, round % 3 == 1 ? (uint64_t)random_below(&seed, 60)
                                                              : FP_ALL_STEPS);
        }
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    fp_search_destroy(search);
    return seen;
}

static void every_unit_gets_a_cheapest_path_among_edits(void **state) {
    (void)state;
    const coverage seen = check_among_edits(random_scene, 1, 700);
    assert_every_kind(&seen.kinds, 20);
    assert_true(seen.no_path > scaled(100));
}

static void jumps_are_cheapest_on_open_maps_among_edits(void **state) {
    (void)state;
    const coverage seen = check_among_edits(open_world, 2, 400);
    for (size_t kind = 0; kind < 3; kind++) {
        assert_true(seen.found[kind] > scaled(150));
    }
    assert_true(seen.picked[FP_ALGORITHM_JPS] > scaled(300));
    assert_true(seen.picked[FP_ALGORITHM_ASTAR] > scaled(300));
}

/* The successors of all of a search's steps, mixed into one number. Counts the other scans. */
static size_t count_empty_scans(fp_search *search, const fp_unit *unit, const fp_query *query) {
    size_t empty = 0;
    assert_int_equal(fp_search_begin(search, unit, query), FP_OK);
    while (fp_search_advance(search, 1) == FP_STATUS_SEARCHING) {
        fp_scan scans[1024];
        const size_t count =
            fp_search_scans(search, fp_search_last_step(search).pose, scans, COUNT(scans));
        for (size_t i = 0; i < count; i++) {
            empty += !scans[i].found;
        }
    }
    return empty;
}

/* A list in the table holds only the scans that found something, so a search that has the table
 * reports far fewer of the others. */
static void the_table_of_jumps_outlasts_edits(void **state) {
    (void)state;
    enum { SIDE = 120 };
    fp_search *search = new_search();
    uint64_t seed = 5;
    for (int i = 0; i < 6; i++) {
        fp_map *map = blank_map((fp_grid)(i % 5), SIDE, SIDE);
        for (int32_t x = 10; x < SIDE; x += 10) {
            fp_map_fill(map, (fp_cell){x, x % 20}, 2, SIDE - 10, FP_WALL);
        }
        fp_unit_def def = fp_default_unit_def();
        def.rules.moves = i == 5 ? 4 : 8;
        fp_unit *unit = unit_on(map, &def);
        fp_preparation *preparation = prepared(unit, &(fp_preparation_def){.landmarks = 4});
        fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){SIDE - 1, SIDE - 1});
        query.algorithm = FP_ALGORITHM_JPS;
        query.preparation = preparation;
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        const double fresh = fp_search_cost(search);
        for (int round = 0; round < 100; round++) {
            const fp_cell cell = {3 + 10 * random_below(&seed, 12), 3 + random_below(&seed, 110)};
            for (int opens = 0; opens < 2; opens++) {
                fp_map_set(map, cell, opens ? FP_FLOOR : FP_WALL);
                assert_true(fp_preparation_update(preparation, FP_ALL_STEPS));
            }
        }
        const size_t with_table = count_empty_scans(search, unit, &query);
        assert_close(fp_search_cost(search), fresh);
        query.survives_edits = true;
        assert_true(count_empty_scans(search, unit, &query) > 2 * with_table);
        fp_preparation_destroy(preparation);
        fp_unit_destroy(unit);
        fp_map_destroy(map);
    }
    fp_search_destroy(search);
}

/* Each room has one door, to the east or the south, so most ways are dead ends until walls open. */
static void a_dead_end_that_an_edit_opens_is_taken(void **state) {
    (void)state;
    enum { ROOM = 16, ROOMS = 9, SIDE = ROOM * ROOMS - 1 };
    fp_search *search = new_search();
    uint64_t seed = 6;
    for (int i = 0; i < 6; i++) {
        fp_map *map = blank_map((fp_grid)(i % 5), SIDE, SIDE);
        for (int32_t line = ROOM - 1; line < SIDE; line += ROOM) {
            fp_map_fill(map, (fp_cell){line, 0}, 1, SIDE, FP_WALL);
            fp_map_fill(map, (fp_cell){0, line}, SIDE, 1, FP_WALL);
        }
        for (int32_t room = 0; room < ROOMS * ROOMS - 1; room++) {
            const fp_cell at = {room % ROOMS, room / ROOMS};
            const bool east = at.y == ROOMS - 1 || (at.x < ROOMS - 1 && random_below(&seed, 2));
            fp_map_set(
                map,
                (fp_cell){at.x * ROOM + (east ? ROOM - 1 : 3), at.y * ROOM + (east ? 3 : ROOM - 1)},
                FP_FLOOR);
        }
        fp_unit_def def = fp_default_unit_def();
        def.rules.moves = i == 5 ? 4 : 8;
        fp_unit *unit = unit_on(map, &def);
        fp_preparation *preparation = prepared(unit, &(fp_preparation_def){.landmarks = 4});
        for (int round = 0; round < 200; round++) {
            int32_t picks[4];
            for (size_t k = 0; k < COUNT(picks); k++) {
                picks[k] = random_below(&seed, ROOMS - 1) * ROOM;
            }
            if (round % 10 == 0) {
                const int32_t south = round / 10 % 2;
                fp_map_set(
                    map,
                    (fp_cell){picks[0] + (south ? 9 : ROOM - 1), picks[3] + (south ? ROOM - 1 : 9)},
                    FP_FLOOR);
                assert_true(fp_preparation_update(preparation, FP_ALL_STEPS));
            }
            fp_query query =
                fp_default_query((fp_cell){picks[0], picks[1]}, (fp_cell){picks[2], picks[3]});
            assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
            const double cheapest = fp_search_cost(search);
            query.algorithm = FP_ALGORITHM_JPS;
            query.preparation = preparation;
            assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
            assert_close(fp_search_cost(search), cheapest);
        }
        fp_preparation_destroy(preparation);
        fp_unit_destroy(unit);
        fp_map_destroy(map);
    }
    fp_search_destroy(search);
}

static bool ends_a_scan(const fp_scan *scans, size_t count, fp_cell cell) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= scans[i].found && scans[i].to.x == cell.x && scans[i].to.y == cell.y;
    }
    return found;
}

/* It is a straight line of poses that fit. */
static void check_scan(const world *truth, fp_scan scan) {
    const fp_grid grid = fp_map_grid(truth->map);
    const fp_offset whole = fp_grid_between(grid, scan.from, scan.to);
    const int32_t length = fp_grid_ring(grid, whole);
    const fp_offset step = {(whole.a > 0) - (whole.a < 0), (whole.b > 0) - (whole.b < 0)};
    assert_true(length > 0 && whole.a == step.a * length && whole.b == step.b * length);
    for (int32_t i = 0; i <= length; i++) {
        const fp_offset part = {step.a * i, step.b * i};
        assert_true(brute_fits(
            truth, (fp_pose){fp_grid_add(grid, scan.from, part), truth->query.start.heading}));
    }
}

static void scans_lead_to_the_successors(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 3;
    size_t successors = 0;
    for (int i = 0; i < scaled(300); i++) {
        live_world live = open_world(&seed);
        shuffle_world(&live, &seed);
        const world truth = world_with_occupants(&live);
        fp_query query = world_query(&live.place);
        query.survives_edits = i % 3 == 1;
        fp_preparation *preparation = i % 3 == 2 ? prepared(live.unit, NULL) : NULL;
        query.preparation = preparation;
        assert_int_equal(fp_search_begin(search, live.unit, &query), FP_OK);
        while (fp_search_advance(search, 1) == FP_STATUS_SEARCHING) {
            static fp_scan scans[1024];
            const fp_step step = fp_search_last_step(search);
            const size_t count = fp_search_scans(search, step.pose, scans, COUNT(scans));
            assert_in_range(count, step.successor_count, COUNT(scans));
            assert_int_equal(fp_search_scans(search, step.pose, NULL, 0), count);
            size_t found = 0;
            for (size_t at = 0; at < count; at++) {
                check_scan(&truth, scans[at]);
                found += scans[at].found;
            }
            assert_int_equal(found, step.successor_count);
            for (size_t at = 0; at < step.successor_count; at++) {
                assert_true(ends_a_scan(scans, count, step.successors[at].pose.cell));
            }
            successors += found;
        }
        fp_preparation_destroy(preparation);
        fp_map_destroy(truth.map);
        live_world_destroy(&live);
    }
    assert_true(successors > (size_t)scaled(1000));
    fp_search_destroy(search);
}

/* On open ground the fastest search takes one jump, and with a buffer of any size writes the start
 * of the same path and nothing past it. */
static void a_direct_way_is_one_jump(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 4;
    for (int i = 0; i < 120; i++) {
        fp_map *map = blank_map((fp_grid)(i % 6 % 5), 60, 60);
        fp_unit_def def = fp_default_unit_def();
        def.rules.moves = i % 6 == 5 ? 4 : 8;
        fp_unit *unit = unit_on(map, &def);
        const fp_cell start = {10 + random_below(&seed, 9), 10 + random_below(&seed, 40)};
        const fp_cell goal = {35 + random_below(&seed, 9), 10 + random_below(&seed, 40)};
        fp_query query = i / 6 % 2 ? fp_default_query(start, goal) : fp_default_query(goal, start);
        query.algorithm = FP_ALGORITHM_FASTEST;
        query.range = i / 12 % 3;
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        assert_int_equal(fp_search_expanded(search), 2);
        fp_pose whole[80];
        const size_t length = fp_search_path(search, whole, COUNT(whole));
        assert_int_equal(fp_path_check(unit, whole, length, NULL), length);
        fp_pose part[81] = {0};
        const size_t room = (size_t)random_below(&seed, (int32_t)length + 1);
        assert_int_equal(fp_search_path(search, part, room), length);
        assert_memory_equal(part, whole, room * sizeof *part);
        assert_memory_equal(&part[room], &part[80], sizeof *part);
        fp_unit_destroy(unit);
        fp_map_destroy(map);
    }
    fp_search_destroy(search);
}

static void dot_with(fp_map *map, uint8_t kind) {
    for (int32_t i = 0; i < 400; i++) {
        fp_map_set(map, (fp_cell){4 + i % 20 * 7, 4 + i / 20 * 3}, kind);
    }
}

static void the_fastest_search_jumps_only_where_that_pays(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_HEX_ODD_Q, 150, 70);
    fp_unit *unit = shaped_unit(map, "1x1");
    const fp_query far = fp_default_query((fp_cell){1, 1}, (fp_cell){140, 66});
    const fp_query others[] = {{.start = far.start, .goal = {5, 5}},
                               {.start = far.start, .goal = far.goal, .range = 135},
                               {.start = far.start, .goal = far.goal, .max_cost = 20},
                               {.start = far.start, .goal = far.goal, .nearest = true},
                               {.start = far.start, .goal = {INT32_MIN, INT32_MAX}},
                               {.start = far.start, .goal_count = 3}};
    assert_int_equal(fp_fastest_algorithm(unit, &far), FP_ALGORITHM_JPS);
    for (size_t i = 0; i < COUNT(others); i++) {
        assert_int_equal(fp_fastest_algorithm(unit, &others[i]), FP_ALGORITHM_ASTAR);
    }
    for (int round = 0; round < 3; round++) {
        dot_with(map, FP_WALL);
        assert_int_equal(fp_fastest_algorithm(unit, &far), FP_ALGORITHM_ASTAR);
        dot_with(map, FP_FLOOR);
        assert_int_equal(fp_fastest_algorithm(unit, &far), FP_ALGORITHM_JPS);
    }
    /* Slanting walls, with few ends and many corners. */
    for (int i = 0; i < 2 * 150 * 70; i++) {
        const fp_cell cell = {i % 150, i / 150 % 70};
        fp_map_set(map, cell, i < 150 * 70 && (cell.x + cell.y) % 3 == 0 ? FP_WALL : FP_FLOOR);
        if (i == 150 * 70 - 1) {
            assert_int_equal(fp_fastest_algorithm(unit, &far), FP_ALGORITHM_ASTAR);
        }
    }
    /* As many cells of wall as the dots had, in one piece. */
    fp_map_fill(map, (fp_cell){50, 10}, 8, 50, FP_WALL);
    assert_int_equal(fp_fastest_algorithm(unit, &far), FP_ALGORITHM_JPS);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_unit_gets_a_cheapest_path_among_edits),
        cmocka_unit_test(jumps_are_cheapest_on_open_maps_among_edits),
        cmocka_unit_test(the_table_of_jumps_outlasts_edits),
        cmocka_unit_test(a_dead_end_that_an_edit_opens_is_taken),
        cmocka_unit_test(scans_lead_to_the_successors),
        cmocka_unit_test(a_direct_way_is_one_jump),
        cmocka_unit_test(the_fastest_search_jumps_only_where_that_pays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
