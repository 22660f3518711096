/* Levels whose answers came from a separate, slow Dijkstra, and the levels that we ship. */
#include "scratch.h"

#include <glob.h>
#include <jansson.h>
#include <level/edit.h>
#include <level/solve.h>
#include <level/words.h>
#include <stdlib.h>
#include <string.h>

static void for_each_file(const char *pattern, size_t fewest, void check(const char *path)) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= fewest);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        check(found.gl_pathv[i]);
    }
    globfree(&found);
}

/* The caller destroys the search and the unit. */
static fp_search *search_with(const fp_level *level, const fp_query *query, fp_unit **unit) {
    fp_search *search = NULL;
    assert_int_equal(fp_level_create_unit(level, level->routes[0].unit, unit), FP_OK);
    assert_int_equal(fp_search_create(&search), FP_OK);
    assert_int_equal(fp_search_run(search, *unit, query, NULL, NULL), FP_OK);
    return search;
}

enum { MOST_POSES = 256 };

static void check_nearest(const fp_level *level, json_t *expected) {
    int distance = 0;
    double cost = 0;
    assert_int_equal(json_unpack(expected, "{s:i, s:F}", "distance", &distance, "cost", &cost), 0);
    fp_query query = fp_route_query(&level->routes[0]);
    query.nearest = true;
    fp_unit *unit = NULL;
    fp_search *search = search_with(level, &query, &unit);
    fp_pose path[MOST_POSES];
    const size_t length = fp_search_path(search, path, MOST_POSES);
    assert_true(fp_search_is_partial(search));
    assert_in_range(length, 1, MOST_POSES);
    assert_int_equal(fp_search_distance(search, path[length - 1]), distance);
    assert_close(fp_search_cost(search), cost);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
}

static void check_answer(const char *path) {
    fp_level *level = load(path);
    const solved_route outcome = solve_route(level, 0);
    const char *status = NULL;
    double cost = 0;
    json_t *user = json_loads(level->user, 0, NULL);
    assert_int_equal(
        json_unpack(user, "{s:{s:s, s?F}}", "expected", "status", &status, "cost", &cost), 0);
    if ((int)outcome.status != fp_word_value(FP_WORDS_STATUS, status) ||
        fabs(outcome.cost - cost) > 1e-6 * cost) {
        fail_msg("%s: %s at %g, not %s at %g", path, fp_word(FP_WORDS_STATUS, (int)outcome.status),
                 outcome.cost, status, cost);
    }
    json_t *nearest = json_object_get(json_object_get(user, "expected"), "nearest");
    if (nearest != NULL) {
        check_nearest(level, nearest);
    }
    json_decref(user);
    fp_level_destroy(level);
}

static void random_levels_give_their_answers(void **state) {
    (void)state;
    for_each_file(CASES "/plain-square/*.json", 12, check_answer);
    for_each_file(CASES "/plain-hex/*.json", 18, check_answer);
    for_each_file(CASES "/terrain-square/*.json", 12, check_answer);
    for_each_file(CASES "/terrain-hex/*.json", 18, check_answer);
    for_each_file(CASES "/turning-square/*.json", 14, check_answer);
    for_each_file(CASES "/turning-hex/*.json", 16, check_answer);
}

static void faults_of_other_pathfinders_are_absent(void **state) {
    (void)state;
    for_each_file(CASES "/reports/*.json", 18, check_answer);
    for_each_file(CASES "/neighbours/*.json", 10, check_answer);
}

static void facing_goals_and_links_give_their_answers(void **state) {
    (void)state;
    for_each_file(CASES "/format-2/*.json", 14, check_answer);
    for_each_file(CASES "/facing/*.json", 20, check_answer);
    for_each_file(CASES "/goals/*.json", 20, check_answer);
    for_each_file(CASES "/links/*.json", 20, check_answer);
}

static void check_plain_and_prepared(const char *path) {
    check_answer(path);
    fp_level *level = load(path);
    const solved_route plain = solve_route(level, 0);
    fp_query query = fp_route_query(&level->routes[0]);
    fp_unit *unit = NULL;
    fp_search *search = search_with(level, &query, &unit);
    fp_preparation_def def = fp_default_preparation_def();
    def.heading = query.start.heading;
    fp_preparation *preparation = NULL;
    assert_int_equal(fp_prepare(unit, &def, &preparation), FP_OK);
    query.preparation = preparation;
    assert_int_equal(fp_search_run(search, unit, &query, NULL, NULL), FP_OK);
    assert_int_equal(fp_search_status(search), plain.status);
    assert_close(fp_search_cost(search), plain.cost);
    fp_search_destroy(search);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_level_destroy(level);
}

/* Its repair, made as the editor makes it, gives a path. */
static void check_repair(const char *path) {
    fp_level *level = load(path);
    const fp_route *route = &level->routes[0];
    const fp_query query = fp_route_query(route);
    fp_unit *unit = NULL;
    fp_explanation why;
    assert_int_equal(fp_level_create_unit(level, route->unit, &unit), FP_OK);
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    fp_unit_destroy(unit);
    for (size_t i = 0; i < why.clear.count; i++) {
        fp_map_set(level->map, why.clear.cells[i], FP_FLOOR);
    }
    for (size_t i = 0; i < why.clear_edges.count; i++) {
        const fp_edge edge = why.clear_edges.edges[i];
        fp_map_set_edge(level->map, edge.cell, edge.side,
                        fp_level_opening_kind(level, route->unit, edge), FP_BOTH_WAYS);
    }
    save(level, "repaired.json");
    fp_level_destroy(level);
    level = load("repaired.json");
    assert_int_equal(solve_route(level, 0).status == FP_STATUS_FOUND, why.repairable);
    fp_explanation_free(&why);
    fp_level_destroy(level);
}

static void edges_and_heights_give_their_answers_and_can_be_opened(void **state) {
    (void)state;
    for_each_file(CASES "/edges/*.json", 32, check_plain_and_prepared);
    for_each_file(CASES "/heights/*.json", 22, check_plain_and_prepared);
    for_each_file(CASES "/edges/*.json", 32, check_repair);
    for_each_file(CASES "/heights/*.json", 22, check_repair);
}

static void rounds_and_sight_give_their_answers(void **state) {
    (void)state;
    for_each_file(CASES "/rounds/*.json", 29, check_plain_and_prepared);
    for_each_file(CASES "/sight/*.json", 2, check_plain_and_prepared);
}

/* Where a cell's centre is, with neighbours 1 apart. */
static void place_cell(fp_grid grid, fp_cell origin, fp_cell cell, double *x, double *y) {
    const fp_offset offset = fp_grid_between(grid, origin, cell);
    *x = grid == FP_GRID_SQUARE ? offset.a : offset.a + offset.b / 2.0;
    *y = grid == FP_GRID_SQUARE ? offset.b : offset.b * sqrt(3) / 2;
}

/* How far the furthest cell of any route's path is from the line between its ends. */
static double stray_from_the_line(const char *path, fp_ties ties) {
    fp_level *level = load(path);
    const fp_grid grid = fp_map_grid(level->map);
    double furthest = 0;
    for (size_t route = 0; route < level->route_count; route++) {
        fp_query query = fp_route_query(&level->routes[route]);
        query.ties = ties;
        fp_unit *unit = NULL;
        fp_search *search = search_with(level, &query, &unit);
        fp_pose poses[MOST_POSES];
        const size_t length = fp_search_path(search, poses, MOST_POSES);
        assert_in_range(length, 2, MOST_POSES);
        double goal_x = 0;
        double goal_y = 0;
        place_cell(grid, query.start.cell, query.goal, &goal_x, &goal_y);
        for (size_t i = 0; i < length; i++) {
            double x = 0;
            double y = 0;
            place_cell(grid, query.start.cell, poses[i].cell, &x, &y);
            furthest = fmax(furthest, fabs(x * goal_y - y * goal_x) / hypot(goal_x, goal_y));
        }
        fp_search_destroy(search);
        fp_unit_destroy(unit);
    }
    fp_level_destroy(level);
    return furthest;
}

static void straight_ties_keep_to_the_line(void **state) {
    (void)state;
    assert_true(stray_from_the_line(CASES "/ties/zigzag.json", FP_TIES_NEWEST) > 0);
    assert_true(stray_from_the_line(CASES "/ties/zigzag.json", FP_TIES_STRAIGHT) == 0);
    assert_true(stray_from_the_line(CASES "/ties/hex-elbow.json", FP_TIES_NEWEST) > 1);
    assert_true(stray_from_the_line(CASES "/ties/hex-elbow.json", FP_TIES_STRAIGHT) <= 1);
}

static void check_digits(const char *path) {
    fp_level *level = load(path);
    assert_string_equal(level->units[0].shape_name, "2x2");
    assert_close(solve_route(level, 0).cost, 120);
    level->rules.moves = 8;
    assert_close(solve_route(level, 0).cost, 114);
    fp_level_destroy(level);
}

static void one_digit_map_saved_seven_ways_has_one_answer(void **state) {
    (void)state;
    for_each_file(CASES "/digits/*", 7, check_digits);
}

static void check_sample(const char *path) {
    fp_level *level = load(path);
    assert_string_not_equal(level->name, "");
    assert_string_not_equal(fp_level_description(level).text, "");
    static const char *const jargon[] = {"pose", "anchor", "swept", "octile", "odd-r", "disc"};
    for (size_t i = 0; i < COUNT(jargon); i++) {
        assert_null(strstr(fp_level_description(level).text, jargon[i]));
    }
    assert_true(level->route_count > 0);
    save(level, "sample.json");
    char *text = read_text(path);
    assert_file_holds("sample.json", text);
    free(text);
    fp_level_destroy(level);
}

static void samples_are_described_and_save_unchanged(void **state) {
    (void)state;
    for_each_file(LEVELS "/*.json", 12, check_sample);
}

static void the_warehouse_is_the_same_in_digits(void **state) {
    (void)state;
    fp_level *level = load(LEVELS "/warehouse.json");
    fp_level *digits = load(LEVELS "/warehouse.txt");
    assert_same_cells(level, digits);
    assert_close(solve_route(digits, 0).cost, solve_route(level, 0).cost);
    fp_level_destroy(level);
    fp_level_destroy(digits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_levels_give_their_answers),
        cmocka_unit_test(faults_of_other_pathfinders_are_absent),
        cmocka_unit_test(facing_goals_and_links_give_their_answers),
        cmocka_unit_test(edges_and_heights_give_their_answers_and_can_be_opened),
        cmocka_unit_test(rounds_and_sight_give_their_answers),
        cmocka_unit_test(straight_ties_keep_to_the_line),
        cmocka_unit_test(one_digit_map_saved_seven_ways_has_one_answer),
        cmocka_unit_test(samples_are_described_and_save_unchanged),
        cmocka_unit_test(the_warehouse_is_the_same_in_digits),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
