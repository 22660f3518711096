/* Digit maps, and Moving AI maps and scenarios. */
#include "scratch.h"

#include <formats/scenario.h>
#include <stdio.h>
#include <sys/stat.h>

static void ordinary_variations_give_the_clean_map(void **state) {
    (void)state;
    static const char *const variations[] = {
        "5010\r0709",
        "\xEF\xBB\xBF\r\n5010\r\n\r\n0009\r\n\r\n",
        "港口 café\n2nd try, 2024\n\n5 0 1 0\n0 0 0 9\n\nDrawn by hand\n",
        "sep=;\nA;B;C;D\n5;0;1;0;;\n0;0;0;9;;\n;;;;;\n",
        ",,,,\n,5,0,1,0\n,0,0,0,9\n",
        "\"5\",\"0\",\"1\",\"0\"\n\"0\",\"0\",\"0\",\"9\"\n",
        "5\xC2\xA0 0 1 0\n0 0 0 9",
        "5.0,0.0,1.0,0.0\n0.0,0.0,0.0,9.0\n",
        "5.00e+00 0.00e+00 1.00e+00 0.00e+00\n0.00E+00 0.00E+00 0.00E+00 9.00E+00\n",
        "# the yard\n5 0 1 0 // 1 1\n/* 1 1 1 1\n1 1 1 1 */ 0 0 0 9\n",
        "#define W 4\nint map[2][W] = {{5,0,1,0},{0,0,0,9}};",
        "int main() {\nint map[] = {\n5,0,1,0,\n0,0,0,9,\n};\n}",
        "int[][] map = {\n new int[]{5,0,1,0},\n new int[]{0,0,0,9}\n};",
        "grid = np.array([[5, 0,\n 1, 0],\n [0, 0,\n 0, 9]], dtype=int)",
        "{\"map\": [\n[\n5,\n0,\n1,\n0\n],\n[\n0,\n0,\n0,\n9\n]\n], \"by\": \"me\"}",
        "rows = ['5010', '0009']",
        "const char *rows[] = {\n\"5010\",\n\"0009\",\n};",
        "((5,0,1,0),(0,0,0,9))",
    };
    fp_level *clean = load_text("clean.txt", "5010\n0009\n");
    for (size_t i = 0; i < COUNT(variations); i++) {
        fp_level *level = load_text("Übung 地图.CSV", variations[i]);
        assert_same_cells(clean, level);
        assert_close(solve_route(level, 0).cost, 40);
        fp_level_destroy(level);
    }
    fp_level_destroy(clean);
}

static void what_could_be_misread_is_refused(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"", "no row of digits"},
        {"5010\n009\n", "line 2: this row has 3 cells, but the first has 4"},
        {"5010\n0209\n", "line 2: cell [1, 1] is 2"},
        {"5,,1,0\n0,,0,9\n", "line 1: a cell is empty"},
        {",0,1,0\n5,0,9,\n", "line 2: a cell is empty"},
        {"5 10 0\n0 0 0 9\n", "line 2: this row has 4 cells, but the first has 3"},
        {"[5 0; 0 9]", "semicolons are mixed"},
        {"O010\n5009\n", "line 1: 'O' does not belong"},
        {"5009\n00l0\n", "line 2: 'l' does not belong"},
        {"5009\nO010\n", "line 2: 'O' does not belong"},
        {"-2,0,0\n5,0,9\n", "line 1: cell [0, 0] is -2"},
        {"0.5,0,0\n5,0,9\n", "line 1: cell [0, 0] is 0.5"},
        {"0 0 1 0 top row\n5 0 0 9\n", "line 1: 't' does not belong"},
        {"#N/A,0,0,0\n5,0,0,9\n", "line 1: '#' does not belong"},
        {"5009\nsecond map\n0000\n", "line 2: 's' does not belong"},
        {"{{5,0},\n{0,9},\n", "cut short"},
        {"5090\n0009\n", "cell [3, 1]: a second goal"},
        {"5000000000000000000000000000000000000005", "more than 32 cells from the first"},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        write_text("bad.txt", faults[i][0]);
        assert_refused("bad.txt", faults[i][1]);
    }
    FILE *wide = fopen("wide.txt", "wb");
    assert_non_null(wide);
    fwrite("\xFF\xFE\x35\0\x39\0", 1, 6, wide);
    fclose(wide);
    assert_refused("wide.txt", "UTF-16");
}

static void the_fives_are_the_footprint(void **state) {
    (void)state;
    fp_level *level = load_text("block.txt", "05550\n05550\n05559\n");
    assert_string_equal(level->units[0].shape_name, "3x3");
    assert_true(level->routes[0].start.cell.x == 2 && level->routes[0].start.cell.y == 1);
    fp_level_destroy(level);

    level = load_text("bent.txt", "0050\n0559\n");
    assert_true(level->routes[0].start.cell.x == 2 && level->routes[0].start.cell.y == 0);
    assert_int_equal(fp_shape_offsets(&level->units[0].shape, NULL, 0), 3);
    assert_true(fp_shape_has(&level->units[0].shape, (fp_offset){-1, 1}));
    fp_level_destroy(level);
}

static void on_hexes_the_unit_covers_the_same_cells(void **state) {
    (void)state;
    static const char digits[] = "0 0 0 0\n0 5 5 0\n0 5 5 9\n";
    write_text("hex.txt", digits);
    for (fp_grid grid = FP_GRID_HEX_ODD_R; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        fp_level *level = NULL;
        fp_message message;
        const fp_load_options options = {.has_grid = true, .grid = grid};
        assert_true(fp_level_load("hex.txt", &options, &level, &message));
        assert_int_equal(fp_map_grid(level->map), grid);
        assert_contains(save(level, "again.txt").text, "drops the hex grid");
        assert_file_holds("again.txt", digits);
        fp_level_destroy(level);
    }
}

static void half_a_route_gets_a_warning(void **state) {
    (void)state;
    write_text("half.txt", "550\n");
    fp_level *level = NULL;
    fp_message message;
    assert_true(fp_level_load("half.txt", NULL, &level, &message));
    assert_contains(message.text, "no goal (9)");
    assert_int_equal(level->route_count, 0);
    assert_string_equal(level->units[0].shape_name, "2x1");
    fp_level_destroy(level);
}

static void saving_says_what_is_dropped(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    const fp_message dropped = save(level, "less.csv");
    assert_file_holds("less.csv", "5,5,0,0,1,0,0,0,0,0\n5,5,0,0,1,0,0,1,1,0\n"
                                  "0,0,0,0,0,0,0,0,0,0\n0,0,0,0,0,0,0,0,0,9\n");
    static const char *const losses[] = {"corner rule", "level's name", "\"user\" data", "terrain",
                                         "every route", "other units",  "expects"};
    for (size_t i = 0; i < COUNT(losses); i++) {
        assert_contains(dropped.text, losses[i]);
    }
    level->routes[0].goal = (fp_cell){4, 0};
    assert_contains(save(level, "less.csv").text, "the walls under the start or the goal");
    level->routes[0].goal = (fp_cell){1, 1};
    assert_contains(save(level, "less.csv").text, "the unit's cells on the goal");
    fp_level_destroy(level);
}

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

static void every_letter_is_read(void **state) {
    (void)state;
    fp_level *level = load_text("letters.MAP", "\xEF\xBB\xBFtype octile\r\nwidth\t4 \r\n\r\n"
                                               "height 2\r\nmap\r\n.G@O\r\n\r\nTSW.");
    assert_memory_equal(fp_map_cells(level->map), "..###SW.", 8);
    assert_close(fp_level_terrain(level, 'S')->cost, 1);
    assert_true(fp_level_terrain(level, 'W')->cost == FP_IMPASSABLE);
    assert_string_equal(save(level, "again.map").text, "");
    assert_file_holds("again.map", HEADER "..@@\n@SW.\n");
    fp_level_destroy(level);
}

static void saving_a_map_says_what_is_dropped(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    assert_contains(save(level, "less.map").text, "swamp or water); the units; the routes");
    assert_file_holds("less.map", "type octile\nheight 4\nwidth 10\nmap\n"
                                  "....@.....\n....@..WW.\n..SS......\n..SS....SS\n");
    fp_level_destroy(level);
}

static void a_bad_map_is_refused(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"", "ends before the line \"map\""},
        {"size 4\n", "line 1: expected type, height, width or map"},
        {"height 2\nmap\n", "must come before"},
        {"height 99999999999\n", "line 1: the height must be from 1 to the limit of 8192"},
        {HEADER "....\n", "ends after 1 of its 2 rows"},
        {HEADER "....\n...\n", "line 6: this row has 3 cells"},
        {HEADER "....\n.. .\n", "line 6: cell [2, 1] is ' '"},
        {HEADER "....\n....\n....\n", "line 7: more rows than the height"},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        write_text("bad.map", faults[i][0]);
        assert_refused("bad.map", faults[i][1]);
    }
}

static void a_scenario_is_its_map_with_a_route_a_query(void **state) {
    (void)state;
    static const char *const variations[] = {
        "version 1\n0\tmy yard.map\t4\t2\t0\t0\t1\t1\t1.41421356\n"
        "0\tmy yard.map\t4\t2\t0\t0\t3\t0\t0\n0\tmy yard.map\t4\t2\t1\t1\t1\t1\t0\n",
        "version 1.0\r\n\r\n0 maps/gone/my yard.map 4 2 0 0 1 1 1.41\r\n"
        "0 maps/gone/my yard.map 4 2 0 0 3 0 0.00 \r\n0 maps/gone/my yard.map 4 2 1 1 1 1 0",
    };
    assert_int_equal(mkdir("folder", 0700), 0);
    write_text("folder/my yard.map", HEADER "..@.\n..@.\n");
    for (size_t i = 0; i < COUNT(variations); i++) {
        fp_level *level = load_text("folder/yard.scen", variations[i]);
        assert_int_equal(level->route_count, 3);
        assert_string_equal(level->routes[1].name, "2: 0,0 to 3,0");
        assert_int_equal(level->routes[1].expect, FP_EXPECT_NO_PATH);
        assert_null(fp_scenario_difference(level, 0));
        for (size_t route = 0; route < level->route_count; route++) {
            const solved_route outcome = solve_route(level, route);
            assert_true(fp_route_holds(level, &level->routes[route], outcome.status, outcome.cost));
            assert_true(fp_scenario_agrees(&level->routes[route], outcome.status, outcome.cost));
        }
        assert_false(fp_route_holds(level, &level->routes[0], FP_STATUS_FOUND, 1.42));
        assert_false(fp_scenario_agrees(&level->routes[0], FP_STATUS_FOUND, 1.4));
        fp_level_destroy(level);
    }
}

static void a_bad_scenario_is_refused(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"version 2\n", "line 1: a Moving AI scenario must begin with \"version 1\""},
        {"version 1\n", "no queries"},
        {"version 1\n0 a.map 4 2 0 0 1\n", "line 2: expected bucket, map"},
        {"version 1\n0 a.map 4 2 0 0 1 1 1,41\n", "line 2: the length must be a number"},
        {"version 1\n0 a.map 4 2 0 0 1 1 1\n0 a.map 4 3 0 0 1 1 1\n",
         "for a map of 4x3, but the map is 4x2"},
        {"version 1\n0 a.map 4 2 0 0 4 1 1\n", "off the map"},
        {"version 1\n0 b.map 4 2 0 0 1 1 1\n", "cannot find the map \"b.map\""},
        {"version 1\n0 bad.scen 4 2 0 0 1 1 1\n", "is not a .map file"},
        {"version 1\n0 a.map 4 2 0 0 1 1 1\n0 b.map 4 2 0 0 1 1 1\n", "line 3: a second map"},
    };
    write_text("a.map", HEADER "....\n....\n");
    for (size_t i = 0; i < COUNT(faults); i++) {
        write_text("bad.scen", faults[i][0]);
        assert_refused("bad.scen", faults[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_variations_give_the_clean_map),
        cmocka_unit_test(what_could_be_misread_is_refused),
        cmocka_unit_test(the_fives_are_the_footprint),
        cmocka_unit_test(on_hexes_the_unit_covers_the_same_cells),
        cmocka_unit_test(half_a_route_gets_a_warning),
        cmocka_unit_test(saving_says_what_is_dropped),
        cmocka_unit_test(every_letter_is_read),
        cmocka_unit_test(saving_a_map_says_what_is_dropped),
        cmocka_unit_test(a_bad_map_is_refused),
        cmocka_unit_test(a_scenario_is_its_map_with_a_route_a_query),
        cmocka_unit_test(a_bad_scenario_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
