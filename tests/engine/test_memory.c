/* Allocation: each one may fail, an allocator gets them all, and a warm search or frame makes none.
 */
#include "failing_alloc.h"
#include "fixtures.h"
#include "moves/unit.h"

typedef struct usage {
    fp_algorithm algorithm;
    bool turns, links;
} usage;

static const usage usages[] = {
    {FP_ALGORITHM_ASTAR, false, false},  {FP_ALGORITHM_ASTAR, true, true},
    {FP_ALGORITHM_JPS, false, false},    {FP_ALGORITHM_BIDIRECTIONAL, true, true},
    {FP_ALGORITHM_THETA, false, true},   {FP_ALGORITHM_BFS, true, false},
    {FP_ALGORITHM_DIJKSTRA, true, false}};

/* Everything that the engine offers, until something fails. */
static fp_error use_everything(const fp_allocator *allocator, usage how) {
    const fp_link link = {.from = {2, 2}, .to = {50, 50}, .cost = 100};
    const fp_cell cells[] = {{77, 77}, {70, 5}, {10, 10}};
    const fp_cell near_side = {55, 77};
    fp_map *map = NULL;
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    fp_explanation why = {0};
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, "3x2", &def.shape);
    def.turns = how.turns;
    def.costs['d'] = 1000;
    fp_query query = fp_default_query((fp_cell){2, 2}, (fp_cell){77, 77});
    query.algorithm = how.algorithm;
    if (how.links) {
        def.links = &link;
        def.link_count = 1;
        query.goals = cells;
        query.goal_count = 2;
        query.blocked = &cells[2];
        query.blocked_count = 1;
        query.nearest = true;
    }

    fp_error error = fp_map_create_with(allocator, FP_GRID_SQUARE, 80, 80, &map);
    for (int32_t i = 0; error == FP_OK && i < 160; i++) {
        fp_map_set(map, (fp_cell){60 + i % 2, i / 2}, FP_WALL);
        fp_map_set(map, (fp_cell){i / 4, 40}, how.turns ? 'd' : FP_FLOOR);
    }
    if (error == FP_OK) {
        error = fp_unit_create(map, &def, &unit);
    }
    error = error != FP_OK ? error : fp_search_create_with(allocator, &search);
    error = error != FP_OK ? error : fp_search_begin(search, unit, &query);
    if (error == FP_OK && fp_search_advance(search, FP_ALL_STEPS) != FP_STATUS_NO_PATH) {
        assert_int_equal(fp_search_status(search), FP_STATUS_OUT_OF_MEMORY);
        error = FP_ERROR_MEMORY;
    }
    if (error == FP_OK && how.algorithm == FP_ALGORITHM_BIDIRECTIONAL) {
        /* Joining two halves needs memory too. */
        query.goals = &near_side;
        query.goal_count = 1;
        error = fp_search_begin(search, unit, &query);
        if (error == FP_OK && fp_search_advance(search, FP_ALL_STEPS) != FP_STATUS_FOUND) {
            assert_int_equal(fp_search_status(search), FP_STATUS_OUT_OF_MEMORY);
            error = FP_ERROR_MEMORY;
        }
    }
    fp_waypoints waypoints;
    error = error != FP_OK ? error : fp_search_smooth(search, &waypoints);
    if (error == FP_OK && how.algorithm == FP_ALGORITHM_ASTAR) {
        memset(&why, 0xAB, sizeof why); /* as if never initialised */
        error = fp_explain(unit, &query, NULL, NULL, &why);
        assert_int_equal(why.clear.count, error == FP_OK ? 4 : 0);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    fp_search_destroy(search);
    fp_explanation_free(&why);
    return error;
}

static void fail_each_allocation(usage how) {
    for (size_t index = 0;; index++) {
        fail_allocation(index);
        const fp_error error = use_everything(NULL, how);
        const bool failed = allocation_has_failed();
        fail_allocation(SIZE_MAX);
        assert_int_equal(error, failed ? FP_ERROR_MEMORY : FP_OK);
        if (!failed) {
            assert_true(index > 10);
            return;
        }
    }
}

static void every_failed_allocation_is_an_error(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(usages); i++) {
        fail_each_allocation(usages[i]);
    }
}

/* Takes its blocks from cmocka, which fills them with junk, guards their ends, and fails the test
 * if one is leaked or is not its own. */
typedef struct pool {
    size_t allocations, live, fatal_index;
} pool;

static void *pool_allocate(void *context, size_t size) {
    pool *blocks = context;
    assert_true(size > 0);
    if (blocks->allocations++ == blocks->fatal_index) {
        return NULL;
    }
    blocks->live++;
    /* Where cmocka is linked statically, its allocation would count as the engine's. */
    assert_int_equal(allocation_count(), 0);
    void *block = test_malloc(size);
    fail_allocation(SIZE_MAX);
    return block;
}

static void pool_deallocate(void *context, void *block) {
    pool *blocks = context;
    assert_non_null(block);
    blocks->live--;
    test_free(block);
}

static void an_allocator_gets_every_block_and_gets_it_back(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(usages); i++) {
        bool failed = true;
        for (size_t index = 0; failed; index++) {
            pool blocks = {.fatal_index = index};
            const fp_allocator allocator = {pool_allocate, pool_deallocate, &blocks};
            fail_allocation(SIZE_MAX);
            const fp_error error = use_everything(&allocator, usages[i]);
            failed = blocks.allocations > index;
            assert_int_equal(error, failed ? FP_ERROR_MEMORY : FP_OK);
            assert_int_equal(blocks.live, 0);
            assert_int_equal(allocation_count(), 0);
        }
    }
}

/* A block that turns, so that its first edge also gives its sweeps layers of their own. */
static fp_unit *turning_block(fp_map *map) {
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, "3x3", &def.shape);
    def.turns = true;
    def.climb_cost = 1;
    return unit_on(map, &def);
}

static void a_map_takes_memory_for_edges_and_heights_only_once_it_has_one(void **state) {
    (void)state;
    enum { WIDTH = 512 };
    static const uint8_t flat[WIDTH] = {0};
    const size_t area = (size_t)WIDTH * WIDTH;
    const fp_cell door = {9, 9};
    fail_allocation(SIZE_MAX);
    fp_map *map = blank_map(FP_GRID_SQUARE, WIDTH, WIDTH);
    assert_in_range(allocated_bytes(), area, area + 8192);
    fp_unit *unit = turning_block(map);
    assert_in_range(allocated_bytes(), area, 3 * area);

    fail_allocation(SIZE_MAX);
    assert_int_equal(fp_map_set_edge(map, door, 0, FP_NO_EDGE, FP_BOTH_WAYS), FP_OK);
    assert_int_equal(fp_map_set_edge(map, (fp_cell){0, 0}, 2, FP_WALL, FP_BOTH_WAYS), FP_OK);
    assert_int_equal(fp_map_write_heights(map, (fp_cell){0, 0}, WIDTH, 1, flat), FP_OK);
    assert_int_equal(fp_map_write_costs(map, (fp_cell){0, 0}, 2, 1, (double[]){1, 0}), FP_OK);
    assert_int_equal(allocation_count(), 0);

    assert_int_equal(fp_map_set_edge(map, door, 0, FP_WALL, FP_BOTH_WAYS), FP_OK);
    assert_int_equal(fp_map_set_height_at(map, door, 1), FP_OK);
    assert_in_range(allocated_bytes(), 5 * area, 16 * area);
    fail_allocation(SIZE_MAX);
    assert_int_equal(fp_map_set_edge(map, door, 0, FP_NO_EDGE, FP_BOTH_WAYS), FP_OK);
    assert_int_equal(fp_map_set_height_at(map, door, 0), FP_OK);
    assert_int_equal(allocation_count(), 0);

    fp_map *copy = NULL;
    assert_int_equal(fp_map_copy(map, FP_GRID_SQUARE, &copy), FP_OK);
    assert_in_range(allocated_bytes(), area, area + 8192);
    fp_map_destroy(copy);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static fp_error add_edges_and_prepare(fp_map *map, fp_unit *unit) {
    fp_error error = fp_map_set_edge(map, (fp_cell){1, 1}, 0, FP_WALL, FP_ONE_WAY);
    assert_int_equal(fp_map_has_edges(map), error == FP_OK);
    error = error != FP_OK ? error : fp_map_set_height_at(map, (fp_cell){5, 5}, 1);
    assert_int_equal(fp_map_has_heights(map), error == FP_OK);
    error = error != FP_OK ? error : fp_map_set_cost(map, (fp_cell){7, 7}, 2.5);
    assert_true(fp_map_cost(map, (fp_cell){7, 7}) == (error == FP_OK ? 2.5 : 1));
    fp_preparation *preparation = NULL;
    error = error != FP_OK ? error : fp_prepare(unit, NULL, &preparation);
    fp_preparation_destroy(preparation);
    return error;
}

static void a_first_edge_or_cost_that_fails_changes_nothing_and_can_be_set_again(void **state) {
    (void)state;
    bool failed = true;
    for (size_t index = 0; failed; index++) {
        fp_map *map = blank_map(FP_GRID_SQUARE, 8, 8);
        fp_unit *units[2] = {turning_block(map), shaped_unit(map, "1x1")};
        fail_allocation(index);
        const fp_error error = add_edges_and_prepare(map, units[0]);
        failed = allocation_has_failed();
        fail_allocation(SIZE_MAX);
        assert_int_equal(error, failed ? FP_ERROR_MEMORY : FP_OK);

        /* The ledge stops a step east, a diagonal and both turns. */
        const fp_pose corner = {{1, 1}, 0};
        assert_int_equal(fp_unit_moves(units[0], corner, NULL, 0), fp_map_has_edges(map) ? 1 : 5);
        assert_int_equal(fp_map_set_edge(map, corner.cell, 0, FP_WALL, FP_ONE_WAY), FP_OK);
        assert_int_equal(fp_unit_moves(units[0], corner, NULL, 0), 1);
        assert_int_equal(fp_unit_moves(units[1], corner, NULL, 0), 5);
        assert_int_equal(fp_map_set_cost(map, (fp_cell){1, 2}, 4), FP_OK);
        for (size_t i = 0; i < COUNT(units); i++) {
            fp_move south;
            fp_unit_moves(units[i], corner, &south, 1);
            assert_close(south.cost, 4);
        }
        fp_unit_destroy(units[0]);
        fp_unit_destroy(units[1]);
        fp_map_destroy(map);
    }
}

static void half_an_allocator_is_refused(void **state) {
    (void)state;
    fp_map *map = NULL;
    fp_search *search = NULL;
    assert_int_equal(
        fp_map_create_with(&(fp_allocator){.allocate = pool_allocate}, FP_GRID_SQUARE, 1, 1, &map),
        FP_ERROR_OPTION);
    assert_int_equal(fp_search_create_with(&(fp_allocator){.deallocate = pool_deallocate}, &search),
                     FP_ERROR_OPTION);
}

static void a_search_is_small_and_then_allocates_nothing(void **state) {
    (void)state;
    const int32_t side = 512;
    fp_map *map = blank_map(FP_GRID_SQUARE, side, side);
    for (int32_t y = 0; y < side - 4; y++) {
        fp_map_set(map, (fp_cell){side - 9, y}, FP_WALL);
    }
    fp_unit *unit = shaped_unit(map, "2x2");
    for (int jumps = 0; jumps < 2; jumps++) {
        fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){side - 1, 0});
        query.algorithm = jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
        fail_allocation(SIZE_MAX);
        fp_search *search = new_search();
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        assert_in_range(allocated_bytes(), 1, (size_t)side * side * (jumps ? 12 : 6));
        fail_allocation(SIZE_MAX);
        fp_map_set(map, (fp_cell){100, 100}, FP_WALL);
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        assert_int_equal(allocation_count(), 0);
        fp_search_destroy(search);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

enum { SIDE = 70, OCCUPANTS = 40 };

typedef struct game {
    fp_map *map;
    fp_unit *unit;
    fp_preparation *preparation;
    fp_occupant *occupants[OCCUPANTS];
    fp_search *search;
    fp_flow *flow;
} game;

static fp_pose place_of(int32_t index, int32_t frame) {
    return (fp_pose){{5 + index % 8 * 8 + frame % 2, 10 + index / 8 * 10}, 0};
}

/* One that is not `plain` turns, has a link, and crosses ground so costly that records widen. */
static fp_error create_game(game *made, bool plain) {
    const fp_link link = {.from = {2, 2}, .to = {50, 3}, .cost = 100};
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, "2x2", &def.shape);
    def.turns = !plain;
    def.links = &link;
    def.link_count = !plain;
    def.costs['d'] = 1000;
    fp_error error = fp_map_create(FP_GRID_SQUARE, SIDE, SIDE, &made->map);
    for (int32_t i = 0; i < SIDE * SIDE && !plain && !error; i++) {
        fp_map_set(made->map, (fp_cell){i % SIDE, i / SIDE}, i < SIDE ? FP_FLOOR : 'd');
    }
    error = error ? error : fp_unit_create(made->map, &def, &made->unit);
    error = error ? error : fp_prepare(made->unit, &(fp_preparation_def){1, 0}, &made->preparation);
    for (int32_t i = 0; i < OCCUPANTS && !error; i++) {
        error = fp_occupant_create(made->map, made->unit, place_of(i, 0), &made->occupants[i]);
    }
    error = error ? error : fp_search_create(&made->search);
    return error ? error : fp_flow_create(NULL, &made->flow);
}

static void destroy_game(const game *made) {
    fp_flow_destroy(made->flow);
    fp_search_destroy(made->search);
    for (size_t i = 0; i < OCCUPANTS; i++) {
        fp_occupant_destroy(made->occupants[i]);
    }
    fp_preparation_destroy(made->preparation);
    fp_unit_destroy(made->unit);
    fp_map_destroy(made->map);
}

static fp_error expect(fp_status status, fp_status expected) {
    assert_true(status == expected || status == FP_STATUS_OUT_OF_MEMORY);
    return status == expected ? FP_OK : FP_ERROR_MEMORY;
}

static fp_error search_through_an_edit(const game *play, const fp_query *query, fp_status ending) {
    const fp_error error = fp_search_begin(play->search, play->unit, query);
    const fp_cell far = {0, SIDE - 1};
    fp_map_set(play->map, far,
               fp_map_get(play->map, far) == FP_WALL ? fp_map_get(play->map, (fp_cell){1, SIDE - 1})
                                                     : FP_WALL);
    return error ? error : expect(fp_search_advance(play->search, FP_ALL_STEPS), ending);
}

static fp_error play_frame(const game *play, int32_t frame) {
    for (int32_t i = 0; i < OCCUPANTS; i++) {
        fp_occupant *blocker = NULL;
        fp_occupant_move(play->occupants[i], place_of(i, frame));
        assert_int_equal(
            fp_occupant_blockers(play->occupants[i], place_of(i, frame + 1), &blocker, 1), 0);
        assert_int_equal(fp_occupant_claim(play->occupants[i], place_of(i, frame + 1)).kind,
                         FP_MOVE_STEP);
    }
    const fp_cell goals[] = {{66, 66}, {67, 60}};
    const fp_pose start = place_of(0, frame);
    fp_query query = fp_default_query(start.cell, goals[0]);
    query.goals = goals;
    query.goal_count = COUNT(goals);
    query.avoid.self = play->occupants[0];
    query.survives_edits = true;
    query.preparation = play->preparation;
    fp_error error = fp_flow_begin(play->flow, play->unit, &query);
    error = error ? error : expect(fp_flow_advance(play->flow, FP_ALL_STEPS), FP_STATUS_FOUND);
    if (!error) {
        fp_pose path[20];
        assert_true(fp_flow_path(play->flow, start, path, COUNT(path)) > COUNT(path));
        assert_int_equal(fp_path_check(play->unit, path, COUNT(path), &query.avoid), COUNT(path));
        assert_int_not_equal(fp_flow_steer(play->flow, start, &query.avoid).kind, FP_MOVE_NONE);
    }
    error = error ? error : search_through_an_edit(play, &query, FP_STATUS_FOUND);
    query.algorithm = fp_unit_definition(play->unit)->turns ? FP_ALGORITHM_ASTAR : FP_ALGORITHM_JPS;
    error = error ? error : search_through_an_edit(play, &query, FP_STATUS_FOUND);
    query.flood = true;
    query.max_cost = 3000;
    return error ? error : search_through_an_edit(play, &query, FP_STATUS_NO_PATH);
}

static void a_warm_frame_allocates_nothing(void **state) {
    (void)state;
    for (int plain = 0; plain < 2; plain++) {
        game play = {0};
        assert_int_equal(create_game(&play, plain), FP_OK);
        for (int32_t frame = 0; frame < 6; frame++) {
            fail_allocation(SIZE_MAX);
            assert_int_equal(play_frame(&play, frame), FP_OK);
            assert_true(frame == 0 ? allocation_count() > 0 : frame < 2 || allocation_count() == 0);
        }
        destroy_game(&play);
    }
}

/* Returns whether there was an allocation with this index. */
static bool fail_one_allocation(bool plain, size_t index) {
    game play = {0};
    fail_allocation(index);
    const fp_error created = create_game(&play, plain);
    const fp_error error = created ? created : play_frame(&play, 0);
    const bool failed = allocation_has_failed();
    fail_allocation(SIZE_MAX);
    assert_int_equal(error, failed ? FP_ERROR_MEMORY : FP_OK);
    assert_true(created != FP_OK || play_frame(&play, 1) == FP_OK);
    destroy_game(&play);
    return failed;
}

static void a_failed_allocation_is_an_error_and_the_next_frame_works(void **state) {
    (void)state;
    for (int plain = 0; plain < 2; plain++) {
        size_t index = 0;
        while (fail_one_allocation(plain, index)) {
            index++;
        }
        assert_true(index > OCCUPANTS + 20);
    }
}

/* A unit with points, behind allies that it cannot pass and a hill that it cannot climb. */
typedef struct skirmish {
    fp_map *map;
    fp_unit *unit;
    fp_occupant *occupants[OCCUPANTS];
    fp_search *search;
    fp_path path;
    fp_range range;
    fp_targets targets;
    fp_query query;
} skirmish;

enum { FIELD_SIDE = 20 };

static void open_skirmish(skirmish *made, fp_extra dangers[FIELD_SIDE * 5]) {
    *made = (skirmish){.map = blank_map(FP_GRID_SQUARE, FIELD_SIDE, FIELD_SIDE),
                       .search = new_search()};
    fp_map_fill(made->map, (fp_cell){15, 0}, 2, FIELD_SIDE, 'h');
    fp_unit_def def = fp_default_unit_def();
    def.points = 2;
    def.costs['h'] = 5;
    made->unit = unit_on(made->map, &def);
    for (int32_t i = 0; i < OCCUPANTS; i++) {
        made->occupants[i] = new_occupant(made->map, made->unit, (fp_cell){10 + i % 2, i / 2});
    }
    for (int32_t i = 0; i < FIELD_SIDE * 5; i++) {
        dangers[i] = (fp_extra){{i % 5, i / 5}, 0.5};
    }
    made->query = fp_default_query((fp_cell){0, 0}, (fp_cell){19, 19});
    made->query.avoid.passed_teams = made->query.avoid.halting_teams = FP_TEAM(0);
    made->query.extra = dangers;
    made->query.extra_count = (size_t)FIELD_SIDE * 5;
    made->query.range = 2;
    made->query.sight = made->query.nearest = true;
}

static void close_skirmish(skirmish *play) {
    fp_path_free(&play->path);
    fp_range_free(&play->range);
    fp_targets_free(&play->targets);
    fp_search_destroy(play->search);
    for (size_t i = 0; i < OCCUPANTS; i++) {
        fp_occupant_destroy(play->occupants[i]);
    }
    fp_unit_destroy(play->unit);
    fp_map_destroy(play->map);
}

static fp_error plan_a_round(skirmish *play) {
    fp_error error = fp_find_path(play->search, play->unit, &play->query, &play->path);
    assert_int_equal(play->path.stop_count > 5, error == FP_OK);
    error = error ? error
                  : fp_find_round_range(play->search, play->unit, &play->query, 9, &play->range);
    error = error ? error : fp_find_targets(play->unit, &play->query, &play->range, &play->targets);
    assert_int_equal(play->targets.count > 50, error == FP_OK);
    return error;
}

static void rounds_report_failed_allocations_and_make_none_once_warm(void **state) {
    (void)state;
    fp_extra dangers[FIELD_SIDE * 5];
    bool failed = true;
    for (size_t index = 0; failed; index++) {
        skirmish play;
        open_skirmish(&play, dangers);
        fail_allocation(index);
        const fp_error error = plan_a_round(&play);
        failed = allocation_has_failed();
        fail_allocation(SIZE_MAX);
        assert_int_equal(error, failed ? FP_ERROR_MEMORY : FP_OK);
        assert_int_equal(plan_a_round(&play), FP_OK);
        assert_true(failed || (index > 20 && allocation_count() == 0));
        close_skirmish(&play);
    }
}

static void an_explanation_of_rounds_reports_failed_allocations(void **state) {
    (void)state;
    fp_extra dangers[FIELD_SIDE * 5];
    skirmish play;
    open_skirmish(&play, dangers);
    /* With a gap among the allies, only the hill is in the way. */
    fp_occupant_move(play.occupants[0], (fp_pose){{0, 19}, 0});
    play.query.avoid.halting_teams = 0;
    for (int hill = 1; hill >= 0; hill--) {
        bool failed = true;
        for (size_t index = 0; failed; index++) {
            fp_explanation why;
            fail_allocation(index);
            const fp_error error = fp_explain(play.unit, &play.query, NULL, NULL, &why);
            failed = allocation_has_failed();
            fail_allocation(SIZE_MAX);
            assert_int_equal(error, failed ? FP_ERROR_MEMORY : FP_OK);
            assert_true(failed || why.cause == (hill ? FP_CAUSE_TOO_DEAR : FP_CAUSE_ALLIES));
            assert_int_equal(why.clear.count, failed || !hill ? 0 : 2);
            fp_explanation_free(&why);
        }
        fp_map_fill(play.map, (fp_cell){15, 0}, 2, FIELD_SIDE, FP_FLOOR);
        fp_occupant_move(play.occupants[0], (fp_pose){{10, 0}, 0});
    }
    close_skirmish(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failed_allocation_is_an_error),
        cmocka_unit_test(an_allocator_gets_every_block_and_gets_it_back),
        cmocka_unit_test(a_map_takes_memory_for_edges_and_heights_only_once_it_has_one),
        cmocka_unit_test(a_first_edge_or_cost_that_fails_changes_nothing_and_can_be_set_again),
        cmocka_unit_test(half_an_allocator_is_refused),
        cmocka_unit_test(a_search_is_small_and_then_allocates_nothing),
        cmocka_unit_test(a_warm_frame_allocates_nothing),
        cmocka_unit_test(rounds_report_failed_allocations_and_make_none_once_warm),
        cmocka_unit_test(an_explanation_of_rounds_reports_failed_allocations),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_the_next_frame_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
