/* Cases that random levels seldom or never reach. */
#include "fixtures.h"

static fp_explanation explanation_of(const fp_unit *unit, fp_cell start, fp_cell goal) {
    const fp_query query = fp_default_query(start, goal);
    fp_explanation why;
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    return why;
}

static void assert_only_cell(fp_cell_list list, int32_t x, int32_t y) {
    assert_int_equal(list.count, 1);
    assert_int_equal(list.cells[0].x, x);
    assert_int_equal(list.cells[0].y, y);
}

/* The way that is dug needs two cells, neither of them spare, but another way needs only one. */
static void one_cell_is_found_off_the_dug_way(void **state) {
    (void)state;
    static const char *const rows[] = {"...#.", ".#...", ".....", "#....", "..#.."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, "3x1", &def.shape);
    def.turns = true;
    fp_unit *unit = unit_on(map, &def);
    fp_explanation why = explanation_of(unit, (fp_cell){1, 0}, (fp_cell){1, 4});
    assert_only_cell(why.clear, 1, 1);
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* The one cell is so far out of the way that two are dug, and the sides meet at a row of tiles. */
static void one_cell_is_found_at_the_far_end_of_a_wall(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 700, 70);
    fp_map_fill(map, (fp_cell){0, 62}, 700, 2, FP_WALL);
    fp_map_set(map, (fp_cell){699, 63}, FP_FLOOR);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_explanation why = explanation_of(unit, (fp_cell){0, 0}, (fp_cell){0, 69});
    assert_only_cell(why.clear, 699, 62);
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* Destroys the map. */
static void assert_blamed(fp_map *map, const fp_unit_def *def, fp_query query, fp_cause cause,
                          fp_corners corners) {
    fp_unit *unit = unit_on(map, def);
    fp_explanation why;
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.cause, cause);
    assert_int_equal(why.corners, corners);
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void a_unit_in_two_pieces_can_cover_a_goal_that_is_walled_in(void **state) {
    (void)state;
    static const char *const rows[] = {".##.#", "#.##."};
    fp_unit_def def = fp_default_unit_def();
    fp_shape_set(&def.shape, (fp_offset){3, 0}, true);
    assert_blamed(drawn_map(rows, COUNT(rows)), &def, (fp_query){.goal = {4, 1}}, FP_CAUSE_CORNERS,
                  FP_CORNERS_ALWAYS);
}

static void cutting_one_corner_helps_a_unit_that_veers(void **state) {
    (void)state;
    static const char *const rows[] = {"..", "#."};
    fp_unit_def def = fp_default_unit_def();
    def.facing = (fp_facing){.enabled = true, .veer = 1};
    assert_blamed(drawn_map(rows, COUNT(rows)), &def, (fp_query){.goal = {1, 1}}, FP_CAUSE_CORNERS,
                  FP_CORNERS_ONE);
}

static void turning_helps_a_square_put_its_anchor_on_the_goal(void **state) {
    (void)state;
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, "2x2", &def.shape);
    assert_blamed(blank_map(FP_GRID_SQUARE, 3, 3), &def,
                  (fp_query){.goal = {2, 1}, .arrive = FP_ARRIVE_ANCHOR}, FP_CAUSE_CANNOT_TURN,
                  FP_CORNERS_NEVER);
}

static void floor_is_no_repair_for_a_boat(void **state) {
    (void)state;
    static const char *const rows[] = {"~~#~~"};
    fp_map *map = drawn_map(rows, COUNT(rows));
    const fp_unit_def def = {.rules = fp_default_rules(), .costs['~'] = 1};
    fp_unit *boat = unit_on(map, &def);
    fp_explanation why = explanation_of(boat, (fp_cell){0, 0}, (fp_cell){4, 0});
    assert_int_equal(why.status, FP_STATUS_NO_PATH);
    assert_false(why.repairable);
    assert_int_equal(why.clear.count, 0);
    fp_explanation_free(&why);
    fp_unit_destroy(boat);
    fp_map_destroy(map);
}

static void a_filled_block_is_that_block_alone(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 4, 3);
    fp_unit *unit = shaped_unit(map, "1x1");
    assert_int_equal(fp_map_fill(map, (fp_cell){1, 1}, 2, 2, FP_WALL), FP_OK);
    assert_int_equal(fp_map_fill(map, (fp_cell){1, 1}, INT32_MAX, 1, FP_WALL), FP_ERROR_OFF_MAP);
    assert_int_equal(fp_map_fill(map, (fp_cell){1, 1}, -1, 1, FP_WALL), FP_ERROR_OFF_MAP);
    assert_memory_equal(fp_map_cells(map), ".....##..##.", 12);
    assert_false(fp_unit_fits(unit, (fp_pose){{2, 2}, 0}));
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

typedef struct patience {
    int reports_left;
    double share;
} patience;

static bool stop_when_impatient(void *context, double share) {
    patience *user = context;
    assert_true(share >= user->share && share <= 1);
    user->share = share;
    return user->reports_left-- > 0;
}

/* Stopping at each report in turn, on a map large enough that every stage makes some. */
static void an_explanation_stops_whenever_it_is_asked(void **state) {
    (void)state;
    const int32_t side = 400;
    fp_map *map = blank_map(FP_GRID_SQUARE, side, side);
    for (int32_t i = 0; i < 2 * side; i++) {
        fp_map_set(map, (fp_cell){side / 2 + i % 2, i / 2}, FP_WALL);
    }
    fp_unit *unit = shaped_unit(map, "1x1");
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){side - 1, side - 1});
    fp_error error = FP_ERROR_CANCELLED;
    for (int reports = 0; error != FP_OK; reports++) {
        patience user = {reports, 0};
        fp_explanation why;
        memset(&why, 0xAB, sizeof why);
        error = fp_explain(unit, &query, stop_when_impatient, &user, &why);
        assert_int_equal(error, user.reports_left < 0 ? FP_ERROR_CANCELLED : FP_OK);
        assert_int_equal(why.clear.count, error == FP_OK ? 2 : 0);
        fp_explanation_free(&why);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void a_found_path_keeps_its_cost_after_an_edit(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 5, 1);
    fp_unit_def def = fp_default_unit_def();
    def.costs[','] = 9;
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){4, 0});
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    fp_map_set(map, (fp_cell){2, 0}, ',');
    assert_int_equal(fp_search_status(search), FP_STATUS_FOUND);
    assert_close(fp_search_cost(search), 4);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void a_short_buffer_gets_the_start_of_the_path(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 9, 1);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){8, 0});
    for (int jumps = 0; jumps < 2; jumps++) {
        query.algorithm = jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        fp_pose poses[4] = {[3] = {{-1, -1}, -1}};
        assert_int_equal(fp_search_path(search, poses, 3), 9);
        assert_int_equal(poses[2].cell.x, 2);
        assert_int_equal(poses[3].cell.x, -1);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void writing_the_same_kind_is_no_edit(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 5, 1);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){4, 0});
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    fp_map_set(map, (fp_cell){2, 0}, FP_FLOOR);
    assert_int_equal(fp_search_advance(search, FP_ALL_STEPS), FP_STATUS_FOUND);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void units_can_be_destroyed_in_any_order(void **state) {
    (void)state;
    for (size_t first = 0; first < 4; first++) {
        fp_map *map = blank_map(FP_GRID_SQUARE, 4, 1);
        fp_unit *units[4];
        for (size_t i = 0; i < 4; i++) {
            units[i] = shaped_unit(map, "1x1");
        }
        for (int32_t gone = 0; gone < 4; gone++) {
            fp_unit **unit = &units[(first + 3 * (size_t)gone) % 4];
            fp_unit_destroy(*unit);
            *unit = NULL;
            fp_map_set(map, (fp_cell){gone, 0}, FP_WALL);
            for (size_t i = 0; i < 4; i++) {
                assert_false(units[i] != NULL && fp_unit_fits(units[i], (fp_pose){{gone, 0}, 0}));
            }
        }
        fp_map_destroy(map);
    }
}

/* Only the terrain on the map counts, in a copy too. */
static void absent_terrain_weakens_no_estimate(void **state) {
    (void)state;
    static const char *const rows[] = {",,,,,"};
    fp_map *drawn = drawn_map(rows, COUNT(rows));
    fp_map *map = NULL;
    assert_int_equal(fp_map_copy(drawn, FP_GRID_SQUARE, &map), FP_OK);
    fp_unit_def def = fp_default_unit_def();
    def.costs[','] = 3;
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){4, 0});
    query.algorithm = FP_ALGORITHM_JPS;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_close(fp_search_estimate(search, query.start.cell), 12);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    fp_map_destroy(drawn);
}

static void a_search_knows_only_the_poses_that_it_searched(void **state) {
    (void)state;
    static const char *const rows[] = {"....#"};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){3, 0});
    query.start.heading = 2;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    for (int32_t heading = -1; heading <= 4; heading++) {
        assert_int_equal(fp_search_node(search, (fp_pose){{1, 0}, heading}).state,
                         heading == 2 ? FP_NODE_CLOSED : FP_NODE_UNSEEN);
    }
    query.start.cell.x = 4;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_START_BLOCKED);
    assert_close(fp_search_estimate(search, (fp_cell){0, 0}), 0);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_cell_is_found_off_the_dug_way),
        cmocka_unit_test(one_cell_is_found_at_the_far_end_of_a_wall),
        cmocka_unit_test(a_unit_in_two_pieces_can_cover_a_goal_that_is_walled_in),
        cmocka_unit_test(cutting_one_corner_helps_a_unit_that_veers),
        cmocka_unit_test(turning_helps_a_square_put_its_anchor_on_the_goal),
        cmocka_unit_test(floor_is_no_repair_for_a_boat),
        cmocka_unit_test(a_filled_block_is_that_block_alone),
        cmocka_unit_test(an_explanation_stops_whenever_it_is_asked),
        cmocka_unit_test(a_found_path_keeps_its_cost_after_an_edit),
        cmocka_unit_test(a_short_buffer_gets_the_start_of_the_path),
        cmocka_unit_test(writing_the_same_kind_is_no_edit),
        cmocka_unit_test(units_can_be_destroyed_in_any_order),
        cmocka_unit_test(absent_terrain_weakens_no_estimate),
        cmocka_unit_test(a_search_knows_only_the_poses_that_it_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
