#include "terminal.h"

#include <glob.h>

static void every_sample_level_holds(void **state) {
    (void)state;
    glob_t levels;
    assert_int_equal(glob(LEVELS "/*", 0, NULL, &levels), 0);
    assert_in_range(levels.gl_pathc, 1, MOST_ARGUMENTS - 1);
    const char *words[MOST_ARGUMENTS + 1] = {"check"};
    for (size_t i = 0; i < levels.gl_pathc; i++) {
        words[i + 1] = levels.gl_pathv[i];
    }
    const cli_run run = run_cli(0, words);
    assert_string_equal(run.err, "");
    assert_contains(run.out, "blocked-tank.json: tank to the yard: no-path\n");
    globfree(&levels);
}

static void write_mixed_level(void) {
    write_text("mixed.json",
               "{\"footpath\": 1, \"map\": [\"..#.\"], \"routes\": ["
               "{\"name\": \"a \\\"good\\\" one\", \"start\": [0, 0], \"goal\": [1, 0]},"
               "{\"name\": \"dear\", \"start\": [0, 0], \"goal\": [1, 0], \"max_cost\": 0.5},"
               "{\"name\": \"leak\", \"start\": [0, 0], \"goal\": [1, 0], \"expect\": \"no-path\"},"
               "{\"name\": \"shut\", \"start\": [0, 0], \"goal\": [3, 0]},"
               "{\"name\": \"stuck\", \"start\": [2, 0], \"goal\": [3, 0], \"expect\": \"no-path\"}"
               "]}");
}

static void a_failure_prints_its_explanation(void **state) {
    (void)state;
    write_mixed_level();
    const cli_run run = run_cli(1, WORDS("check", "mixed.json"));
    assert_contains(run.out, "ok    mixed.json: a \"good\" one: found, cost 1\n");
    assert_contains(run.out, "has a path of cost 1, but the route allows at most 0.5.");
    assert_contains(run.out, "but the route expects no path.");
    assert_contains(run.out, "FAIL  mixed.json: shut: no-path\n      The unit (1x1) cannot reach");
    assert_contains(run.out, "FAIL  mixed.json: stuck: start-blocked\n");
    assert_contains(run.out, "1 of 5 routes hold\n");
}

static void json_lists_every_route(void **state) {
    (void)state;
    write_mixed_level();
    write_text("caf\xE9.txt", "59");
    json_t *answer = run_for_json(1, WORDS("check", "mixed.json", "caf\xE9.txt", "--json"));
    const json_t *routes = json_object_get(answer, "routes");
    assert_int_equal(json_array_size(routes), 6);
    assert_member(json_array_get(routes, 0), "name", "\"a \\\"good\\\" one\"");
    assert_member(json_array_get(routes, 0), "ok", "true");
    assert_member(json_array_get(routes, 3), "ok", "false");
    assert_member(json_array_get(routes, 3), "status", "\"no-path\"");
    /* Windows has no names that are not Unicode, and puts U+FFFD for the byte. */
    assert_member(json_array_get(routes, 5), "file",
                  ON_WINDOWS ? "\"caf\uFFFD.txt\"" : "\"caf?.txt\"");
    json_decref(answer);
}

static void a_bad_file_does_not_hide_the_others(void **state) {
    (void)state;
    write_text("good.txt", "59");
    write_text("bare.txt", "00");
    const cli_run run = run_cli(2, WORDS("check", "absent.json", "bare.txt", "good.txt"));
    assert_contains(run.err, "absent.json: cannot open");
    assert_contains(run.out, "skip  bare.txt: it has no routes\n");
    assert_contains(run.out, "ok    good.txt");
    assert_bad_input("absent.json", WORDS("check", "absent.json"));
    write_mixed_level();
    assert_contains(run_cli(2, WORDS("check", "mixed.json", "absent.json")).out, "FAIL");
}

static void a_slip_in_a_level_never_passes(void **state) {
    (void)state;
    static const struct {
        const char *route;
        int status; /* in the newest format */
        const char *cause;
    } SLIPS[] = {{"\"goal\": [1, 0], \"expected\": \"no-path\"", 2, "it has a warning"},
                 {"\"goal\": [1, 0], \"shape\": \"2x2\"", 2, "it has a warning"},
                 {"\"goal\": [2, 0], \"expect\": \"no-path\"", 1, "The goal (2, 0) is on a wall"},
                 {"\"goals\": [[3, 0], [2, 0]], \"expect\": \"no-path\"", 1, "(2, 0) is on a wall"},
                 {"\"goals\": [[1, 0], [2, 0]]", 1, "The goal (2, 0) is on a wall"}};
    for (size_t i = 0; i < COUNT(SLIPS); i++) {
        write_repeated("old.json",
                       "{\"footpath\": 2, \"map\": [\"..#.\"], \"routes\": [{\"start\": [0, 0], ",
                       SLIPS[i].route, 1, "}]}");
        assert_contains(run_cli(1, WORDS("check", "old.json")).out, SLIPS[i].cause);
        write_repeated("new.json",
                       "{\"footpath\": 3, \"map\": [\"..#.\"], \"routes\": [{\"start\": [0, 0], ",
                       SLIPS[i].route, 1, "}]}");
        run_cli(SLIPS[i].status, WORDS("check", "new.json"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_in_a_level_never_passes),
        cmocka_unit_test(every_sample_level_holds),
        cmocka_unit_test(a_failure_prints_its_explanation),
        cmocka_unit_test(json_lists_every_route),
        cmocka_unit_test(a_bad_file_does_not_hide_the_others),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
