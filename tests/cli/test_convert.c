#include "terminal.h"

static void digits_survive_the_level_file(void **state) {
    (void)state;
    static const char digits[] = "5 5 1 0\n5 0 0 9\n";
    write_text("in.txt", digits);
    assert_string_equal(run_cli(0, WORDS("convert", "in.txt", "middle.json")).err, "");
    assert_string_equal(run_cli(0, WORDS("convert", "middle.json", "out.txt")).err, "");
    assert_file_holds("out.txt", digits);
}

static void overrides_are_written_into_the_file(void **state) {
    (void)state;
    const char *source = FORMAT_1;
    run_cli(0, WORDS("convert", source, "out.json", "--route", "2", "--grid", "hex-odd-r",
                     "--shape", "disc1", "--goal", "5,2"));
    fp_level *level = load("out.json");
    assert_int_equal(fp_map_grid(level->map), FP_GRID_HEX_ODD_R);
    assert_int_equal(level->route_count, 2);
    assert_string_equal(level->routes[0].name, "into the wall");
    assert_int_equal(level->routes[0].goal.x, 5);
    assert_string_equal(level->units[1].shape_name, "disc1");
    assert_non_null(level->extra);
    fp_level_destroy(level);
}

static void losses_are_a_warning_and_errors_lose_nothing(void **state) {
    (void)state;
    const char *source = FORMAT_1;
    assert_contains(run_cli(0, WORDS("convert", source, "out.map")).err,
                    "warning: out.map: this format drops");
    write_text("old.json", "old");
    write_text("bad.txt", "52");
    assert_bad_input("bad.txt: line 1", WORDS("convert", "bad.txt", "old.json"));
    assert_file_holds("old.json", "old");
    assert_bad_input("cannot save this kind of file", WORDS("convert", source, "out.doc"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_survive_the_level_file),
        cmocka_unit_test(overrides_are_written_into_the_file),
        cmocka_unit_test(losses_are_a_warning_and_errors_lose_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
