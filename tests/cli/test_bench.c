/* footpath-cli bench. */
#include "terminal.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The second query's length is wrong. */
static void write_scenario(void) {
    write_text("a.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n");
    write_repeated("a.scen", "version 1\n0 a.map 4 2 0 0 1 1 1.41\n0 a.map 4 2 0 0 1 0 2\n",
                   "0 a.map 4 2 0 0 3 0 0\n0 a.map 4 2 0 1 1 1 1\n", 99, "");
}

static void lengths_are_compared_on_any_number_of_threads(void **state) {
    (void)state;
    write_scenario();
    json_t *one = run_for_json(1, WORDS("bench", "a.scen", "--json"));
    json_t *three = run_for_json(1, WORDS("bench", "a.scen", "--json", "--threads", "3"));
    assert_member(one, "queries", "200");
    assert_member(one, "mismatches", "1");
    assert_member(three, "mismatches", "1");
    assert_true(
        json_equal(json_object_get(one, "mean_expanded"), json_object_get(three, "mean_expanded")));
    assert_true(json_number_value(json_object_get(one, "mean_us")) > 0);
    assert_true(json_number_value(json_object_get(one, "prepare_ms")) > 0);
    json_decref(one);
    json_decref(three);
    assert_contains(run_cli(1, WORDS("bench", "a.scen")).out,
                    "mismatches: 1\n  query 2: 0,0 to 1,0: 1, published 2\n");
}

static void threads_share_one_preparation(void **state) {
    (void)state;
    write_scenario();
    json_t *plain = run_for_json(1, WORDS("bench", "a.scen", "--json"));
    json_t *answer =
        run_for_json(1, WORDS("bench", "a.scen", "--json", "--prepare", "--threads=3"));
    assert_member(answer, "mismatches", "1");
    assert_true(json_number_value(json_object_get(answer, "mean_expanded")) <
                json_number_value(json_object_get(plain, "mean_expanded")));
    assert_true(json_integer_value(json_object_get(answer, "prepared_bytes")) > 0);
    assert_null(json_object_get(plain, "prepared_bytes"));
    json_decref(plain);
    json_decref(answer);
}

static void a_limit_takes_evenly_spaced_queries(void **state) {
    (void)state;
    write_scenario();
    assert_contains(run_cli(0, WORDS("bench", "a.scen", "--limit", "100")).out,
                    "queries: 100, 1 with a path\nmismatches: 0\n");
    assert_contains(run_cli(1, WORDS("bench", "a.scen", "--limit", "999")).out, "queries: 200,");
    assert_contains(run_cli(1, WORDS("bench", "a.scen", "--route", "2")).out, "queries: 1,");
}

static void other_rules_are_not_compared(void **state) {
    (void)state;
    write_scenario();
    static const char *const options[] = {"--shape=2x1", "--moves=4", "--corners=one", "--grid=hex",
                                          "--goal=0,0"};
    for (size_t i = 0; i < COUNT(options); i++) {
        json_t *answer = run_for_json(0, WORDS("bench", "a.scen", "--json", options[i]));
        assert_member(answer, "mismatches", "null");
        assert_true(json_is_string(json_object_get(answer, "not_compared")));
        json_decref(answer);
    }
    write_text("mud.json", "{\"footpath\": 1, \"terrain\": {\",\": {\"cost\": 2}},"
                           "\"map\": [\"..,.\", \"..,.\"]}");
    assert_contains(run_cli(0, WORDS("bench", "a.scen", "--map", "mud.json")).out,
                    "200 with a path\nmismatches: not compared, as the published lengths are for "
                    "terrain that all costs 1");
}

static void a_terminal_gets_a_progress_bar(void **state) {
    (void)state;
    write_scenario();
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_int_equal(grantpt(terminal) | unlockpt(terminal), 0);
    run_into("stdout", ptsname(terminal), 1, WORDS("bench", "a.scen"));
    char shown[256] = "";
    assert_true(read(terminal, shown, sizeof shown - 1) > 0);
    close(terminal);
    assert_contains(shown, "] 0 of 200");
}

static void bad_input_is_refused(void **state) {
    (void)state;
    write_scenario();
    assert_bad_input("ends in .scen", WORDS("bench", "a.map"));
    assert_bad_input("--threads 0: must be", WORDS("bench", "a.scen", "--threads", "0"));
    assert_bad_input("--limit x: must be", WORDS("bench", "a.scen", "--limit", "x"));
    assert_bad_input("b.map: cannot open", WORDS("bench", "a.scen", "--map", "b.map"));
    assert_bad_input(fp_error_text(FP_ERROR_JPS_RULES),
                     WORDS("bench", "a.scen", "--algo=jps", "--corners=one"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_are_compared_on_any_number_of_threads),
        cmocka_unit_test(threads_share_one_preparation),
        cmocka_unit_test(a_limit_takes_evenly_spaced_queries),
        cmocka_unit_test(other_rules_are_not_compared),
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
