/* Levels whose answers came from a separate, slow Dijkstra, and the levels that we ship. */
#include "scratch.h"

#include <glob.h>
#include <jansson.h>
#include <level/edit.h>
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

static void check_answer(const char *path) {
    fp_level *level = load(path);
    const solved_route outcome = solve_route(level, 0);
    const char *status = NULL;
    double cost = 0;
    json_t *extra = json_loads(level->extra, 0, NULL);
    assert_int_equal(
        json_unpack(extra, "{s:{s:s, s?F}}", "expected", "status", &status, "cost", &cost), 0);
    if ((int)outcome.status != fp_word_value(FP_WORDS_STATUS, status) ||
        fabs(outcome.cost - cost) > 1e-6 * cost) {
        fail_msg("%s: %s at %g, not %s at %g", path, fp_word(FP_WORDS_STATUS, (int)outcome.status),
                 outcome.cost, status, cost);
    }
    json_decref(extra);
    fp_level_destroy(level);
}

static void random_levels_give_their_answers(void **state) {
    (void)state;
    for_each_file(CASES "/rules/*.json", 90, check_answer);
}

static void faults_of_other_pathfinders_are_absent(void **state) {
    (void)state;
    for_each_file(CASES "/reports/*.json", 28, check_answer);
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
        cmocka_unit_test(one_digit_map_saved_seven_ways_has_one_answer),
        cmocka_unit_test(samples_are_described_and_save_unchanged),
        cmocka_unit_test(the_warehouse_is_the_same_in_digits),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
