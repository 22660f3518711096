#include "scratch.h"

#include <formats/scenario.h>
#include <sys/stat.h>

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
        {"version 1\n0 a.map 4 3 0 0 1 1 1\n", "for a map of 4x3, but the map is 4x2"},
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
        cmocka_unit_test(every_letter_is_read),
        cmocka_unit_test(saving_a_map_says_what_is_dropped),
        cmocka_unit_test(a_bad_map_is_refused),
        cmocka_unit_test(a_scenario_is_its_map_with_a_route_a_query),
        cmocka_unit_test(a_bad_scenario_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
