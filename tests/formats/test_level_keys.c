/* The keys of the level file: what becomes of unknown ones, and what other formats keep. */
#include "scratch.h"

#include <formats/share_url.h>
#include <level/edit.h>
#include <level/route.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A level of 4 x 1 cells with these members, in which ' stands for ". */
static void write_level(const char *path, int version, const char *members) {
    char text[1024];
    snprintf(text, sizeof text, "{'footpath': %d, 'map': ['....'], %s}", version, members);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(path, text);
}

static fp_level *open_level(int version, const char *members, fp_message *warning) {
    fp_level *level = NULL;
    write_level("a.json", version, members);
    if (!fp_level_load("a.json", NULL, &level, warning)) {
        fail_msg("%s", warning->text);
    }
    return level;
}

static void assert_saved_with(const fp_level *level, const char *part) {
    assert_string_equal(save(level, "saved.json").text, "");
    char *text = read_text("saved.json");
    assert_contains(text, part);
    free(text);
}

static void every_key_is_read_copied_and_saved_unchanged(void **state) {
    (void)state;
    fp_level *level = load(EVERY_KEY);
    const fp_unit_def car = fp_level_unit_def(level, 0);
    assert_true(car.facing.enabled && car.facing.veer == 1.5 && car.facing.sideways == 0);
    assert_true(car.facing.reverse == 2 && car.turn_run == 1 && !car.fixed_shape);
    const fp_unit_def tank = fp_level_unit_def(level, 1);
    assert_true(tank.fixed_shape && tank.id == 1 && tank.link_count == 3);
    assert_true(tank.links[1].two_way && !fp_link_is_for(&tank.links[1], 1));
    const fp_query cheapest = fp_route_query(&level->routes[1]);
    assert_true(cheapest.goal_count == 2 && cheapest.range == 1 && cheapest.blocked_count == 2);
    assert_true(cheapest.algorithm == FP_ALGORITHM_ASTAR && cheapest.weight == 1);
    const fp_query own = fp_route_search_query(&level->routes[1]);
    assert_true(own.algorithm == FP_ALGORITHM_GREEDY && own.weight == 1.5);
    assert_true(own.heuristic == FP_HEURISTIC_MANHATTAN && own.ties == FP_TIES_STRAIGHT);

    fp_level *copy = NULL;
    assert_int_equal(fp_level_copy(level, &copy), FP_OK);
    fp_level_destroy(level);
    save(copy, "copy.json");
    char *text = read_text(EVERY_KEY);
    assert_file_holds("copy.json", text);
    free(text);
    fp_level_destroy(copy);
}

#define UNIT(members) "'units': [{" members "}]"
#define ROUTE(members) "'routes': [{'start': [0, 0], 'goal': [3, 0], " members "}]"
#define GOALS(cells) "'routes': [{'start': [0, 0], 'goals': " cells "}]"
#define LINK(members) "'links': [{'from': [0, 0], 'to': [3, 0], " members "}]"

static const struct {
    const char *key, *members;
} USES[] = {
    {"links", LINK("'cost': 1")},
    {"facing", UNIT("'facing': {}")},
    {"turn_run", UNIT("'turn_run': 2")},
    {"rotate_shape", UNIT("'rotate_shape': false")},
    {"range", ROUTE("'range': 1")},
    {"goal_heading", ROUTE("'goal_heading': 0")},
    {"blocked", ROUTE("'blocked': [[1, 0]]")},
    {"min_cost", ROUTE("'min_cost': 0")},
    {"search", ROUTE("'search': {}")},
};

static void keys_that_say_nothing_are_not_saved(void **state) {
    (void)state;
    fp_message warning;
    fp_level *level = open_level(2,
                                 "'links': [], " UNIT("'turn_run': 0, 'rotate_shape': true") ", " //
                                 GOALS("[[3, 0]], 'range': 0, 'blocked': [], 'search': null"),
                                 &warning);
    const fp_search_settings usual = fp_default_search(FP_ALGORITHM_ASTAR);
    fp_route_set_search(&level->routes[0], &usual);
    assert_saved_with(level, "\"footpath\": 3,");
    assert_saved_with(level, "\"start\": [0, 0], \"goal\": [3, 0]}");
    fp_level_destroy(level);
}

static void in_format_1_the_keys_are_the_users_own(void **state) {
    (void)state;
    for (size_t i = 0; i <= COUNT(USES); i++) {
        const char *key = i < COUNT(USES) ? USES[i].key : "goals";
        fp_message warning;
        fp_level *level =
            open_level(1, i < COUNT(USES) ? USES[i].members : ROUTE("'goals': 'mine'"), &warning);
        assert_contains(warning.text, key);
        assert_contains(warning.text, "it needs \"footpath\": 2 or later");
        char member[64];
        snprintf(member, sizeof member, "\"user\": {\"%s\": ", key);
        assert_saved_with(level, member);
        fp_level_destroy(level);
    }
}

static const char *const SLIPS[][3] = {
    {ROUTE("'expected': 'no-path'"), "routes[0].expected", "did you mean \"expect\"?"},
    {ROUTE("'maxcost': 1"), "routes[0].maxcost", "did you mean \"max_cost\"?"},
    {ROUTE("'cost': 1"), "routes[0].cost", "did you mean \"max_cost\"?"},
    {ROUTE("'shape': '2x2'"), "routes[0].shape", "it belongs in a unit"},
    {ROUTE("'size': 2"), "routes[0].size", "did you mean \"shape\", in a unit?"},
    {ROUTE("'ties': 'oldest'"), "routes[0].ties", "it belongs in a route's \"search\""},
    {ROUTE("'search': {'algo': 'bfs'}"), "routes[0].search.algo", "mean \"algorithm\"?"},
    {UNIT("'size': '2x2'"), "units[0].size", "did you mean \"shape\"?"},
    {UNIT("'movement': 5"), "units[0].movement", "did you mean \"points\"?"},
    {ROUTE("'zoc': []"), "routes[0].zoc", "did you mean \"halt\"?"},
    {ROUTE("'points': 5"), "routes[0].points", "it belongs in a unit"},
    {UNIT("'moves': 4"), "units[0].moves", "it belongs in the level"},
    {UNIT("'facing': {'backward': 2}"), "units[0].facing.backward", "mean \"reverse\"?"},
    {LINK("'cost': 1, 'twoWay': true"), "links[0].twoWay", "did you mean \"two_way\"?"},
    {"'terrain': {'~': {'passable': false}}", "terrain[\"~\"].passable", "null for impassable"},
    {"'link': []", "link", "did you mean \"links\"?"},
    {"'max_cost': 3", "max_cost", "it belongs in a route"},
};

static void a_slip_is_refused_with_a_suggestion(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(SLIPS); i++) {
        write_level("bad.json", 3, SLIPS[i][0]);
        assert_refused("bad.json", SLIPS[i][1]);
        assert_refused("bad.json", SLIPS[i][2]);
    }
    write_level("bad.json", 3, "'routes': [{'start': [0, 0], 'end': [3, 0]}]");
    assert_refused("bad.json", "routes[0].end: unknown key; did you mean \"goal\"?");
    write_level("bad.json", 3, "'author': 'me'");
    assert_refused("bad.json", "author: unknown key; the keys of the level are footpath, name, ");
    write_text("bad.json",
               "{\"footpath\": 3, \"source\": {\"file\": \"a.tmx\", \"wall-layer\": 1}}");
    assert_refused("bad.json", "source.wall-layer: unknown key; did you mean \"wall_layers\"?");
}

static void in_an_older_file_a_slip_gets_a_warning(void **state) {
    (void)state;
    fp_message warning;
    for (size_t i = 0; i < COUNT(SLIPS); i++) {
        fp_level_destroy(open_level(2, SLIPS[i][0], &warning));
        assert_contains(warning.text, SLIPS[i][1]);
        assert_contains(warning.text, SLIPS[i][2]);
    }
    fp_level_destroy(open_level(2, UNIT("'art': 1, 'hp': 2") ", " ROUTE("'note': 3"), &warning));
    assert_contains(warning.text, "units[0].art, units[0].hp, routes[0].note");
    write_repeated("many.json", "{\"footpath\": 1, \"map\": [\".\"], \"units\": [", "{\"hp\": 1}, ",
                   99, "{}]}");
    fp_level *level = NULL;
    assert_true(fp_level_load("many.json", NULL, &level, &warning));
    assert_contains(warning.text, "units[29].hp and 69 more");
    fp_level_destroy(level);
}

static void an_older_levels_own_keys_move_in_silence(void **state) {
    (void)state;
    fp_message warning;
    fp_level *level = open_level(
        1, "'game': 1, 'expected': 2, 'map_id': 3, 'description': [4], " UNIT("'user': 5"),
        &warning);
    assert_string_equal(warning.text, "");
    assert_string_equal(level->user,
                        "{\"game\": 1, \"expected\": 2, \"map_id\": 3, \"description\": [4]}");
    assert_string_equal(level->units[0].user, "5");
    fp_level_destroy(level);
}

static void user_data_of_any_kind_is_kept_in_every_object(void **state) {
    (void)state;
    write_text("cells.txt", "0000");
    write_text(
        "a.json",
        "{\"footpath\": 3, \"user\": null, \"source\": {\"file\": \"cells.txt\", \"user\": 0.1},"
        "\"terrain\": {\"~\": {\"cost\": 2, \"user\": \"wet\"}},"
        "\"units\": [{\"user\": {}, \"facing\": {\"user\": []}}],"
        "\"links\": [{\"from\": [0, 0], \"to\": [1, 0], \"cost\": 1, \"user\": true}],"
        "\"routes\": [{\"start\": [0, 0], \"goal\": [1, 0], \"user\": {\"size\": 2}, \"search\": "
        "{\"user\": 7}}]}");
    fp_level *level = NULL;
    fp_message warning;
    assert_true(fp_level_load("a.json", NULL, &level, &warning));
    assert_string_equal(warning.text, "");
    static const char *const kept[] = {
        "\"user\": null\n}",  "\"user\": 0.1}",
        "\"user\": \"wet\"}", "\"user\": []}, \"user\": {}}",
        "\"user\": true}",    "\"user\": 7}, \"user\": {\"size\": 2}}"};
    for (size_t i = 0; i < COUNT(kept); i++) {
        assert_saved_with(level, kept[i]);
    }
    fp_level_destroy(level);
}

static void a_bad_value_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {UNIT("'facing': true"), "units[0].facing: must be an object"},
        {UNIT("'facing': {'veer': 0.5}"), "units[0].facing.veer: must be from 1 to 1000, or null"},
        {UNIT("'facing': {'reverse': 1001}"), "units[0].facing.reverse: must be from 1"},
        {UNIT("'turn_run': 17"), "units[0].turn_run: must be a whole number from 0 to 16, not 17"},
        {UNIT("'rotate_shape': 0"), "units[0].rotate_shape: must be true or false"},
        {GOALS("[]"), "routes[0].goals: must be a list of one or more cells"},
        {GOALS("[3, 0]"), "routes[0].goals: must be a list of cells"},
        {GOALS("[[3, 0], [4, 0]]"), "routes[0].goals[1]: [4, 0] is off the map, which is 4x1"},
        {ROUTE("'goals': [[2, 0]]"), "routes[0].goals: takes the place of \"goal\""},
        {ROUTE("'range': -1"), "routes[0].range: must be a whole number from 0 to 16384"},
        {ROUTE("'goal_heading': 4"), "routes[0].goal_heading: must be a whole number from 0 to 3"},
        {ROUTE("'blocked': [[1, 0], 'a']"), "routes[0].blocked[1]: must be a cell"},
        {ROUTE("'min_cost': -1"), "routes[0].min_cost: must be a number from 0"},
        {ROUTE("'min_cost': 3, 'max_cost': 2"), "min_cost: 3 is more than \"max_cost\", 2"},
        {ROUTE("'search': 'bfs'"), "routes[0].search: must be an object"},
        {ROUTE("'search': {'algorithm': 'dfs'}"), "routes[0].search.algorithm: must be astar, "},
        {ROUTE("'search': {'weight': 1001}"), "routes[0].search.weight: must be a number from 0"},
        {"'links': {}", "links: must be a list"},
        {"'links': [7]", "links[0]: must be an object"},
        {"'links': [{'from': [0, 1]}]", "links[0].from: [0, 1] is off the map"},
        {"'links': [{'from': [0, 0]}]", "links[0].to: is missing"},
        {LINK("'two_way': true"), "links[0].cost: is missing"},
        {LINK("'cost': 1000001"), "links[0].cost: must be a number from 0 to 1000000"},
        {LINK("'cost': 1, 'two_way': 'yes'"), "links[0].two_way: must be true or false"},
        {LINK("'cost': 1, 'units': ['unit', 'elf']"), "links[0].units[1]: unknown unit \"elf\""},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        write_level("bad.json", 2, faults[i][0]);
        assert_refused("bad.json", faults[i][1]);
    }
    write_level("bad.json", 1, GOALS("[[3, 0]]"));
    assert_refused("bad.json", "routes[0].goals (it needs \"footpath\": 2 or later)");
    write_repeated("bad.json", "{\"footpath\": 2, \"map\": [\".\"], \"links\": [", "{}, ",
                   FP_MAX_LINKS, "{}]}");
    assert_refused("bad.json", "links: 10001 items are more than the limit of 10000");
}

static void other_formats_say_what_they_drop(void **state) {
    (void)state;
    fp_level *level = load(EVERY_KEY);
    assert_contains(save(level, "a.map").text, "the links");
    static const char *const first[] = {"the links", "the unit's facing", "the goal's heading"};
    static const char *const second[] = {"every goal but the first", "the goal's range",
                                         "the route's blocked cells", "the search settings"};
    for (size_t i = 0; i < COUNT(first); i++) {
        assert_contains(save(level, "a.txt").text, first[i]);
    }
    fp_level_remove_route(level, 0);
    for (size_t i = 0; i < COUNT(second); i++) {
        assert_contains(save(level, "a.txt").text, second[i]);
    }
    fp_level_destroy(level);
}

static void all_but_user_data_comes_back_from_tiled(void **state) {
    (void)state;
    fp_level *level = load(EVERY_KEY);
    assert_true(fp_level_rename(&level->units[2].name, "<a> \"b\" \xEF\xBF\xBF"));
    assert_contains(save(level, "a.tmx").text,
                    "the routes' \"user\" data; the links' \"user\" data");
    free(level->routes[1].search_user);
    level->routes[1].search_user = NULL;
    fp_link bare = level->links[1];
    bare.user = NULL;
    assert_true(fp_level_set_link(level, 1, &bare));
    assert_true(fp_level_rename(&level->units[2].name, "<a> \"b\""));
    assert_string_equal(save(level, "a.tmx").text, "");
    save(level, "before.json");
    fp_level_destroy(level);
    level = load("a.tmx");
    save(level, "after.json");
    char *text = read_text("before.json");
    assert_file_holds("after.json", text);
    free(text);
    fp_level_destroy(level);
}

/* The export of the level, with one text replaced by another as long. */
static void write_edited_export(const char *path, const char *old, const char *replacement) {
    fp_level *level = load(path);
    save(level, "a.tmx");
    fp_level_destroy(level);
    char *text = read_text("a.tmx");
    assert_contains(text, old);
    memcpy(strstr(text, old), replacement, strlen(old));
    write_text("a.tmx", text);
    free(text);
}

static void a_link_broken_in_tiled_is_named(void **state) {
    (void)state;
    write_edited_export(EVERY_KEY, "type=\"object\" value=\"9\"", "type=\"object\" value=\"0\"");
    assert_refused("a.tmx", "it links to object 0, which the map does not have");
    write_edited_export(EVERY_KEY, "walker&#34;]", "wakler&#34;]");
    assert_refused("a.tmx", "\"footpath.units\" must list units of the level");
}

static void an_export_holds_no_more_than_is_read_back(void **state) {
    (void)state;
    fp_message warning;
    fp_level *level = open_level(1, ROUTE("'name': 'few'"), &warning);
    fp_route *crowded = fp_level_add_route(level, "many");
    crowded->blocked = calloc(FP_MAX_ROUTE_CELLS, sizeof *crowded->blocked);
    crowded->blocked_count = FP_MAX_ROUTE_CELLS;
    assert_contains(save(level, "a.tmx").text, "the routes after the first 1");
    fp_level_destroy(level);
}

/* Rounds, other units and sight. */

static void the_keys_of_rounds_reach_the_engine(void **state) {
    (void)state;
    fp_level *level = load(EVERY_ROUND_KEY);
    const fp_unit_def knight = fp_level_unit_def(level, 0);
    assert_true(knight.points == 2.5 && knight.overspend);
    assert_true(knight.opacity.cells['%'] && knight.opacity.cells['#']);
    const fp_query query = fp_route_query(&level->routes[0]);
    assert_true(query.sight && query.halt_count == 3 && query.pass_count == 2);
    assert_true(query.halt[2].y == 2 && query.pass[0].x == 1 && query.extra[1].cost == 1e6);
    assert_contains(save(level, "a.txt").text,
                    "the unit's points; the cells that halt, are passed or cost extra; the need "
                    "to see the goal");
    fp_level_destroy(level);
}

static void the_keys_of_rounds_survive_a_copy_a_save_and_tiled(void **state) {
    (void)state;
    static const char *const paths[] = {"a.json", "a.tmx"};
    char *text = read_text(EVERY_ROUND_KEY);
    for (size_t i = 0; i < COUNT(paths); i++) {
        fp_level *level = load(EVERY_ROUND_KEY);
        fp_level *copy = NULL;
        assert_int_equal(fp_level_copy(level, &copy), FP_OK);
        fp_level_destroy(level);
        assert_string_equal(save(copy, paths[i]).text, "");
        fp_level_destroy(copy);
        level = load(paths[i]);
        save(level, "after.json");
        assert_file_holds("after.json", text);
        fp_level_destroy(level);
    }
    free(text);
    write_edited_export(EVERY_ROUND_KEY, "value=\"knight\"", "value=\"scout\" ");
    assert_refused("a.tmx", "it halts the unit \"scout\", which has no points");
    write_edited_export(EVERY_ROUND_KEY, "footpath.extra\"", "my_own_comment\"");
    assert_refused("a.tmx", "it needs a cost in \"footpath.extra\"");
}

static void the_keys_of_rounds_survive_a_share_url(void **state) {
    (void)state;
    fp_level *level = load(EVERY_ROUND_KEY);
    fp_shared_view view = {.searches = {{fp_default_search(FP_ALGORITHM_ASTAR), SIZE_MAX, false}},
                           .search_count = 1};
    fp_message message = {""};
    char *fragment = NULL;
    assert_true(fp_share_url_write(level, &view, &fragment, &message));
    fp_level_destroy(level);
    assert_true(fp_share_url_read(fragment, &level, &view, &message));
    char *text = read_text(EVERY_ROUND_KEY);
    assert_saved_with(level, text);
    free(text);
    free(fragment);
    fp_level_destroy(level);
}

static void a_linked_level_says_what_is_opaque(void **state) {
    (void)state;
    write_text("cells.txt", "#.%.#\n");
    fp_level *level =
        load_text("a.json", "{\"footpath\": 3, \"source\": {\"file\": \"cells.txt\"},"
                            " \"terrain\": {\"%\": {\"cost\": 1, \"opaque\": true}}}");
    const fp_unit_def def = fp_level_unit_def(level, 0);
    assert_false(fp_line_of_sight(level->map, &def.opacity, (fp_cell){1, 0}, (fp_cell){3, 0}));
    assert_saved_with(level, "\"opaque\": true");
    fp_level_destroy(level);
    write_text("a.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='8' "
                        "tileheight='8'><layer name='g' width='1' height='1'><data "
                        "encoding='csv'>0</data></layer></map>");
    write_text("a.json", "{\"footpath\": 3, \"source\": {\"file\": \"a.tmx\"},"
                         " \"terrain\": {\"%\": {\"opaque\": true}}}");
    assert_refused("a.json", "nothing in the map makes terrain '%' (%), which is opaque");
}

static void before_format_3_the_keys_of_rounds_are_the_users_own(void **state) {
    (void)state;
    static const char *const uses[][2] = {{"points", UNIT("'points': 'many'")},
                                          {"overspend", UNIT("'overspend': true")},
                                          {"halt", ROUTE("'halt': [[1, 0]]")},
                                          {"pass", ROUTE("'pass': [[3, 0]]")},
                                          {"extra", ROUTE("'extra': 7")},
                                          {"sight", ROUTE("'sight': true")},
                                          {"opaque", "'terrain': {'%': {'opaque': true}}"}};
    for (size_t i = 0; i < 2 * COUNT(uses); i++) {
        fp_message warning;
        fp_level *level = open_level(1 + (int)(i % 2), uses[i / 2][1], &warning);
        assert_contains(warning.text, "it needs \"footpath\": 3 or later");
        char member[64];
        snprintf(member, sizeof member, "\"user\": {\"%s\": ", uses[i / 2][0]);
        assert_saved_with(level, member);
        fp_level_destroy(level);
    }
}

static void a_bad_key_of_rounds_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {UNIT("'points': 0"), "units[0].points: must be a number from 0.001 to 1000000, not 0"},
        {UNIT("'points': 3, 'turn_run': 1"), "units[0].points: a unit with a \"turn_run\" cannot"},
        {UNIT("'overspend': true"), "units[0].overspend: the unit has no \"points\""},
        {ROUTE("'halt': [[1, 0]]"), "routes[0].halt: the unit \"unit\" has no \"points\""},
        {ROUTE("'halt': [[4, 0]]"), "routes[0].halt[0]: [4, 0] is off the map, which is 4x1"},
        {ROUTE("'pass': [1, 0]"), "routes[0].pass: must be a list of cells"},
        {ROUTE("'pass': [[1, 0, 2]]"), "routes[0].pass[0]: must be a cell, [x, y]"},
        {ROUTE("'extra': [1, 0, 2]"), "routes[0].extra: must be a list of cells with costs"},
        {ROUTE("'extra': [[1, 0]]"), "routes[0].extra[0]: must be a cell and its cost"},
        {ROUTE("'extra': [[0.5, 0, 1]]"), "routes[0].extra[0]: must be a cell and its cost"},
        {ROUTE("'extra': [[1, 0, -1]]"), "routes[0].extra[0][2]: must be a cost from 0 to 1000000"},
        {ROUTE("'extra': [[1, 0, 1000001]]"), "routes[0].extra[0][2]: must be a cost from 0"},
        {ROUTE("'extra': [[1, 0, null]]"), "routes[0].extra[0][2]: must be a cost from 0"},
        {ROUTE("'extra': [[1, 1, 1]]"), "routes[0].extra[0]: [1, 1] is off the map"},
        {ROUTE("'sight': 1"), "routes[0].sight: must be true or false"},
        {"'terrain': {'%': {'opaque': 1}}", "terrain[\"%\"].opaque: must be true or false"}};
    for (size_t i = 0; i < COUNT(faults); i++) {
        write_level("bad.json", 3, faults[i][0]);
        assert_refused("bad.json", faults[i][1]);
    }
    write_repeated("bad.json",
                   "{\"footpath\": 3, \"map\": [\".\"], \"routes\": [{\"start\": [0, 0], \"goal\": "
                   "[0, 0], \"pass\": [",
                   "0, ", FP_MAX_ROUTE_CELLS, "0]}]}");
    assert_refused("bad.json", "routes[0].pass: 100001 items are more than the limit of 100000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read_copied_and_saved_unchanged),
        cmocka_unit_test(keys_that_say_nothing_are_not_saved),
        cmocka_unit_test(in_format_1_the_keys_are_the_users_own),
        cmocka_unit_test(a_slip_is_refused_with_a_suggestion),
        cmocka_unit_test(in_an_older_file_a_slip_gets_a_warning),
        cmocka_unit_test(an_older_levels_own_keys_move_in_silence),
        cmocka_unit_test(user_data_of_any_kind_is_kept_in_every_object),
        cmocka_unit_test(a_bad_value_is_refused_with_its_place),
        cmocka_unit_test(other_formats_say_what_they_drop),
        cmocka_unit_test(all_but_user_data_comes_back_from_tiled),
        cmocka_unit_test(a_link_broken_in_tiled_is_named),
        cmocka_unit_test(an_export_holds_no_more_than_is_read_back),
        cmocka_unit_test(the_keys_of_rounds_reach_the_engine),
        cmocka_unit_test(the_keys_of_rounds_survive_a_copy_a_save_and_tiled),
        cmocka_unit_test(the_keys_of_rounds_survive_a_share_url),
        cmocka_unit_test(a_linked_level_says_what_is_opaque),
        cmocka_unit_test(before_format_3_the_keys_of_rounds_are_the_users_own),
        cmocka_unit_test(a_bad_key_of_rounds_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
