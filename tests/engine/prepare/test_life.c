/* A preparation's states, limits and refusals. */
#include "prepared.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gate_changes_the_state_and_changes_it_back),
        cmocka_unit_test(it_keeps_to_its_memory_and_refuses_bad_input),
        cmocka_unit_test(regions_outlast_a_change_of_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
