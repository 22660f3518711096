/* ASCII maps, as people type them and paste them from source code. */
#include "reading.h"

static read_outcome maze(const char *text) {
    return read_string("maze.txt", text, NO_OPTIONS);
}

static void each_spelling_gives_its_cells(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"#█Xx1\n. 0..\n", "#####/....."},
        {"###\n   \n# #\n", "###/.../#.#"},
        {"   \n#S#\n#G#\n   \n", ".../#.#/#.#/..."},
        {"S  \n   \n  G", ".../.../..."},
        {"S # G\n     \n", "..#../....."},
        {"S#G \n #  \n", ".#../.#.."},
        {"#### \n#SG# \n#### \n", "####/#..#/####"},
        {"S#G \n... \n", ".#./..."},
        {"# # #\nS . G\n", "###/..."},
        {"# # # #\n#     #\n# # # #\n", "####/#..#/####"},
        {"S,0,1\n0,,G\n", "..#/..."},
        {"Level one\n4 2\n####\n#SG#\nmade by hand\n", "####/#..#"},
        {"###\n\n# #\n\n###\n", "###/#.#/###"},
        {"#.#\n\n#.#\n#.#\n", "#.#/#.#/#.#"},
        {"maze = [\n  \"###\",\n\n  \"S G\"]\nstart = (0, 1)\n", "###/..."},
        {"r1=\"#S#\"\nr2=\"#G#\"\n", "#.#/#.#"},
        {"maze = [['#', 'S', '█'],\n        ['.', ' ', 'G']]\n", "#.#/..."},
        {"\"#\",\"#\"\n\"S\",\"G\"\n", "##/.."}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_rows_unwarned(maze(CASES[i][0]), CASES[i][1]);
    }
}

static void letters_mark_the_route(void **state) {
    (void)state;
    assert_route(maze("S.#\n#.G"), (fp_cell){0, 0}, (fp_cell){2, 1});
    assert_route(maze("#B#\n#A#"), (fp_cell){1, 1}, (fp_cell){1, 0});
    assert_route(maze("#SE#"), (fp_cell){1, 0}, (fp_cell){2, 0});
    assert_warned(maze("#SS#\n#.G#"), "2 cells are marked S");
    assert_warned(maze("#S.#\n#..#"), "a start but no goal");
    assert_warned(maze("#E.#\n#..#"), "a goal but no start");
    assert_route(read_string("a.txt", "#SS#\n#AB#", OPTIONS(.tile_costs = "S=2")), (fp_cell){1, 1},
                 (fp_cell){2, 1});
}

static void it_has_a_levels_rules_and_not_a_digit_maps(void **state) {
    (void)state;
    const read_outcome outcome = maze("S01\n00G");
    assert_int_equal(outcome.level->rules.moves, 8);
    assert_close(outcome.level->rules.straight, 1);
    fp_level_destroy(outcome.level);
}

static void another_character_is_terrain_and_a_warning(void **state) {
    (void)state;
    assert_rows(maze("#~%#\n#..#"), "#~%#/#..#");
    assert_cost(maze("#~%#\n#..#"), (fp_cell){1, 0}, 1);
    assert_warned(maze("#~%#\n#..#"), "'~', '%': read as terrain that costs 1; say otherwise with");
    assert_rows_unwarned(read_string("a.txt", "WWW\nW W\n", OPTIONS(.wall_tiles = "W")), "###/#.#");
    assert_rows(maze("Sabc\ndefE"), ".abc/def.");
}

static void what_an_editor_may_have_cut_is_a_warning(void **state) {
    (void)state;
    assert_rows(maze("####\n#S\n#G #"), "####/#.../#..#");
    assert_warned(maze("####\n#S\n#G #"), "line 2: this row is shorter");
    assert_warned(maze("###\n#S#\n\n#G#\n"), "line 3: this blank line is passed over");
}

static void what_would_be_misread_is_refused(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"####\n#.\n####", "line 2: this row has 2 cells, but the longest has 4"},
        {"###\n#S#\n###\n\n###\n#G#\n###\n", "line 5: a second map"},
        {"a = [\"###\",\n\"#S#\"]\nb = [\n\"###\",\n\"#G#\"]", "line 3: a second array"},
        {"a = [['#','S'],\n['#','G']]\nb = [['#','#'],\n['#','#']]", "line 3: a second array"},
        {"####\n#\t.#\n", "write spaces in place of tabs"},
        {"####\n#\xDB.#\n", "save as UTF-8"},
        {"Nothing to see\nhere\n", "no row"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_not_read(maze(CASES[i][0]), CASES[i][1]);
    }
}

static void a_side_may_reach_the_limit(void **state) {
    (void)state;
    assert_cost(read_bytes("a.txt", repeated("", ".", FP_MAX_SIDE - 1, "#"), NO_OPTIONS),
                (fp_cell){FP_MAX_SIDE - 1, 0}, FP_IMPASSABLE);
    assert_not_read(read_bytes("a.txt", repeated("", ".", FP_MAX_SIDE, "#"), NO_OPTIONS), "8192");
    assert_not_read(read_bytes("a.txt", repeated("", ".#\n", FP_MAX_SIDE, ".#"), NO_OPTIONS),
                    "8192");
}

static void a_moving_ai_map_may_have_letters_of_its_own(void **state) {
    (void)state;
    static const char PATH[] = SAMPLES "other/warehouse-E.map";
    assert_rows(read_file(PATH, NO_OPTIONS), ".#./E#S/...");
    assert_rows_unwarned(read_file(PATH, OPTIONS(.wall_tiles = "@,E")), ".#./##S/...");
    assert_cost(read_file(PATH, OPTIONS(.tile_costs = "E=4")), (fp_cell){0, 1}, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spelling_gives_its_cells),
        cmocka_unit_test(letters_mark_the_route),
        cmocka_unit_test(it_has_a_levels_rules_and_not_a_digit_maps),
        cmocka_unit_test(another_character_is_terrain_and_a_warning),
        cmocka_unit_test(what_an_editor_may_have_cut_is_a_warning),
        cmocka_unit_test(what_would_be_misread_is_refused),
        cmocka_unit_test(a_side_may_reach_the_limit),
        cmocka_unit_test(a_moving_ai_map_may_have_letters_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
