#include "scratch.h"

#include <level/summary.h>

/* Explains the first route, and frees the level. */
static void assert_summary(fp_level *level, const char *sentence) {
    const fp_route *route = &level->routes[0];
    const fp_unit_def def = fp_level_unit_def(level, route->unit);
    const fp_query query = fp_route_query(route);
    fp_unit *unit = NULL;
    fp_explanation explanation;
    assert_int_equal(fp_unit_create(level->map, &def, &unit), FP_OK);
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &explanation), FP_OK);
    assert_contains(fp_summary(level, route, &explanation).text, sentence);
    fp_explanation_free(&explanation);
    fp_unit_destroy(unit);
    fp_level_destroy(level);
}

static fp_level *digits(const char *text) {
    return load_text("map.txt", text);
}

static void a_path_is_told_with_the_largest_size(void **state) {
    (void)state;
    assert_summary(digits("5009\n0000\n"), "The unit (1x1) has a path to (3, 0); the largest "
                                           "square that gets through is 2x2.");
    assert_summary(load(LEVELS "/giant.json"), "the largest disc that gets through is disc1 (7 ");
}

static void a_narrow_gap_is_placed(void **state) {
    (void)state;
    assert_summary(digits("550109\n550000\n"),
                   "The unit (2x2) finds no gap wide enough and is stopped at (1, 0) by the wall "
                   "at (3, 0); the largest square that gets through is 1x1, and clearing (3, 0) "
                   "alone would open a path.");
}

static void a_solid_wall_is_not_called_a_gap(void **state) {
    (void)state;
    assert_summary(digits("519"),
                   "The unit (1x1) cannot reach its goal and is stopped at (0, 0) by "
                   "the wall at (1, 0); clearing (1, 0) alone would open a path.");
    assert_summary(digits("55109\n55100\n"),
                   "not even a one-cell unit gets through, but clearing (");
    assert_summary(digits("5111119"), "clearing 5 cells, among them (");
}

static void a_blocked_start_or_goal_names_its_cause(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    level->routes[0].start.cell = (fp_cell){7, 1};
    assert_summary(level, "The tank (2x2) does not fit at its start (7, 1) because of the water at "
                          "(7, 1) and 1 more cell;");
    level = digits("5509");
    level->routes[0].arrive = FP_ARRIVE_ANCHOR;
    assert_summary(level, "does not fit on its goal (3, 0) because it would hang over the edge of "
                          "the map; the largest square that gets through is 1x1, and making cells "
                          "floor cannot open a path.");
}

static void a_turn_that_is_blocked_is_called_a_turn(void **state) {
    (void)state;
    fp_level *level = digits("55\n01\n91\n01\n");
    level->units[0].turns = true;
    assert_summary(level, "cannot reach its goal and has no room to turn at (0, 0);");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_told_with_the_largest_size),
        cmocka_unit_test(a_narrow_gap_is_placed),
        cmocka_unit_test(a_solid_wall_is_not_called_a_gap),
        cmocka_unit_test(a_blocked_start_or_goal_names_its_cause),
        cmocka_unit_test(a_turn_that_is_blocked_is_called_a_turn),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
