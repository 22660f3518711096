/* Mazes of posts, Pac-Man's layouts, mazes under any name, and what a refusal says of other files.
 */
#include "reading.h"

static read_outcome maze(const char *text) {
    return read_string("maze.txt", text, NO_OPTIONS);
}

/* Of the first route, or -1 if it has no path. Frees the level. */
static double cost_of(read_outcome outcome) {
    assert_string_equal(outcome.message.text, "");
    assert_int_equal(outcome.level->route_count, 1);
    const fp_unit_def def = fp_level_unit_def(outcome.level, 0);
    const fp_query query = fp_route_query(outcome.level->routes);
    fp_unit *unit = NULL;
    fp_path path = {0};
    assert_int_equal(fp_unit_create(outcome.level->map, &def, &unit), FP_OK);
    assert_int_equal(fp_find_path(NULL, unit, &query, &path), FP_OK);
    const double cost = path.length > 0 ? path.cost : -1;
    fp_path_free(&path);
    fp_unit_destroy(unit);
    fp_level_destroy(outcome.level);
    return cost;
}

static void a_room_is_a_cell_and_a_wall_an_edge(void **state) {
    (void)state;
    static const char *const SPELLINGS[] = {
        "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o\n",
        "+-+-+\r\n|S|G|\r\n+ + +\r\n|   |\r\n+-+-+",
        "Maze 1\n\n  +--+--+ \n  |S |G |\n\n  +  +  +\n  |     |\n  +--+--+\nby hand\n",
        "+--+--+\n|  |G |\n|S |  |\n+     +\n|     |\n|     |\n+--+--+\n",
        "+---+---+\n| S | G |\n+ * + * +\n| 1 * 2 |\n+---+---+\n"};
    for (size_t i = 0; i < COUNT(SPELLINGS); i++) {
        assert_rows_unwarned(maze(SPELLINGS[i]), "../..");
        assert_close(cost_of(maze(SPELLINGS[i])), 3);
    }
    assert_close(cost_of(maze("+--+--+\n|S |G |\n+--+  +\n|     |\n+--+--+\n")), -1);
}

static void the_nearest_goal_wins(void **state) {
    (void)state;
    assert_close(cost_of(read_file(SAMPLES "text/posts.txt", NO_OPTIONS)), 2);
    assert_warned(maze("+-+-+\n|S S|\n+-+-+\n"), "2 rooms are marked S and 0 G");
}

static void two_gaps_in_the_outer_wall_are_the_route(void **state) {
    (void)state;
    assert_route(maze("+  +--+\n|     |\n+--+  +\n|\n+--+--+\n"), (fp_cell){0, 0}, (fp_cell){1, 1});
}

static void a_slip_in_a_maze_is_named(void **state) {
    (void)state;
    assert_not_read(maze("+--+--+\n|S  |G|\n+--+--+\n"), "line 2, column 5");
    assert_not_read(maze("+--+--+\n|S  G |\n+- +--+\n"), "line 3, column 2");
    assert_not_read(maze("+--+--+\n|S  G |\n+--+--\n"), "line 3, column 7");
    assert_not_read(maze("+--+--+\n|S  G |  |\n+--+--+\n"), "the end of the line");
    assert_not_read(maze("+--+--+\n|S  G |\n+--+--+\n|     |\n"), "cut short");
}

static void a_frame_round_a_map_is_no_maze(void **state) {
    (void)state;
    assert_rows_unwarned(
        read_string("a.txt", "+---+\n|S#G|\n+---+\n", OPTIONS(.wall_tiles = "+,-,|,#")),
        "#####/#.#.#/#####");
}

static void pac_man_goes_to_the_nearest_food(void **state) {
    (void)state;
    assert_rows_unwarned(read_file(SAMPLES "text/ghosts.lay", NO_OPTIONS),
                         "#####/#...#/#...#/#####");
    assert_rows_unwarned(read_string("a.lay", "%%%%\n %P.%\n%%%%%\n", NO_OPTIONS),
                         "####/#..#/####");
    static const char *const NAMES[] = {"a.lay", "a.txt", "a"};
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        assert_close(cost_of(read_string(NAMES[i], "%%%%%%\n%PG .%\n%% . %\n%%%%%%\n", NO_OPTIONS)),
                     3);
    }
}

static void a_maze_opens_under_any_name(void **state) {
    (void)state;
    assert_close(cost_of(read_string("a.maze", "#####\n#S.G#\n#####\n", NO_OPTIONS)), 2);
    assert_close(cost_of(read_string("a.mz", "+-+-+\n|S G|\n+-+-+\n", NO_OPTIONS)), 1);
    assert_not_read(read_string("a.md", "# Notes\nNothing here\n", NO_OPTIONS),
                    "not plainly a maze");
}

static void a_refusal_says_what_the_file_seems_to_be(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"a.TSX", "<?xml version='1.0'?><tileset/>", "a Tiled tileset"},
        {"a.json", "{\"tilewidth\": 8, \"tilecount\": 4}", "a Tiled tileset"},
        {"a.json", "{\"ogmoVersion\": \"3.4.0\", \"layers\": []}", "an Ogmo level"},
        {"a.unity", "", "a Unity file"},
        {"levels", "PK\x03\x04", "an archive"},
        {"a.png", "<html>", "not a PNG, PGM, JPEG, BMP or GIF"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_not_read(read_string(CASES[i][0], CASES[i][1], NO_OPTIONS), CASES[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_a_cell_and_a_wall_an_edge),
        cmocka_unit_test(the_nearest_goal_wins),
        cmocka_unit_test(two_gaps_in_the_outer_wall_are_the_route),
        cmocka_unit_test(a_slip_in_a_maze_is_named),
        cmocka_unit_test(a_frame_round_a_map_is_no_maze),
        cmocka_unit_test(pac_man_goes_to_the_nearest_food),
        cmocka_unit_test(a_maze_opens_under_any_name),
        cmocka_unit_test(a_refusal_says_what_the_file_seems_to_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
