/* Maps that are text: ASCII maps, arrays in source code, Tiled's CSV export and Wesnoth's maps. And
 * every format gives the same level with CRLF, a byte order mark or an upper-case extension. */
#include "input.h"
#include "reading.h"

#include <ctype.h>
#include <formats/loading.h>
#include <platform/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static read_outcome array(const char *text) {
    return read_string("array.txt", text, NO_OPTIONS);
}

static void a_declared_size_shapes_a_flat_array(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "int m[2][3] = {5,1,0,0,0,9};",
        "int m[2][3] = {\n5,1,\n0,0,\n0,9\n};",
        "int m[][3] = {5,1,0,0,0,9};",
        "int m[2][3] =\n{\n5,1,0,0,0,9\n};",
        "int m[2][3]\n= {5,1,0,0,0,9};",
        "int m[2][3]{5,1,0,0,0,9};",
        "const uint8_t m[2][3] PROGMEM = {5,1,0,0,0,9};",
        "#define WIDE 2\n#define W 3\nconst int H = 2;\nint m[H][W] = {5,1,0,0,0,9};",
        "int[][] m = {{5,1,0},{0,0,9}};",
        "row1 = [5,1,0]\nrow2 = [0,0,9]"};
    for (size_t i = 0; i < COUNT(TEXTS); i++) {
        assert_rows_unwarned(array(TEXTS[i]), ".#./...");
    }
}

static void a_shape_in_doubt_is_said(void **state) {
    (void)state;
    assert_not_read(array("int m[] = {5,0,0,9};"), "a flat array with no size is ambiguous");
    assert_not_read(array("int m[2][N+1] = {5,0,0,9};"), "ambiguous");
    assert_warned(array("int m[4] = {5,0,\n0,9};"), "its lines were taken as its rows");
    assert_not_read(array("int m[3][2] = {5,0,0,9};"), "declared as [3][2], but has 2 rows of 2");
    assert_not_read(array("int m[2][3] = {5,0,0,9};"), "4 values, which do not fill rows of 3");
    assert_warned(array("int m[2][3] = {{5,0},{0,9}};"), "declared as [2][3], but has 2 rows of 2");
}

static void two_arrays_are_never_merged(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"int a[1][2] = {5,9};\nint b[1][2] = {0,0};", "line 2: a second array, \"b\","},
        {"int m1[1][2] = {5,9};\nint m2[1][2] = {0,0};", "line 2: a second array, \"m2\","},
        {"m1 = [[5,0],[0,9]]\nm2 = [[0,0],[0,1]]", "line 2: a second array, \"m2\","},
        {"int[][] a = {{5,0},{0,9}};\nint[][] b = {{0,0},{0,1}};", "a second array, \"b\","},
        {"[[5,0],[0,9]]\n[[0,0],[0,1]]", "line 2: a second array"},
        {"int m[2][1][2] = {{{5,9}},{{0,0}}};", "a second array"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_not_read(array(CASES[i][0]), CASES[i][1]);
    }
}

/* Looking each size up would outlast the test's time limit. */
static void many_declarations_take_no_longer_than_their_length(void **state) {
    (void)state;
    assert_rows(read_bytes("a.txt", repeated("", "a[N][M] = {}\n", 200000, "59"), NO_OPTIONS),
                "..");
}

static void weights_need_a_legend(void **state) {
    (void)state;
    static const char WEIGHTS[] = "[[1, 10, 2.5],\n [0, 100, 1]]";
    const fp_load_options own = {.wall_tiles = "0", .tile_costs = "2-99=number,100=7"};
    assert_not_read(array(WEIGHTS), "line 1: cell [1, 0] is 10");
    assert_not_read(array(WEIGHTS), "--wall-tiles 0 --tile-costs");
    static const double COSTS[] = {1, 10, 2.5, FP_IMPASSABLE, 7, 1};
    for (int32_t i = 0; i < 6; i++) {
        assert_cost(read_string("a.txt", WEIGHTS, own), (fp_cell){i % 3, i / 3}, COSTS[i]);
    }
    assert_warned(read_string("a.txt", WEIGHTS, OPTIONS(.wall_tiles = "0", .tile_costs = "1-2=3")),
                  "'10', '2.5', '100': read as terrain");
    assert_not_read(read_string("a.txt", "0,2000000\n0,0", OPTIONS(.tile_costs = "2000000=number")),
                    "from 0.01 to 1000000");
}

static void a_5_or_9_with_a_cost_marks_no_route(void **state) {
    (void)state;
    const read_outcome outcome =
        read_string("a.txt", "159\n951", OPTIONS(.tile_costs = "1-9=number"));
    assert_int_equal(outcome.level->route_count, 0);
    assert_int_equal(outcome.level->rules.moves, 4);
    assert_cost(outcome, (fp_cell){2, 0}, 9);
}

static void a_first_row_with_a_slip_is_no_title(void **state) {
    (void)state;
    assert_not_read(array("[[1,inf,2],[0,1,1]]"), "line 1: 'i' does not belong");
    assert_not_read(array("NaN,212,-1\n-1,212,-1\n-1,-1,-1"), "line 1: 'N' does not belong");
}

static void in_tileds_export_any_tile_is_a_wall(void **state) {
    (void)state;
    assert_rows_unwarned(read_string("a.csv", "-1,0,1\n395,-1,-1\n", NO_OPTIONS), ".##/#..");
    /* Tile 5, flipped. */
    assert_rows(read_string("a.csv", "-1,-2147483643,6\n", OPTIONS(.wall_tiles = "5")), ".#.");
    assert_rows(read_string("a.csv", "-1,5,6\n", OPTIONS(.wall_layers = "map")), ".##");
    assert_not_read(array("[[-1, 0],\n[0, 0]]"), "cell [0, 0] is -1");
}

static void a_fault_in_the_first_row_is_not_blamed_on_a_minus_sign(void **state) {
    (void)state;
    assert_not_read(read_string("a.csv", "-1,5,6\n-1,,6\n", NO_OPTIONS),
                    "line 2: a cell is empty; write 0 for floor, or -1");
    assert_not_read(read_string("a.csv", "-1,,6\n-1,5,6\n", NO_OPTIONS), "line 1: a cell is empty");
    assert_not_read(read_string("a.csv", "-1,5;6\n-1,5,6\n", NO_OPTIONS), "semicolons are mixed");
    assert_not_read(read_string("a.csv", "-1,5,6-7\n-1,5,6\n", NO_OPTIONS), "is not a number");
}

static void a_layer_may_have_more_labels_than_a_byte_counts(void **state) {
    (void)state;
    byte_buffer text;
    FILE *out = open_memstream(&text.bytes, &text.size);
    for (int tile = 0; tile < 600; tile++) {
        fprintf(out, "%d,", tile);
    }
    fputs("-1", out);
    fclose(out);
    const read_outcome outcome = read_bytes("a.csv", text, OPTIONS(.wall_tiles = "300"));
    assert_int_equal(fp_map_count(outcome.level->map, FP_WALL), 1);
    assert_cost(outcome, (fp_cell){300, 0}, FP_IMPASSABLE);
}

static read_outcome borderless(const char *rows) {
    return read_bytes("a.map", formatted("border_size=0\nusage=map\n\n%s", rows), NO_OPTIONS);
}

static void impassable_and_unwalkable_codes_are_walls(void **state) {
    (void)state;
    assert_rows_unwarned(borderless("Xu, Xos^Efs, Qxu, Ql, Mm^Xm, Gg^Xo, Gg^Qov, Mv, _off^_usr"),
                         "#########");
}

static void a_code_costs_what_it_does_a_foot_soldier(void **state) {
    (void)state;
    static const struct {
        const char *code;
        double cost;
    } CASES[] = {{"Gg", 1},     {"Wo", FP_IMPASSABLE}, {"Mm", 3},     {"Gg^Fp", 2},
                 {"Aa^Fp", 3},  {"Qxu^Bs|", 2},        {"Gg^Bs/", 1}, {"Ql^Bsb\\", 1},
                 {"Qxu^Vh", 1}, {"Qxu^Uf", 2},         {"Ww^Vm", 3},  {"Hh^Pw|o", 2},
                 {"Zic^Vh", 1}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        const read_outcome outcome = borderless(CASES[i].code);
        assert_true(outcome.level->terrains[0].has_color);
        assert_cost(outcome, (fp_cell){0, 0}, CASES[i].cost);
    }
}

static void a_code_that_wesnoth_lacks_is_a_doubt(void **state) {
    (void)state;
    assert_warned(borderless("Xu, Zic"), "--tile-costs");
    assert_warned(borderless("Xu, Gg^Zz"), "Gg^Zz");
    assert_warned(borderless("Gg, Xzz"), "--accept unread");
    assert_rows(borderless("Xzz, Gg^Qzz"), "##");
}

static void a_header_and_an_index_from_0_are_no_cells(void **state) {
    (void)state;
    assert_route(read_string("a.csv", ",0,1,2,3,4\r\n0,5,0,1,0,9\r\n1,0,0,0,0,0\r\n", NO_OPTIONS),
                 (fp_cell){0, 0}, (fp_cell){4, 0});
    assert_rows_unwarned(read_string("a.csv", ";0;1;2\n0;0;1;0\n1;1;0;0\n2;0;0;1", NO_OPTIONS),
                         ".#./#../..#");
    assert_not_read(read_string("a.csv", ",0,1,2\n0,0,1,0\n1,1,0\n", NO_OPTIONS), "line 3");
}

static void a_scenario_scales_its_map(void **state) {
    (void)state;
    assert_rows_unwarned(
        read_string(SAMPLES "other/a.scen", "version 1\n0 scaled.map 4 3 0 0 1 0 1\n", NO_OPTIONS),
        "..##/..##/....");
    assert_rows(
        read_string(SAMPLES "other/a.scen", "version 1\n0 scaled.map 2 1 0 0 0 0 0\n", NO_OPTIONS),
        ".#");
    assert_not_read(read_string(SAMPLES "other/a.scen",
                                "version 1\n0 scaled.map 9000 1 0 0 0 0 0\n", NO_OPTIONS),
                    "8192");
}

static void sides_1_and_2_are_the_route(void **state) {
    (void)state;
    assert_route(borderless("3 Ke, Gg, 2 Ke\nGg, camp 1 Kh, 12 Ke"), (fp_cell){1, 1},
                 (fp_cell){2, 0});
    const read_outcome alone = borderless("1 Ke, Gg");
    assert_int_equal(alone.level->route_count, 0);
    assert_int_equal(fp_map_grid(alone.level->map), FP_GRID_HEX_EVEN_Q);
    fp_level_destroy(alone.level);
}

static void no_unit_enters_the_border(void **state) {
    (void)state;
    static const char MAP[] = "Gg, Gg, Gg\nGg, Gg, Gg\nGg, Gg, Gg\nGg, Gg, Xu\n";
    assert_rows(read_string("a.map", MAP, NO_OPTIONS), "~~~/~,~/~,~/~~#");
    assert_cost(read_string("a.map", MAP, NO_OPTIONS), (fp_cell){0, 1}, FP_IMPASSABLE);
    assert_rows(read_string("a.map", MAP, OPTIONS(.ignore_layers = "border")), ",,,/,,,/,,,/,,#");
    assert_rows(borderless(MAP), ",,,/,,,/,,,/,,#");
}

static void patterns_name_families_of_codes(void **state) {
    (void)state;
    const fp_load_options options = {.tile_costs = "*^F*=2,W*=3,Wo=wall"};
    static const double COSTS[] = {1, 2, 3, FP_IMPASSABLE};
    for (int32_t x = 0; x < 4; x++) {
        assert_cost(read_string("a.map", "Gg, Hh^Fp, Wwf, Wo", options), (fp_cell){x, 0}, COSTS[x]);
    }
}

static void a_broken_map_is_named(void **state) {
    (void)state;
    assert_not_read(borderless("Gg, Gg\nGg"), "line 5: this row has 1 cells, but the first has 2");
    assert_not_read(borderless("Gg, G-g"), "cell [1, 0] is \"G-g\", not a terrain code");
    assert_not_read(borderless("Gg, , Gg"), "cell [1, 0] is \"\"");
    assert_not_read(read_bytes("a.map", repeated("", "Gg,", FP_MAX_SIDE, "Gg"), NO_OPTIONS),
                    "8192");
}

static const char *const PATHS[] = {SAMPLES "tiled/object-walls.tmx",
                                    SAMPLES "tiled/template-poly.tmj",
                                    SAMPLES "tiled/tiled-map.json",
                                    SAMPLES "text/ascii-maze.txt",
                                    SAMPLES "text/ascii-maze-spaces.txt",
                                    SAMPLES "text/characters.txt",
                                    SAMPLES "text/wrapped-array.txt",
                                    SAMPLES "text/tiled-export.csv",
                                    SAMPLES "other/worlds.ldtk",
                                    SAMPLES "other/linked.json",
                                    SAMPLES "other/ros.yaml",
                                    SAMPLES "other/text.pgm",
                                    SAMPLES "other/wesnoth.map",
                                    SAMPLES "other/warehouse-E.map",
                                    SAMPLES "sibling/scen/a.map.scen"};

static byte_buffer rewritten(const char *path, const char *mark, bool crlf) {
    char *text = NULL;
    size_t size = 0;
    fp_message message;
    assert_true(fp_load_file(path, &text, &size, &message));
    byte_buffer bytes = repeated(mark, "  ", size, "");
    bytes.size = strlen(mark);
    for (size_t i = 0; i < size; i++) {
        if (crlf && text[i] == '\n') {
            bytes.bytes[bytes.size++] = '\r';
        }
        bytes.bytes[bytes.size++] = text[i];
    }
    free(text);
    return bytes;
}

static void assert_all_read_alike(const char *mark, bool crlf, bool upper_case) {
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        const read_outcome plain = read_file(PATHS[i], NO_OPTIONS);
        assert_non_null(plain.level);
        fp_filepath name = fp_filepath_of(PATHS[i]);
        for (char *at = strrchr(name.text, '.'); upper_case && *at != '\0'; at++) {
            *at = (char)toupper(*at);
        }
        const read_outcome other =
            read_bytes(name.text, rewritten(PATHS[i], mark, crlf), NO_OPTIONS);
        assert_int_equal(strlen(other.message.text), strlen(plain.message.text));
        assert_same_level(other, plain.level);
        fp_level_destroy(plain.level);
    }
}

static void with_crlf(void **state) {
    (void)state;
    assert_all_read_alike("", true, false);
}

static void with_a_byte_order_mark(void **state) {
    (void)state;
    assert_all_read_alike("\xEF\xBB\xBF", false, false);
}

static void with_an_upper_case_extension(void **state) {
    (void)state;
    assert_all_read_alike("", false, true);
}

static void with_backslashes_in_a_name(void **state) {
    (void)state;
    assert_rows(read_string(SAMPLES "text/a.yaml", "image: ..\\other\\ros.pgm", NO_OPTIONS),
                ".#./.#./...");
}

static void a_name_does_not_climb_out_of_a_network_share(void **state) {
    (void)state;
    assert_string_equal(fp_relative_path("//one/share/a.json", "//two/share/b.tmx").text,
                        "//two/share/b.tmx");
    assert_string_equal(fp_relative_path("//one/share/x/a.json", "//one/share/b.tmx").text,
                        "../b.tmx");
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
        cmocka_unit_test(a_declared_size_shapes_a_flat_array),
        cmocka_unit_test(a_shape_in_doubt_is_said),
        cmocka_unit_test(two_arrays_are_never_merged),
        cmocka_unit_test(many_declarations_take_no_longer_than_their_length),
        cmocka_unit_test(weights_need_a_legend),
        cmocka_unit_test(a_5_or_9_with_a_cost_marks_no_route),
        cmocka_unit_test(a_first_row_with_a_slip_is_no_title),
        cmocka_unit_test(in_tileds_export_any_tile_is_a_wall),
        cmocka_unit_test(a_fault_in_the_first_row_is_not_blamed_on_a_minus_sign),
        cmocka_unit_test(a_layer_may_have_more_labels_than_a_byte_counts),
        cmocka_unit_test(impassable_and_unwalkable_codes_are_walls),
        cmocka_unit_test(a_code_costs_what_it_does_a_foot_soldier),
        cmocka_unit_test(a_code_that_wesnoth_lacks_is_a_doubt),
        cmocka_unit_test(a_header_and_an_index_from_0_are_no_cells),
        cmocka_unit_test(a_scenario_scales_its_map),
        cmocka_unit_test(sides_1_and_2_are_the_route),
        cmocka_unit_test(no_unit_enters_the_border),
        cmocka_unit_test(patterns_name_families_of_codes),
        cmocka_unit_test(a_broken_map_is_named),
        cmocka_unit_test(with_crlf),
        cmocka_unit_test(with_a_byte_order_mark),
        cmocka_unit_test(with_an_upper_case_extension),
        cmocka_unit_test(with_backslashes_in_a_name),
        cmocka_unit_test(a_name_does_not_climb_out_of_a_network_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
