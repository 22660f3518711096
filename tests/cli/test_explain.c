#include "terminal.h"

static void a_blocked_unit_gets_a_cell_to_clear(void **state) {
    (void)state;
    const char *level = LEVELS "/blocked-tank.json";
    json_t *answer = run_for_json(1, WORDS("explain", level, "--json"));
    assert_member(answer, "status", "\"no-path\"");
    assert_member(answer, "largest", "1");
    assert_member(answer, "clear", "[[14,6]]");
    assert_member(answer, "cause", "\"too-big\"");
    assert_int_equal(json_array_size(json_object_get(answer, "gap")), 2);
    const cli_run text = run_cli(1, WORDS("explain", level));
    assert_contains(text.out, json_string_value(json_object_get(answer, "summary")));
    assert_contains(text.out, "clear: [[14, 6]]\n");
    assert_contains(text.out, "X to clear");
    write_text("room.txt", "5019\n0010\n");
    assert_contains(run_cli(1, WORDS("explain", "room.txt")).out,
                    "reachable: 4 cells, of which [1, 0] is nearest");
    json_decref(answer);
}

static void a_route_with_a_path_has_nothing_to_clear(void **state) {
    (void)state;
    write_text("open.txt", "509");
    json_t *answer = run_for_json(0, WORDS("explain", "open.txt", "--json"));
    assert_member(answer, "clear", "[]");
    assert_member(answer, "largest", "1");
    json_decref(answer);
    answer = run_for_json(0, WORDS("explain", "open.txt", "--json", "--grid", "hex"));
    assert_member(answer, "largest", "0");
    json_decref(answer);
}

static void what_cannot_be_had_is_null(void **state) {
    (void)state;
    write_text("shut.txt", "519");
    json_t *answer = run_for_json(1, WORDS("explain", "shut.txt", "--json", "--shape", "2x2"));
    assert_member(answer, "status", "\"start-blocked\"");
    assert_member(answer, "largest", "null");
    assert_member(answer, "clear", "null");
    json_decref(answer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blocked_unit_gets_a_cell_to_clear),
        cmocka_unit_test(a_route_with_a_path_has_nothing_to_clear),
        cmocka_unit_test(what_cannot_be_had_is_null),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
