/* Reading a level file, from disk or from memory: its values, its errors and its limits. */
#include "scratch.h"

#include <formats/format.h>
#include <formats/loading.h>
#include <level/edit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* So that the JSON below may be written with single quotes. */
static void write_json(const char *path, const char *format, const char *part) {
    char text[512];
    const char *slot = strchr(format, '%');
    snprintf(text, sizeof text, "%.*s%s%s", (int)(slot - format), format, part, slot + 1);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(path, text);
}

static void format_1_is_read_in_full(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    assert_string_equal(level->name, "Every key: café, 港口, \"quoted\"");
    assert_int_equal(level->rules.corners, FP_CORNERS_ONE);
    assert_close(level->rules.diagonal, 14);
    assert_int_equal(fp_level_terrain(level, ',')->color, 0xC9B08A);
    assert_false(fp_level_terrain(level, '~')->has_color);
    const fp_unit_def tank = fp_level_unit_def(level, 0);
    const fp_unit_def hovercraft = fp_level_unit_def(level, 1);
    assert_true(!tank.turns && tank.costs[','] == 2.5 && tank.costs['~'] == FP_IMPASSABLE);
    assert_true(hovercraft.turns && hovercraft.turn_cost == 5 && hovercraft.costs['~'] == 1);
    assert_true(hovercraft.costs['"'] == FP_IMPASSABLE);
    assert_true(fp_shape_has(&hovercraft.shape, (fp_offset){-1, 0}));
    const fp_route *route = &level->routes[1];
    assert_true(route->unit == 1 && route->start.heading == 1 && route->goal.x == 4);
    assert_true(route->arrive == FP_ARRIVE_ANCHOR && route->expect == FP_EXPECT_NO_PATH);
    assert_true(!route->has_max_cost && level->routes[0].max_cost == 200);
    assert_int_equal(solve_route(level, 0).status, FP_STATUS_FOUND);
    assert_int_equal(solve_route(level, 1).status, FP_STATUS_GOAL_BLOCKED);
    fp_level_destroy(level);
}

static void a_copy_saves_all_that_the_level_has(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    fp_level *copy = NULL;
    assert_int_equal(fp_level_copy(level, &copy), FP_OK);
    fp_level_destroy(level);
    assert_string_equal(save(copy, "港口 café.JSON").text, "");
    char *original = read_text(UPGRADED_1);
    assert_file_holds("港口 café.JSON", original);
    free(original);
    fp_level_destroy(copy);
}

static void absent_keys_have_their_defaults(void **state) {
    (void)state;
    write_json("least.json", "\xEF\xBB\xBF\r\n{'footpath': 1.0,\r\n'map': ['..'], %}\r\n\r\n",
               "'straight': 2, 'routes': [{'start': [0, 0], 'goal': [1.0, 0]}]");
    fp_level *level = load("least.json");
    assert_int_equal(fp_map_grid(level->map), FP_GRID_SQUARE);
    assert_true(level->rules.moves == 8 && level->rules.corners == FP_CORNERS_NEVER);
    assert_close(level->rules.diagonal, 2 * sqrt(2));
    assert_int_equal(level->unit_count, 1);
    assert_true(level->routes[0].arrive == FP_ARRIVE_COVER && !level->routes[0].has_max_cost);
    assert_close(solve_route(level, 0).cost, 2);
    assert_string_equal(fp_level_description(level).text, "");
    fp_level_destroy(level);
}

typedef struct file_fault {
    const char *json, *cause;
} file_fault;

static void assert_faults(const char *format, const file_fault *faults, size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_json("bad.json", format, faults[i].json);
        assert_refused("bad.json", faults[i].cause);
    }
}

static void a_bad_file_or_map_is_refused(void **state) {
    (void)state;
    static const file_fault faults[] = {
        {"", "line 1"},
        {"[1]", "not a Footpath level"},
        {"{'footpath': 1,\n 'map': ['..'],}", "line 2, column 16: not valid JSON"},
        {"{'footpath': 1, 'footpath': 1}", "duplicate object key"},
        {"{'footpath': 1, 'name': 'caf\xE9'}", "save as UTF-8"},
        {"{'footpath': 3, 'name': '\\u0000'}", "the character \\u0000, which Footpath cannot hold"},
        {"{'footpath': 3, '\\u0000': 1}", "the character \\u0000, which Footpath cannot hold"},
        {"version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer"},
        {"{'footpath': 4, 'map': 7}", "format 4 needs a newer Footpath"},
        {"{'footpath': '1'}", "footpath: must be a whole number from 1 to 3"},
        {"{'footpath': 1}", "map: is missing"},
        {"{'footpath': 1, 'map': '..'}", "map: must be a list"},
        {"{'footpath': 1, 'map': ['']}", "map[0]: must be a row"},
        {"{'footpath': 1, 'map': ['..', [0, 0]]}", "map[1]: must be a row"},
        {"{'footpath': 1, 'map': ['..', '.']}", "row 1 has 1 cells, but row 0 has 2"},
        {"{'footpath': 1, 'map': ['..', '.~']}", "cell [1, 1] is '~'"},
        {"{'footpath': 1, 'map': ['.é']}", "cell [1, 0] is the byte 0xC3"},
    };
    assert_faults("%", faults, COUNT(faults));
}

static void a_bad_setting_terrain_or_unit_is_refused(void **state) {
    (void)state;
    static const file_fault faults[] = {
        {"'name': 7", "name: must be text"},
        {"'description': 7", "description: must be text"},
        {"'terrain': {',': {'labels': '7'}}", "labels: only a level that has a \"source\""},
        {"'grid': 'round'", "hex-odd-q or hex-even-q, not \"round\""},
        {"'moves': 6", "moves: must be 4 or 8, not 6"},
        {"'corners': true", "corners: must be never, one or always"},
        {"'straight': 0", "straight: must be a number from 0.001 to 1000000"},
        {"'straight': 10, 'diagonal': 21", "diagonal: must be a number from 10 to 20"},
        {"'terrain': []", "terrain: must be an object"},
        {"'terrain': {'ab': {}}", "terrain[\"ab\"]: the key must be one"},
        {"'terrain': {'#': {}}", "floor and wall are fixed"},
        {"'terrain': {',': 3}", "terrain[\",\"]: must be an object"},
        {"'terrain': {',': {'cost': 0}}", "terrain[\",\"].cost: must be from 0.01 to 1000000"},
        {"'terrain': {',': {'cost': '3'}}", "cost: must be"},
        {"'terrain': {',': {'color': 'red'}}", "color: must be like"},
        {"'units': [7]", "units[0]: must be an object"},
        {"'units': [{'name': 'a'}, {'name': 'a'}]", "units[1].name: duplicate: units[0]"},
        {"'units': [{'shape': '0x2'}]", "units[0].shape: must be WxH"},
        {"'units': [{'shape': [[1, 0]]}]", "must include the anchor"},
        {"'units': [{'shape': [[0, 0], [33, 0]]}]", "shape[1]: must be two whole numbers"},
        {"'units': [{'turn_cost': -1}]", "units[0].turn_cost"},
        {"'units': [{'costs': 1}]", "units[0].costs: must be an object"},
        {"'units': [{'costs': {'~': 1}}]", "costs[\"~\"]: \"terrain\" does not declare"},
        {"'units': [{'costs': {'.': 1000001}}]", "costs[\".\"]: must be from"},
        {"'routes': [{'goal': [0, 0]}]", "routes[0].start: is missing"},
        {"'routes': [{'start': [0.5, 0]}]", "routes[0].start: must be a cell"},
        {"'routes': [{'start': [0, 0], 'goal': [2, 0]}]", "goal: [2, 0] is off the map"},
    };
    assert_faults("{'footpath': 3, 'map': ['..'], %}", faults, COUNT(faults));
}

static void a_bad_route_is_refused(void **state) {
    (void)state;
    static const file_fault faults[] = {
        {"'unit': 'tank'", "routes[0].unit: unknown unit \"tank\""},
        {"'heading': 4", "heading: must be a whole number from 0 to 3"},
        {"'arrive': 'near'", "arrive: must be cover or anchor"},
        {"'expect': 'found'", "expect: must be path or no-path"},
        {"'max_cost': -1", "max_cost: must be a number from 0, not -1"},
        {"'name': 'a'}, {'name': 'a'", "routes[1].name: duplicate"},
    };
    assert_faults(
        "{'footpath': 1, 'map': ['..'], 'routes': [{'start': [0, 0], 'goal': [1, 0], %}]}", faults,
        COUNT(faults));
}

static void a_level_that_would_not_open_again_is_not_saved(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    fp_map_set(level->map, (fp_cell){1, 2}, '?');
    fp_message message;
    assert_false(fp_level_save(level, "unsound.json", &message));
    assert_contains(message.text, "unsound.json: cannot save: map: cell [1, 2] is '?'");
    assert_int_not_equal(access("unsound.json", F_OK), 0);
    fp_level_destroy(level);
}

static void the_extension_chooses_the_format(void **state) {
    (void)state;
    assert_ptr_equal(fp_format_of("A.JSON"), fp_format_at(0));
    assert_null(fp_format_of("json"));
    write_text("level.doc", "Dear Sir");
    assert_refused("level.doc", "the name must end in one of .json .txt");
    assert_refused("absent.json", "cannot open");
    fp_level *level = load(FORMAT_1);
    fp_message message;
    assert_false(fp_level_save(level, "queries.scen", &message));
    assert_contains(message.text, "cannot save this kind of file");
    fp_level_destroy(level);
}

#define LEVEL "{\"footpath\": 1, \"map\": [\".\"], "

static void a_file_past_the_limit_is_not_read(void **state) {
    (void)state;
    write_text("huge.json", "");
    assert_int_equal(truncate("huge.json", (off_t)FP_MAX_FILE_SIZE + 1), 0);
    assert_refused("huge.json", "larger than the limit of 256 MiB");
}

static void a_map_may_be_as_wide_or_high_as_the_limit(void **state) {
    (void)state;
    static const char *const files[][4] = {
        {"wide.txt", "0", "0", ""},
        {"high.txt", "0", "\n0", ""},
        {"wide.json", "{\"footpath\": 1, \"map\": [\".", ".", "\"]}"},
        {"high.json", "{\"footpath\": 1, \"map\": [\".\"", ", \".\"", "]}"},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        write_repeated(files[i][0], files[i][1], files[i][2], FP_MAX_SIDE - 1, files[i][3]);
        fp_level *level = load(files[i][0]);
        assert_int_equal(fp_map_count(level->map, FP_FLOOR), FP_MAX_SIDE);
        fp_level_destroy(level);
        write_repeated(files[i][0], files[i][1], files[i][2], FP_MAX_SIDE, files[i][3]);
        assert_refused(files[i][0], "8192");
    }
}

static void json_that_would_balloon_is_not_parsed(void **state) {
    (void)state;
    write_repeated("deep.json", LEVEL "\"x\":\n", "[", 100000, "");
    assert_refused("deep.json", "line 2: nested deeper than the limit of 100");
    write_repeated("many.json", LEVEL "\"x\": [", "{},{},{},{},{},", 300000, "{}]}");
    assert_refused("many.json", "more values than the limit");
    write_repeated("text.json", LEVEL "\"x\": \"\\\"", "[", 1000, "\"}");
    fp_level_destroy(load("text.json"));
}

static void units_and_routes_are_limited(void **state) {
    (void)state;
    write_repeated("units.json", LEVEL "\"units\": [", "{},", FP_MAX_UNITS, "{}]}");
    assert_refused("units.json", "units: 1001 items are more than the limit of 1000");
    write_repeated("routes.json", LEVEL "\"routes\": [", "0,", FP_MAX_ROUTES, "0]}");
    assert_refused("routes.json", "the limit of 100000");
    write_text("a.map", "height 1\nwidth 1\nmap\n.\n");
    write_repeated("long.scen", "version 1\n", "0 a.map 1 1 0 0 0 0 0\n", FP_MAX_ROUTES + 1, "");
    assert_refused("long.scen", "line 100002: more queries than the limit");
}

/* Anything quadratic in the routes would outlast the test's time limit. */
static void the_most_routes_load(void **state) {
    (void)state;
    write_repeated("most.json", LEVEL "\"routes\": [", "{\"start\": [0, 0], \"goal\": [0, 0]},",
                   FP_MAX_ROUTES - 1, "{\"start\": [0, 0], \"goal\": [0, 0]}]}");
    fp_level *level = load("most.json");
    assert_int_equal(level->route_count, FP_MAX_ROUTES);
    assert_string_equal(level->routes[FP_MAX_ROUTES - 1].name, "route 100000");
    assert_null(fp_level_add_route(level, "one more"));
    fp_level_destroy(level);
}

static void only_the_given_bytes_are_read(void **state) {
    (void)state;
    const char bytes[] = {'0', '1', '\n', '0', '2'};
    const fp_load_options options = {.has_grid = true, .grid = FP_GRID_HEX_ODD_Q};
    fp_level *level = NULL;
    fp_message message = {"stale"};
    assert_true(fp_level_load_memory("a.TXT", bytes, 3, &options, &level, &message));
    assert_string_equal(message.text, "");
    assert_int_equal(fp_map_height(level->map), 1);
    assert_int_equal(fp_map_grid(level->map), FP_GRID_HEX_ODD_Q);
    fp_level_destroy(level);
    level = NULL;
    assert_false(fp_level_load_memory("a.txt", bytes, sizeof bytes, NULL, &level, &message));
    assert_contains(message.text, "a.txt: line 2");
    assert_false(fp_level_load_memory("a.doc", bytes, 3, NULL, &level, &message));
    assert_contains(message.text, "not plainly a maze");
    assert_false(fp_level_load_memory("a.json", NULL, 0, NULL, &level, &message));
    assert_contains(message.text, "not valid JSON");
    assert_false(
        fp_level_load_memory("a.txt", bytes, FP_MAX_FILE_SIZE + 1, NULL, &level, &message));
    assert_contains(message.text, "limit of 256 MiB");
    assert_null(level);
}

static void referenced_files_are_found_beside_the_name(void **state) {
    (void)state;
    static const char path[] = PROJECT_DIR "/tests/interchange/data/yard.tmx";
    char *text = read_text(path);
    fp_level *from_file = load(path);
    fp_level *level = NULL;
    fp_message message;
    assert_true(fp_level_load_memory(path, text, strlen(text), NULL, &level, &message));
    assert_same_cells(level, from_file);
    fp_level_destroy(level);
    fp_level_destroy(from_file);
    free(text);
}

static void memory_gets_the_bytes_that_a_file_does(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    char *bytes = NULL;
    size_t size = 0;
    fp_message message;
    assert_false(fp_level_save_memory(level, "a.doc", &bytes, &size, &message));
    assert_true(fp_level_save_memory(level, "a.txt", &bytes, &size, &message));
    assert_contains(message.text, "a.txt: this format drops");
    assert_int_equal(size, strlen(bytes));
    assert_file_holds(RELEASED "/every-key.txt", bytes);
    fp_level_free_bytes(bytes);

    assert_int_equal(fp_map_set_cost(level->map, (fp_cell){0, 0}, 2.5), FP_OK);
    assert_false(fp_level_save_memory(level, "a.json", &bytes, &size, &message));
    assert_false(fp_level_save(level, "a.json", &message));
    assert_contains(message.text, "a.json: cannot save cells with costs of their own");
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(format_1_is_read_in_full),
        cmocka_unit_test(a_copy_saves_all_that_the_level_has),
        cmocka_unit_test(absent_keys_have_their_defaults),
        cmocka_unit_test(a_bad_file_or_map_is_refused),
        cmocka_unit_test(a_bad_setting_terrain_or_unit_is_refused),
        cmocka_unit_test(a_bad_route_is_refused),
        cmocka_unit_test(a_level_that_would_not_open_again_is_not_saved),
        cmocka_unit_test(the_extension_chooses_the_format),
        cmocka_unit_test(a_file_past_the_limit_is_not_read),
        cmocka_unit_test(a_map_may_be_as_wide_or_high_as_the_limit),
        cmocka_unit_test(json_that_would_balloon_is_not_parsed),
        cmocka_unit_test(units_and_routes_are_limited),
        cmocka_unit_test(the_most_routes_load),
        cmocka_unit_test(only_the_given_bytes_are_read),
        cmocka_unit_test(referenced_files_are_found_beside_the_name),
        cmocka_unit_test(memory_gets_the_bytes_that_a_file_does),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
