/* Jumping across terrain: the fastest search with a preparation, on maps of mixed costs. */
#include "checks.h"
#include "failing_alloc.h"

enum { WIDTH = 96, HEIGHT = 20 };

static void paint_patch(const world *place, uint64_t *seed, bool own_costs) {
    const fp_cell corner = {random_below(seed, WIDTH), random_below(seed, HEIGHT)};
    const fp_cell size = {4 + random_below(seed, 24), 3 + random_below(seed, 12)};
    const uint8_t kind = (uint8_t) ".abc"[random_below(seed, 4)];
    for (int32_t i = 0; i < size.x * size.y; i++) {
        const fp_cell cell = {corner.x + i % size.x, corner.y + i / size.x};
        if (own_costs) {
            fp_map_set_cost(place->map, cell, place->def.costs[kind]);
        } else {
            fp_map_set(place->map, cell, kind);
        }
    }
}

/* A long map in patches, with every rule for corners, and costs that tie or need wide records. */
static world patchy_world(uint64_t *seed, int round) {
    static const char *const shapes[] = {"1x1", "2x2", "1x1", "triangle", "1x1", "3x1", "disc1"};
    static const double diagonals[] = {1.4142135623730951, 1, 1.5, 2, 1.4};
    static const double costs[][3] = {{2, 3, 5}, {1.5, 1.25, 40}, {3.14159265, 1.1, 2.71828183}};
    world place = {.map = blank_map(FP_GRID_SQUARE, WIDTH, HEIGHT), .def = fp_default_unit_def()};
    world_set_shape(&place, shapes[round % 7]);
    place.def.rules.diagonal = diagonals[random_below(seed, 5)];
    place.def.rules.corners = (fp_corners)random_below(seed, 3);
    memcpy(&place.def.costs['a'], costs[round % 3], sizeof *costs);
    for (int i = 0; i < 12; i++) {
        paint_patch(&place, seed, round % 4 == 0);
    }
    paint_boxes(place.map, seed, 3, (fp_cell){1, 12}, FP_WALL);
    paint_boxes(place.map, seed, random_below(seed, 16), (fp_cell){2, 2}, FP_WALL);
    return place;
}

/* Steps through a search, and returns whether it jumped. A jump's cost is that of the way to it. */
static bool step_through(fp_search *search) {
    bool jumped = false;
    while (fp_search_advance(search, 1) == FP_STATUS_SEARCHING) {
        const fp_step step = fp_search_last_step(search);
        const double g = fp_search_node(search, step.pose).g;
        for (size_t i = 0; i < step.successor_count; i++) {
            const fp_successor *next = &step.successors[i];
            jumped |= next->move.kind == FP_MOVE_JUMP;
            assert_true(fp_search_node(search, next->pose).g <= (g + next->move.cost) * (1 + 1e-6));
        }
    }
    return jumped;
}

typedef struct coverage {
    int jumped, after_edits;
    uint64_t expanded[2]; /* by A*, and by jumps */
} coverage;

static void check_query(world *place, const fp_unit *unit, const fp_preparation *preparation,
                        fp_search *search, uint64_t *seed, coverage *seen) {
    const fp_cell ends[2] = {{random_below(seed, 20), random_below(seed, HEIGHT)},
                             {WIDTH - 1 - random_below(seed, 20), random_below(seed, HEIGHT)}};
    const int32_t first = random_below(seed, 2);
    place->query = fp_default_query(ends[first], ends[1 - first]);
    place->query.range = random_below(seed, 4) == 0 ? random_below(seed, 5) : 0;
    place->query.arrive = (fp_arrive)random_below(seed, 2);
    fp_query query = world_query(place);
    query.preparation = preparation;
    solve(search, unit, &query);
    const uint64_t by_astar = fp_search_expanded(search);

    query.algorithm = FP_ALGORITHM_FASTEST;
    solve(search, unit, &query);
    assert_cheapest(search, place);
    const uint64_t expanded = fp_search_expanded(search);
    const size_t closed = fp_search_closed(search, NULL, 0);
    assert_in_range(closed, expanded / 2, expanded);
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    if (step_through(search) && fp_search_algorithm(search) == FP_ALGORITHM_ASTAR) {
        seen->jumped++;
        seen->expanded[0] += by_astar;
        seen->expanded[1] += expanded;
    }
    assert_int_equal(fp_search_expanded(search), expanded);
    assert_int_equal(fp_search_closed(search, NULL, 0), closed);
}

static void jumps_agree_with_the_brute_force_among_edits(void **state) {
    (void)state;
    fp_search *search = new_search();
    coverage seen = {0};
    uint64_t seed = 25;
    for (int round = 0; round < scaled(60); round++) {
        world place = patchy_world(&seed, round);
        fp_unit *unit = world_unit(&place);
        fp_preparation *preparation = prepared(unit, &(fp_preparation_def){4, 0});
        for (int turn = 0; turn < 8; turn++) {
            const int before = seen.jumped;
            check_query(&place, unit, preparation, search, &seed, &seen);
            seen.after_edits += turn > 2 && seen.jumped > before;
            if (turn >= 2) {
                paint_boxes(place.map, &seed, 2, (fp_cell){2, 6},
                            (uint8_t) "#.ab"[random_below(&seed, 4)]);
                fp_preparation_update(
                    preparation, turn % 3 > 0 ? FP_ALL_STEPS : (uint64_t)random_below(&seed, 2000));
            }
        }
        fp_preparation_destroy(preparation);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(seen.jumped > scaled(90) && seen.after_edits > scaled(50));
    assert_true(seen.expanded[1] < seen.expanded[0] / 2);
    fp_search_destroy(search);
}

/* Mud lies across the way. A cell of the path is blocked, closed, repaired and opened again. */
static void what_the_patterns_do_not_know_of_turns_jumps_off(void **state) {
    (void)state;
    world place = {.map = blank_map(FP_GRID_SQUARE, WIDTH, HEIGHT),
                   .def = fp_default_unit_def(),
                   .query = fp_default_query((fp_cell){0, 0}, (fp_cell){WIDTH - 1, 0})};
    world_set_shape(&place, "1x1");
    place.def.costs['m'] = 4;
    fp_map_fill(place.map, (fp_cell){20, 0}, 50, HEIGHT, 'm');
    fp_unit *unit = world_unit(&place);
    fp_preparation *preparation = prepared(unit, NULL);
    fp_search *search = new_search();
    const fp_cell on_path = {40, 0};
    for (int change = 0; change < 5; change++) {
        place.blocked[0] = on_path;
        place.query.blocked_count = change == 1;
        fp_map_set(place.map, on_path, change == 2 || change == 3 ? FP_WALL : 'm');
        assert_true(change == 2 || fp_preparation_update(preparation, FP_ALL_STEPS));
        fp_query query = world_query(&place);
        query.preparation = preparation;
        query.algorithm = FP_ALGORITHM_FASTEST;
        assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
        assert_int_equal(step_through(search), change != 1 && change != 2);
        assert_int_equal(assert_cheapest(search, &place), FP_STATUS_FOUND);
    }
    fp_search_destroy(search);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_map_destroy(place.map);
}

static void noise_gets_no_patterns_and_keeps_its_memory_for_landmarks(void **state) {
    (void)state;
    const int32_t side = 150;
    fp_map *map = blank_map(FP_GRID_SQUARE, side, side);
    fp_unit_def def = fp_default_unit_def();
    def.costs['m'] = 3;
    fp_unit *unit = unit_on(map, &def);
    size_t bytes[2];
    uint64_t seed = 1;
    for (size_t noisy = 0; noisy < 2; noisy++) {
        paint_boxes(map, &seed, noisy ? side * side / 2 : 10,
                    noisy ? (fp_cell){1, 1} : (fp_cell){40, 40}, 'm');
        fp_preparation *preparation = prepared(unit, &(fp_preparation_def){2, 0});
        bytes[noisy] = fp_preparation_bytes(preparation);
        fp_preparation_destroy(preparation);
        preparation = prepared(unit, NULL);
        assert_true(fp_preparation_bytes(preparation) <= 64 * (size_t)(side * side));
        fp_preparation_destroy(preparation);
    }
    assert_true(bytes[1] + 2 * (size_t)(side * side) < bytes[0]);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* Each allocation of preparing and searching fails in turn. The costs need wide records. */
static void running_out_of_memory_is_reported(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, WIDTH, HEIGHT);
    fp_unit_def def = fp_default_unit_def();
    def.costs['m'] = 3.14159265;
    fp_map_fill(map, (fp_cell){20, 0}, 50, HEIGHT, 'm');
    fp_unit *unit = unit_on(map, &def);
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){WIDTH - 1, 0});
    bool failed = true;
    for (size_t index = 0; failed; index++) {
        fp_preparation *preparation = NULL;
        fp_path path = {0};
        fail_allocation(index);
        fp_error error = fp_prepare(unit, &(fp_preparation_def){2, 0}, &preparation);
        query.preparation = preparation;
        error = error != FP_OK ? error : fp_find_path(NULL, unit, &query, &path);
        failed = allocation_has_failed();
        fail_allocation(SIZE_MAX);
        assert_int_equal(error, failed ? FP_ERROR_MEMORY : FP_OK);
        if (!failed) {
            assert_close(path.cost, 45 + 50 * def.costs['m']);
        }
        fp_path_free(&path);
        fp_preparation_destroy(preparation);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_agree_with_the_brute_force_among_edits),
        cmocka_unit_test(what_the_patterns_do_not_know_of_turns_jumps_off),
        cmocka_unit_test(noise_gets_no_patterns_and_keeps_its_memory_for_landmarks),
        cmocka_unit_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
