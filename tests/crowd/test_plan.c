/* The planner on cases with known answers: hard groups, proofs, slices, reading, and memory. */
#include "failing_alloc.h"
#include "fixtures.h"

#include <stdlib.h>

enum { MOST_UNITS = 64, PLENTY = 200000000 };

/* A map with three units on it, and a plan. */
typedef struct scene {
    fp_map *map;
    fp_unit *sized[3]; /* 1x1, 2x2 and 3x3, with 4 moves */
    fp_plan *plan;
    const fp_unit *units[MOST_UNITS];
    fp_query queries[MOST_UNITS];
    size_t count;
} scene;

static const char *const bay[] = {"######...######", "######...######", "######...######",
                                  "...............", "...............", "..............."};

static const char *const corridor[] = {
    "..........####################..........", "..........########.....#######..........",
    "..........########.....#######..........", "..........########.....#######..........",
    "........................................", "........................................",
    "........................................", "..........####################..........",
    "..........####################..........", "..........####################.........."};

static fp_unit_def four_way(const char *shape) {
    fp_unit_def def = fp_default_unit_def();
    def.rules.moves = 4;
    assert_int_equal(fp_shape_named(FP_GRID_SQUARE, shape, &def.shape), FP_OK);
    return def;
}

static scene *scene_on(fp_map *map) {
    static const char *const shapes[] = {"1x1", "2x2", "3x3"};
    scene *made = calloc(1, sizeof *made);
    made->map = map;
    for (size_t i = 0; i < COUNT(shapes); i++) {
        const fp_unit_def def = four_way(shapes[i]);
        made->sized[i] = unit_on(map, &def);
    }
    return made;
}

/* The query may be changed until the plan is made. */
static fp_query *send(scene *place, size_t side, fp_cell start, fp_cell goal) {
    place->units[place->count] = place->sized[side - 1];
    fp_query *query = &place->queries[place->count++];
    *query = fp_default_query(start, goal);
    query->arrive = FP_ARRIVE_ANCHOR;
    return query;
}

static fp_error make_plan(scene *place, uint64_t seed) {
    fp_plan_destroy(place->plan);
    place->plan = NULL;
    fp_error error = fp_plan_create(place->map, seed, &place->plan);
    for (size_t i = 0; i < place->count && error == FP_OK; i++) {
        error = fp_plan_add(place->plan, place->units[i], &place->queries[i]);
    }
    return error;
}

static fp_plan_state first_answer(scene *place, uint64_t seed) {
    assert_int_equal(make_plan(place, seed), FP_OK);
    return fp_plan_find(place->plan, PLENTY);
}

/* A plan may outlive its map and units. */
static void end_scene(scene *place) {
    for (size_t i = 0; i < COUNT(place->sized); i++) {
        fp_unit_destroy(place->sized[i]);
    }
    fp_map_destroy(place->map);
    fp_plan_destroy(place->plan);
    free(place);
}

/* test_plan_properties holds fp_moves_collide to the judge. */
static void expect_valid(const scene *place) {
    const fp_plan *plan = place->plan;
    const fp_plan_summary summary = fp_plan_summarize(plan);
    assert_true(summary.improvements > 0);
    fp_search *search = new_search();
    double cost = 0;
    for (size_t i = 0; i < place->count; i++) {
        for (size_t tick = 1; tick <= summary.ticks; tick++) {
            const fp_move made = fp_plan_move(plan, i, tick);
            const fp_pose ends[] = {fp_plan_pose(plan, i, tick - 1), made.to};
            assert_int_equal(fp_path_check(place->units[i], ends, 2, NULL), 2);
            cost += made.cost;
            for (size_t j = 0; j < i; j++) {
                const fp_move other = fp_plan_move(plan, j, tick);
                assert_false(fp_moves_collide(place->units[i], ends[0], &made, place->units[j],
                                              fp_plan_pose(plan, j, tick - 1), &other, NULL));
            }
        }
        fp_query from_end = place->queries[i];
        from_end.start = fp_plan_pose(plan, i, SIZE_MAX);
        assert_int_equal(solve(search, place->units[i], &from_end), FP_STATUS_FOUND);
        assert_true(fp_search_cost(search) == 0);
    }
    assert_float_equal(cost, summary.cost, 1e-3);
    fp_search_destroy(search);
}

/* Exactly the last `stuck` units are to blame. */
static void expect_impossible(scene *place, fp_plan_cause cause, size_t stuck) {
    assert_int_equal(first_answer(place, 1), FP_PLAN_IMPOSSIBLE);
    assert_int_equal(fp_plan_summarize(place->plan).cause, cause);
    for (size_t i = 0; i < place->count; i++) {
        assert_int_equal(fp_plan_unit_at(place->plan, i).stuck, i >= place->count - stuck);
    }
}

static scene *two_trucks(void) {
    scene *place = scene_on(drawn_map(bay, COUNT(bay)));
    send(place, 3, (fp_cell){1, 4}, (fp_cell){13, 4});
    send(place, 3, (fp_cell){13, 4}, (fp_cell){1, 4});
    return place;
}

/* Units of three sizes swap ends. */
static scene *swapping_ends(int32_t pairs) {
    scene *place = scene_on(drawn_map(corridor, COUNT(corridor)));
    for (int32_t i = 0; i < pairs; i++) {
        const fp_cell left = {1 + i / 3 * 3, 1 + i % 3 * 3};
        const fp_cell right = {left.x + 30, left.y};
        send(place, 1 + (size_t)i % 3, left, right);
        send(place, 1 + (size_t)(i + i / 3) % 3, right, left);
    }
    return place;
}

static void two_trucks_pass_at_a_bay_in_the_cheapest_way(void **state) {
    (void)state;
    scene *place = two_trucks();
    assert_int_equal(make_plan(place, 0), FP_OK);
    assert_int_equal(fp_plan_advance(place->plan, PLENTY), FP_PLAN_OPTIMAL);
    expect_valid(place);
    const fp_plan_summary summary = fp_plan_summarize(place->plan);
    assert_true(summary.cost == 39 && summary.lower_bound == 24 && summary.steps < PLENTY / 10);
    end_scene(place);
}

static void a_mixed_crowd_gets_through_a_corridor_and_improves(void **state) {
    (void)state;
    scene *place = swapping_ends(9);
    for (uint64_t seed = 0; seed < (uint64_t)scaled(10); seed++) {
        assert_int_equal(first_answer(place, seed), FP_PLAN_FOUND);
        expect_valid(place);
    }
    const fp_plan_summary first = fp_plan_summarize(place->plan);
    fp_plan_advance(place->plan, 20000000);
    expect_valid(place);
    const fp_plan_summary later = fp_plan_summarize(place->plan);
    assert_true(later.improvements > 1 && later.cost < first.cost);
    assert_true(later.cost < 2.5 * later.lower_bound);
    end_scene(place);
}

/* The map is too large for every unit to begin with a whole field. */
static void units_cross_a_large_map_and_keep_off_their_blocked_cells(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 200, 200);
    for (int32_t y = 0; y < 200; y++) {
        fp_map_set(map, (fp_cell){100, y}, y % 100 < 3 ? FP_FLOOR : FP_WALL);
    }
    scene *place = scene_on(map);
    const fp_cell near_gate = {100, 101};
    for (int32_t i = 0; i < 12; i++) {
        const fp_cell left = {20, 80 + 4 * i};
        const fp_cell right = {180, 80 + 4 * i};
        send(place, 1 + (size_t)i % 3, i % 2 ? left : right, i % 2 ? right : left);
    }
    place->queries[2].blocked = &near_gate;
    place->queries[2].blocked_count = 1;
    assert_int_equal(first_answer(place, 0), FP_PLAN_FOUND);
    expect_valid(place);
    assert_true(fp_plan_unit_at(place->plan, 2).lone_cost == 160 + 2 * 87);
    fp_plan_advance(place->plan, 10000000);
    expect_valid(place);
    const fp_plan_summary summary = fp_plan_summarize(place->plan);
    assert_true(summary.cost < 1.1 * summary.lower_bound);
    assert_true(fp_plan_unit_at(place->plan, 2).cost >= 160 + 2 * 87);
    end_scene(place);
}

static void a_squad_fills_a_shared_goal_and_one_more_is_too_many(void **state) {
    (void)state;
    scene *place = scene_on(blank_map(FP_GRID_SQUARE, 30, 30));
    send(place, 2, (fp_cell){0, 20}, (fp_cell){28, 28});
    /* With 4 moves, 25 cells are within 3. */
    for (int32_t i = 0; i < 25; i++) {
        send(place, 1, (fp_cell){i % 5, i / 5}, (fp_cell){20, 20})->range = 3;
    }
    assert_int_equal(first_answer(place, 0), FP_PLAN_FOUND);
    expect_valid(place);
    send(place, 1, (fp_cell){9, 9}, (fp_cell){20, 20})->range = 3;
    expect_impossible(place, FP_PLAN_GOALS_OVERLAP, 26);
    end_scene(place);
}

static void a_long_corridor_among_other_units_is_a_proved_deadlock(void **state) {
    (void)state;
    enum { LENGTH = 4000 };
    fp_map *map = blank_map(FP_GRID_SQUARE, LENGTH, 40);
    for (int32_t x = 0; x < LENGTH; x++) {
        fp_map_set(map, (fp_cell){x, 1}, FP_WALL);
    }
    scene *place = scene_on(map);
    for (int32_t i = 0; i < 20; i++) {
        send(place, 1 + (size_t)i % 3, (fp_cell){2 + 4 * i, 5}, (fp_cell){90 - 4 * i, 30});
    }
    send(place, 1, (fp_cell){0, 0}, (fp_cell){LENGTH - 1, 0});
    send(place, 1, (fp_cell){LENGTH - 1, 0}, (fp_cell){0, 0});
    expect_impossible(place, FP_PLAN_DEADLOCK, 2);
    assert_true(fp_plan_summarize(place->plan).steps < FP_PLAN_STEPS_PER_SECOND / 4);
    const fp_cell first = fp_plan_unit_at(place->plan, 20).place;
    const fp_cell second = fp_plan_unit_at(place->plan, 21).place;
    assert_true(first.y == 0 && second.y == 0 && abs(second.x - first.x) <= 1);

    /* A caller that stops sooner learns the same, unproved. */
    assert_int_equal(make_plan(place, 1), FP_OK);
    while (fp_plan_summarize(place->plan).cause == FP_PLAN_NO_CAUSE) {
        assert_int_equal(fp_plan_advance(place->plan, 1000), FP_PLAN_SEARCHING);
    }
    assert_int_equal(fp_plan_summarize(place->plan).cause, FP_PLAN_JAMMED);
    assert_true(fp_plan_unit_at(place->plan, 20).stuck || fp_plan_unit_at(place->plan, 21).stuck);
    assert_false(fp_plan_unit_at(place->plan, 0).stuck);
    end_scene(place);
}

static void a_corridor_with_a_bend_is_proved_and_one_with_a_niche_is_solved(void **state) {
    (void)state;
    static const char *const bend[] = {"........", "#######.", "........"};
    scene *place = scene_on(drawn_map(bend, COUNT(bend)));
    send(place, 1, (fp_cell){0, 0}, (fp_cell){0, 2});
    send(place, 1, (fp_cell){0, 2}, (fp_cell){0, 0});
    expect_impossible(place, FP_PLAN_DEADLOCK, 2);
    end_scene(place);

    /* The only place to pass is far behind one of them. */
    place = scene_on(blank_map(FP_GRID_SQUARE, 150, 2));
    for (int32_t x = 0; x < 150; x++) {
        fp_map_set(place->map, (fp_cell){x, 1}, x == 1 ? FP_FLOOR : FP_WALL);
    }
    send(place, 1, (fp_cell){140, 0}, (fp_cell){149, 0});
    send(place, 1, (fp_cell){149, 0}, (fp_cell){140, 0});
    assert_in_range(first_answer(place, 0), FP_PLAN_FOUND, FP_PLAN_OPTIMAL);
    expect_valid(place);
    end_scene(place);
}

static void each_plain_cause_is_named(void **state) {
    (void)state;
    static const char *const rooms[] = {".......#..", ".......#..", ".......#..", ".......#.."};
    const struct {
        size_t side;
        fp_cell start, goal;
        fp_plan_cause cause;
        size_t stuck;
        fp_cell place;
    } cases[] = {{2, {6, 0}, {0, 0}, FP_PLAN_START_BLOCKED, 1, {6, 0}},
                 {2, {0, 2}, {6, 0}, FP_PLAN_GOAL_BLOCKED, 1, {6, 0}},
                 {1, {0, 2}, {9, 0}, FP_PLAN_NO_PATH, 1, {0, 2}},
                 {2, {1, 1}, {0, 0}, FP_PLAN_STARTS_OVERLAP, 2, {1, 1}},
                 {1, {0, 3}, {5, 2}, FP_PLAN_GOALS_OVERLAP, 2, {5, 2}}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        scene *place = scene_on(drawn_map(rooms, COUNT(rooms)));
        send(place, 2, (fp_cell){0, 0}, (fp_cell){4, 1});
        send(place, cases[i].side, cases[i].start, cases[i].goal);
        expect_impossible(place, cases[i].cause, cases[i].stuck);
        assert_memory_equal(&cases[i].place, &(fp_cell[]){fp_plan_unit_at(place->plan, 1).place},
                            sizeof(fp_cell));
        end_scene(place);
    }

    /* There are cells enough round the goal for both, but each must cover it. */
    scene *place = scene_on(blank_map(FP_GRID_SQUARE, 40, 40));
    send(place, 2, (fp_cell){0, 0}, (fp_cell){20, 20})->arrive = FP_ARRIVE_COVER;
    send(place, 2, (fp_cell){9, 0}, (fp_cell){20, 20})->arrive = FP_ARRIVE_COVER;
    expect_impossible(place, FP_PLAN_GOALS_OVERLAP, 2);
    end_scene(place);
}

static void slices_are_short_and_do_not_change_the_plan(void **state) {
    (void)state;
    enum { STEPS = 5000000 };
    scene *place = swapping_ends(6);
    assert_int_equal(make_plan(place, 7), FP_OK);
    fp_plan *whole = place->plan;
    place->plan = NULL;
    fp_plan_advance(whole, STEPS);
    assert_int_equal(make_plan(place, 7), FP_OK);
    uint64_t seed = 1;
    for (uint64_t given = 0, steps; given < STEPS; given += steps) {
        steps = (uint64_t)random_below(&seed, 3000);
        steps = steps < STEPS - given ? steps : STEPS - given;
        fp_plan_advance(place->plan, steps);
        assert_true(fp_plan_summarize(place->plan).steps < given + steps + 100000);
    }
    const fp_plan_summary summary = fp_plan_summarize(whole);
    assert_int_equal(fp_plan_summarize(place->plan).improvements, summary.improvements);
    for (size_t at = 0; at < place->count * (summary.ticks + 1); at++) {
        const size_t unit = at % place->count;
        assert_true(same_pose(fp_plan_pose(whole, unit, at / place->count),
                              fp_plan_pose(place->plan, unit, at / place->count)));
    }
    fp_plan_destroy(whole);
    end_scene(place);
}

static void a_unit_says_for_whom_it_waits(void **state) {
    (void)state;
    static const char *const crossing[] = {"##.##", "##.##", ".....", "##.##", "##.#."};
    scene *place = scene_on(drawn_map(crossing, COUNT(crossing)));
    send(place, 1, (fp_cell){0, 2}, (fp_cell){4, 2});
    send(place, 1, (fp_cell){2, 0}, (fp_cell){2, 4});
    send(place, 1, (fp_cell){4, 4}, (fp_cell){4, 4});
    assert_int_equal(make_plan(place, 0), FP_OK);
    assert_int_equal(fp_plan_advance(place->plan, PLENTY), FP_PLAN_OPTIMAL);
    size_t waits = 0;
    for (size_t at = 0; at < 30; at++) {
        const size_t unit = at % 3;
        const fp_move made = fp_plan_move(place->plan, unit, at / 3);
        const bool waiting = made.kind == FP_MOVE_NONE && made.cost > 0;
        waits += waiting;
        assert_int_equal(fp_plan_waits_for(place->plan, unit, at / 3),
                         waiting ? 1 - unit : SIZE_MAX);
    }
    assert_int_equal(waits, 1);
    assert_int_equal(fp_plan_path(place->plan, 2, NULL, 0), 1);
    assert_int_equal(fp_plan_path(place->plan, 3, NULL, 0), 0);
    end_scene(place);
}

static void a_unit_waits_rather_than_step_to_and_fro(void **state) {
    (void)state;
    static const char *const niche[] = {"##.######", "........."};
    scene *place = scene_on(drawn_map(niche, COUNT(niche)));
    send(place, 1, (fp_cell){0, 1}, (fp_cell){8, 1});
    send(place, 1, (fp_cell){8, 1}, (fp_cell){0, 1});
    for (uint64_t seed = 0; seed < 20; seed++) {
        assert_int_equal(make_plan(place, seed), FP_OK);
        assert_int_equal(fp_plan_advance(place->plan, PLENTY), FP_PLAN_OPTIMAL);
        expect_valid(place);
        size_t steps = 0;
        for (size_t at = 0; at < 60; at++) {
            steps += fp_plan_move(place->plan, at % 2, at / 2).kind != FP_MOVE_NONE;
        }
        assert_int_equal(steps, 8 + 8 + 2);
    }
    end_scene(place);
}

static void bad_units_are_refused_and_an_edit_ends_the_work(void **state) {
    (void)state;
    scene *place = two_trucks();
    assert_int_equal(make_plan(place, 0), FP_OK);
    const fp_query plain = fp_default_query((fp_cell){7, 0}, (fp_cell){7, 1});
    for (int rule = 0; rule < 4; rule++) {
        fp_unit_def def = four_way("1x1");
        fp_query query = plain;
        def.turns = rule == 0;
        def.turn_run = rule == 0;
        def.points = rule == 1 ? 5 : 0;
        query.pass = &plain.goal;
        query.pass_count = rule == 2;
        query.extra = &(fp_extra){plain.goal, 1};
        query.extra_count = rule == 3;
        fp_unit *unit = unit_on(place->map, &def);
        assert_int_equal(fp_plan_add(place->plan, unit, &query), FP_ERROR_GROUP);
        fp_unit_destroy(unit);
    }
    const fp_query off = fp_default_query((fp_cell){7, 0}, (fp_cell){70, 1});
    assert_int_equal(fp_plan_add(place->plan, place->sized[0], &off), FP_ERROR_OFF_MAP);
    assert_int_equal(fp_plan_find(place->plan, PLENTY), FP_PLAN_FOUND);
    assert_int_equal(fp_plan_add(place->plan, place->sized[0], &plain), FP_ERROR_OPTION);
    expect_valid(place);

    const fp_plan_summary before = fp_plan_summarize(place->plan);
    fp_map_set(place->map, (fp_cell){7, 4}, FP_WALL);
    assert_int_equal(fp_plan_advance(place->plan, PLENTY), FP_PLAN_MAP_CHANGED);
    assert_int_equal(fp_plan_summarize(place->plan).steps, before.steps);
    assert_int_equal(fp_plan_move(place->plan, 0, before.ticks).to.cell.x, 13);
    end_scene(place);
}

static void fail_each_allocation(scene *place, uint64_t steps) {
    for (size_t index = 0;; index++) {
        fail_allocation(index);
        const fp_error error = make_plan(place, 0);
        const bool ran_out = error == FP_ERROR_MEMORY ||
                             fp_plan_advance(place->plan, steps) == FP_PLAN_OUT_OF_MEMORY;
        const bool failed = allocation_has_failed();
        fail_allocation(SIZE_MAX);
        assert_int_equal(ran_out, failed);
        if (error == FP_OK && fp_plan_summarize(place->plan).improvements > 0) {
            expect_valid(place);
        }
        if (!failed) {
            assert_true(index > 50);
            end_scene(place);
            return;
        }
    }
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    fail_each_allocation(two_trucks(), 100000);

    scene *place = scene_on(blank_map(FP_GRID_SQUARE, 6, 1));
    send(place, 1, (fp_cell){0, 0}, (fp_cell){5, 0});
    send(place, 1, (fp_cell){5, 0}, (fp_cell){0, 0});
    fail_each_allocation(place, PLENTY);

    /* Bands, turns, diagonals and blocked cells. */
    place = scene_on(blank_map(FP_GRID_SQUARE, 520, 8));
    fp_unit_def def = fp_default_unit_def();
    def.turns = true;
    def.turn_cost = 1;
    fp_unit_destroy(place->sized[0]);
    place->sized[0] = unit_on(place->map, &def);
    fp_query *query = send(place, 1, (fp_cell){0, 0}, (fp_cell){5, 0});
    query->has_goal_heading = true;
    query->goal_heading = 1;
    query->blocked = &(fp_cell){9, 5};
    query->blocked_count = 1;
    send(place, 2, (fp_cell){5, 0}, (fp_cell){0, 0});
    fail_each_allocation(place, 150000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_trucks_pass_at_a_bay_in_the_cheapest_way),
        cmocka_unit_test(a_mixed_crowd_gets_through_a_corridor_and_improves),
        cmocka_unit_test(units_cross_a_large_map_and_keep_off_their_blocked_cells),
        cmocka_unit_test(a_squad_fills_a_shared_goal_and_one_more_is_too_many),
        cmocka_unit_test(a_long_corridor_among_other_units_is_a_proved_deadlock),
        cmocka_unit_test(a_corridor_with_a_bend_is_proved_and_one_with_a_niche_is_solved),
        cmocka_unit_test(each_plain_cause_is_named),
        cmocka_unit_test(slices_are_short_and_do_not_change_the_plan),
        cmocka_unit_test(a_unit_says_for_whom_it_waits),
        cmocka_unit_test(a_unit_waits_rather_than_step_to_and_fro),
        cmocka_unit_test(bad_units_are_refused_and_an_edit_ends_the_work),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
