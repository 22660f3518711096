/* A warm frame of a game allocates nothing, and any allocation of a cold one may fail. */
#include "failing_alloc.h"
#include "scenes.h"

enum { SIDE = 70, OCCUPANTS = 40 };

typedef struct game {
    fp_map *map;
    fp_unit *unit;
    fp_preparation *preparation;
    fp_occupant *occupants[OCCUPANTS];
    fp_search *search;
    fp_flow *flow;
} game;

static fp_pose post(int32_t index, int32_t frame) {
    return (fp_pose){{5 + index % 8 * 8 + frame % 2, 10 + index / 8 * 10}, 0};
}

/* One that is not `plain` turns, has a link, and crosses ground so dear that records widen. */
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
        error = fp_occupant_create(made->map, made->unit, post(i, 0), &made->occupants[i]);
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
        fp_occupant_move(play->occupants[i], post(i, frame));
        assert_int_equal(fp_occupant_blockers(play->occupants[i], post(i, frame + 1), &blocker, 1),
                         0);
        assert_int_equal(fp_occupant_claim(play->occupants[i], post(i, frame + 1)).kind,
                         FP_MOVE_STEP);
    }
    const fp_cell goals[] = {{66, 66}, {67, 60}};
    const fp_pose start = post(0, frame);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warm_frame_allocates_nothing),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_the_next_frame_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
