/* footpath-cli convert, and which files it may replace. */
#include "terminal.h"

#include <stdlib.h>
#include <unistd.h>

static void digits_survive_the_level_file(void **state) {
    (void)state;
    static const char digits[] = "5 5 1 0\n5 0 0 9\n";
    write_text("in.txt", digits);
    assert_string_equal(run_cli(0, WORDS("convert", "in.txt", "middle.json")).err, "");
    assert_string_equal(run_cli(0, WORDS("convert", "middle.json", "out.txt")).err, "");
    assert_file_holds("out.txt", digits);
}

static void an_unlinked_level_needs_no_source(void **state) {
    (void)state;
    write_text("source.txt", "5 1 9\n");
    run_cli(0, WORDS("convert", "source.txt", "linked.json", "--link"));
    run_cli(0, WORDS("convert", "linked.json", "whole.json", "--unlink"));
    assert_bad_input("only one", WORDS("convert", "linked.json", "x.json", "--link", "--unlink"));
    assert_int_equal(unlink("source.txt"), 0);
    run_cli(0, WORDS("convert", "whole.json", "whole.txt"));
    assert_file_holds("whole.txt", "5 1 9\n");
}

static void overrides_are_written_into_the_file(void **state) {
    (void)state;
    const char *source = UPGRADED_1;
    run_cli(0, WORDS("convert", source, "out.json", "--route", "2", "--grid", "hex-odd-r",
                     "--shape", "disc1", "--goal", "5,2", "--algo", "bfs"));
    fp_level *level = load("out.json");
    assert_int_equal(fp_map_grid(level->map), FP_GRID_HEX_ODD_R);
    assert_int_equal(level->route_count, 2);
    assert_string_equal(level->routes[0].name, "into the wall");
    assert_int_equal(level->routes[0].goal.x, 5);
    assert_string_equal(level->units[1].shape_name, "disc1");
    assert_int_equal(fp_route_search_query(&level->routes[0]).algorithm, FP_ALGORITHM_BFS);
    assert_non_null(level->user);
    fp_level_destroy(level);
}

static void losses_are_a_warning_and_errors_lose_nothing(void **state) {
    (void)state;
    const char *source = UPGRADED_1;
    assert_contains(run_cli(0, WORDS("convert", source, "out.map")).err,
                    "warning: out.map: this format drops");
    write_text("old.json", "old");
    write_text("bad.txt", "52");
    assert_bad_input("bad.txt: line 1", WORDS("convert", "bad.txt", "old.json"));
    assert_file_holds("old.json", "old");
    assert_bad_input("cannot save this kind of file", WORDS("convert", source, "out.doc"));
}

static void a_tiled_map_is_not_replaced_without_force(void **state) {
    (void)state;
    static const char map[] =
        "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
        "<layer name='Walls' width='2' height='1'><data encoding='csv'>1,0</data></layer>"
        "<objectgroup><object name='chest'/></objectgroup></map>";
    write_text("a.tmx", map);
    assert_int_equal(symlink("a.tmx", "link.json"), 0);
    assert_bad_input(
        "a.tmx: the file exists; choose another name, such as a-2.tmx, or give --force",
        WORDS("convert", "a.tmx", "a.tmx"));
    assert_bad_input("link.json: the file exists", WORDS("convert", "a.tmx", "link.json"));
    assert_file_holds("a.tmx", map);
    run_cli(0, WORDS("convert", "a.tmx", "a.tmx", "--force"));
    char *text = read_text("a.tmx");
    assert_contains(text, "footpath.level");
    free(text);
}

static void only_force_converts_again_or_in_place(void **state) {
    (void)state;
    static const char *const paths[] = {"again.json", "again.tmx", "again.txt", "again.csv",
                                        "again.map"};
    const char *source = UPGRADED_1;
    for (size_t i = 0; i < COUNT(paths); i++) {
        run_cli(0, WORDS("convert", source, paths[i]));
        char *first = read_text(paths[i]);
        assert_bad_input("--force", WORDS("convert", source, paths[i], "--route", "2"));
        assert_file_holds(paths[i], first);
        free(first);
        run_cli(0, WORDS("convert", paths[i], paths[i], "--moves", "4", "--force"));
    }
}

static void a_trace_and_a_level_never_pass_for_each_other(void **state) {
    (void)state;
    const char *source = UPGRADED_1;
    assert_bad_input("solve --trace", WORDS("convert", source, "b.trace.json", "--force"));
    assert_int_not_equal(access("b.trace.json", F_OK), 0);
    char *level = read_text(source);
    write_text("b.trace.json", level);
    assert_bad_input("may be a map", WORDS("solve", source, "--trace", "b.trace.json", "--force"));
    assert_bad_input("the map itself", WORDS("solve", "b.trace.json", "--trace", "b.trace.json"));
    assert_file_holds("b.trace.json", level);
    free(level);
    write_text("b.trace.json", "{}");
    assert_bad_input("--force", WORDS("solve", source, "--trace", "b.trace.json"));
    run_cli(0, WORDS("solve", source, "--trace", "b.trace.json", "--force"));
    run_cli(0, WORDS("solve", source, "--trace", "b.trace.json"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_survive_the_level_file),
        cmocka_unit_test(an_unlinked_level_needs_no_source),
        cmocka_unit_test(overrides_are_written_into_the_file),
        cmocka_unit_test(losses_are_a_warning_and_errors_lose_nothing),
        cmocka_unit_test(a_tiled_map_is_not_replaced_without_force),
        cmocka_unit_test(only_force_converts_again_or_in_place),
        cmocka_unit_test(a_trace_and_a_level_never_pass_for_each_other),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
