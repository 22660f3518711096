/* Other programs' maps: what `info` says of them, and a small file of each kind with the answer
 * that it must give. */
#include "terminal.h"

#include <stdio.h>
#include <string.h>

#define SAMPLES PROJECT_DIR "/tests/interchange/samples/"

static const json_t *item(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

static void json_has_the_layers_and_their_labels(void **state) {
    (void)state;
    json_t *info = run_for_json(0, WORDS("info", SAMPLES "tiled/object-walls.tmx", "--json"));
    assert_member(info, "format", "\"tiled\"");
    assert_member(info, "grid", "\"square\"");
    assert_member(info, "walls", "2");
    assert_member(item(info, "layers", 0), "labels",
                  "[{\"label\":\"1\",\"tileset\":\"t\",\"id\":0,\"count\":9,\"wall\":false,"
                  "\"meaning\":\"floor\","
                  "\"why\":\"nothing marks it as a wall\"}]");
    const json_t *objects = item(info, "layers", 1);
    assert_member(objects, "name", "\"Collisions\"");
    assert_member(objects, "kind", "\"objects\"");
    assert_member(item(objects, "labels", 0), "count", "2");
    assert_member(item(objects, "labels", 0), "objects", "1");
    assert_member(item(objects, "labels", 0), "wall", "true");
    json_decref(info);
}

static void the_text_says_why_under_the_legend_given(void **state) {
    (void)state;
    const char *path = SAMPLES "other/worlds.ldtk";
    const cli_run run =
        run_cli(0, WORDS("info", path, "--floor-tiles", "2", "--tile-costs", "Ground:1=2.5"));
    assert_contains(run.out, "levels: Cave (shown; choose with --level), Tower\n"
                             "grid: square, 4 x 2\nwalls: 1\n");
    assert_contains(run.out, "  cost 2.5: --tile-costs says so\n    1 \"mud\" (4)\n");
    assert_contains(run.out, "has the word \"collision\"\n    1 \"rock\" (1)\n"
                             "  floor: --floor-tiles says so\n    2 \"ladder\" (1)\n");
    assert_contains(run.out, "layer \"Things\", of objects\n");
}

static void a_linked_level_shows_its_source_under_its_own_legend(void **state) {
    (void)state;
    json_t *info = run_for_json(0, WORDS("info", SAMPLES "other/linked.json", "--json"));
    assert_member(info, "source", "\"worlds.ldtk\"");
    assert_member(info, "width", "4");
    assert_member(info, "height", "2");
    assert_member(info, "walls", "3");
    assert_member(item(item(info, "layers", 0), "labels", 0), "cost", "2.5");
    json_decref(info);
}

static void impassable_terrain_is_counted_apart_from_walls(void **state) {
    (void)state;
    write_text("lake.json", "{\"footpath\": 1, \"terrain\": {\"~\": {\"cost\": null}},"
                            "\"map\": [\"#~~.\"]}");
    json_t *info = run_for_json(0, WORDS("info", "lake.json", "--json"));
    assert_member(info, "format", "\"footpath\"");
    assert_member(info, "walls", "1");
    assert_member(info, "impassable", "2");
    assert_member(item(item(info, "layers", 0), "labels", 1), "meaning", "\"impassable\"");
    json_decref(info);
}

static void it_lists_the_numbers_of_an_array_that_needs_a_legend(void **state) {
    (void)state;
    const cli_run run = run_cli(0, WORDS("info", SAMPLES "text/weights.txt"));
    assert_contains(run.out, "the format gives it no meaning\n    3 (1)\n");
    assert_contains(run.err, "--tile-costs");
    assert_bad_input("absent.tmx: cannot open", WORDS("info", "absent.tmx"));
}

static void a_files_text_cannot_control_the_terminal(void **state) {
    (void)state;
    write_text("a.tmj",
               "{\"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1,"
               "\"tilewidth\": 1, \"tileheight\": 1, \"layers\": [{\"type\": \"objectgroup\","
               "\"name\": \"a\\u001b[2Jb\"}]}");
    const cli_run run = run_cli(0, WORDS("info", "a.tmj"));
    assert_contains(run.out, "[2Jb\", of objects");
    assert_null(strchr(run.out, '\x1B'));
}

typedef struct sample_case {
    const char *file;
    const char *says;  /* part of the output */
    const char *warns; /* part of the errors; NULL if there are none */
    const char *options[5];
} sample_case;

static void assert_solves(const sample_case *sample, int status, bool has_route) {
    char path[1024];
    snprintf(path, sizeof path, SAMPLES "%s", sample->file);
    const char *words[MOST_ARGUMENTS] = {"solve",   path,  "--json", "--moves", "4",
                                         "--start", "0,0", "--goal", "2,0"};
    size_t count = has_route ? 3 : 9;
    for (const char *const *option = sample->options; *option != NULL; option++) {
        words[count++] = *option;
    }
    words[count] = NULL;
    const cli_run run = run_cli(status, words);
    assert_contains(run.out, sample->says);
    if (sample->warns == NULL) {
        assert_string_equal(run.err, "");
    } else {
        assert_contains(run.err, sample->warns);
    }
}

/* Each is the map S#G / .#. / ... */
static void the_way_leads_round_the_wall(void **state) {
    (void)state;
    static const char ROUND[] = "[[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0]]";
    static const sample_case FOUND[] = {
        {"tiled/object-walls.tmx", ROUND, NULL, {0}},
        {"tiled/object-walls.tmx", ROUND, NULL, {"--wall-layers", "Collisions"}},
        {"tiled/tiled-map.json", ROUND, NULL, {0}},
        {"text/tiled-export.csv", ROUND, NULL, {0}},
        {"other/intgrid.ldtk", ROUND, NULL, {0}},
        {"other/ros.yaml", ROUND, NULL, {0}},
        {"other/ros.pgm", ROUND, NULL, {0}},
        {"other/warehouse-E.map", ROUND, "'E': read as terrain", {0}},
        {"tiled/other-property.tmx", ROUND, NULL, {"--wall-property", "blocks_path"}},
        {"tiled/roof-collides.tmx", ROUND, NULL, {"--ignore-layers", "Above Player"}},
        {"tiled/walkable-collision-tile.tmx", ROUND, NULL, {"--floor-tiles", "1"}},
        {"tiled/platforms-partial.tmx", ROUND, NULL, {"--wall-layers", "Platforms"}},
        {"tiled/platforms-partial.tmx", "found", "may be too few", {0}},
        {"text/ones-are-floor.csv", ROUND, NULL, {"--wall-tiles", "0"}},
        {"text/weights.txt", "\"cost\": 80,", NULL, {"--wall-tiles", "0", "--tile-costs", "3=3"}},
        {"other/ros-unknown.png", "found", "the grey that ROS uses for unknown", {0}},
        {"other/ros-unknown.png", ROUND, NULL, {"--tile-costs", "unknown=wall"}}};
    for (size_t i = 0; i < COUNT(FOUND); i++) {
        assert_solves(&FOUND[i], 0, false);
    }
    assert_solves(
        &(sample_case){"text/ones-are-floor.csv", "start-blocked", "may be inverted", {0}}, 1,
        false);
    assert_solves(&(sample_case){"text/weights.txt", "", "--wall-tiles 0 --tile-costs 3=3", {0}}, 2,
                  false);
}

static void a_files_own_route_is_solved(void **state) {
    (void)state;
    static const struct {
        const char *file, *says;
        int status;
    } ROUTES[] = {{"text/ascii-maze.txt", "\"cost\": 6,", 0},
                  {"text/ascii-maze-spaces.txt", "\"cost\": 6,", 0},
                  {"other/wesnoth.map", "\"cost\": 6,", 0},
                  {"sibling/scen/a.map.scen", "\"cost\": 6,", 0},
                  {"text/flat-array.txt", "\"cost\": 60,", 0},
                  {"text/wrapped-array.txt", "\"cost\": 90,", 0},
                  {"tiled/template-poly.tmx", "\"path\": [[2, 2],", 0},
                  {"tiled/template-poly.tmj", "\"path\": [[2, 2],", 0},
                  {"tiled/object-collides.tmx", "no-path", 1},
                  {"tiled/tile-objects-collide.tmx", "no-path", 1}};
    for (size_t i = 0; i < COUNT(ROUTES); i++) {
        assert_solves(&(sample_case){.file = ROUTES[i].file, .says = ROUTES[i].says},
                      ROUTES[i].status, true);
    }
}

static void a_templates_limit_is_checked(void **state) {
    (void)state;
    assert_contains(run_cli(1, WORDS("check", SAMPLES "tiled/template-props.tmx")).out,
                    "allows at most 2");
}

static void a_refusal_names_its_cause(void **state) {
    (void)state;
    assert_bad_input("line 5: a second array, \"dir\"",
                     WORDS("solve", SAMPLES "text/two-arrays.txt"));
    assert_bad_input("a comment, which", WORDS("solve", SAMPLES "text/comment.json"));
    assert_bad_input("a trailing comma", WORDS("solve", SAMPLES "text/trailing-comma.json"));
    write_text("cut.json", "{\"footpath\": 1, \"map\": [\"..#");
    assert_bad_input("cut short", WORDS("solve", "cut.json"));
}

/* The program runs under a cap on its memory, so reading any of these whole would end otherwise. */
static void what_is_past_a_limit_is_refused_under_a_cap_on_memory(void **state) {
    (void)state;
    static const char *const FILES[][5] = {
        {"a.pgm", "P5 99999 99999 255\n", "a", "", "the limit is 8192"},
        {"a.txt", "", "#.\n", "", "more rows than the limit"},
        {"b.txt", "", "#.#", "", "more cells in a row than the limit"},
        {"a.csv", "", "-1,12,", "", "more cells in a row than the limit"},
        {"a.map", "", "Gg, Gg\n", "", "the limit of 8192"},
        {"a.yaml", "", "- ", "", "the limit of 64 KiB"},
        {"a.ldtk", "{\"levels\": [", "{},", "{}]}", "more values than the limit"},
        {"b.ldtk", "{\"levels\": [{\"pxWid\": 1e9, \"pxHei\": 1e9, \"layerInstances\": []}]}", "",
         "", "the limit of 8192"}};
    for (size_t i = 0; i < COUNT(FILES); i++) {
        write_repeated(FILES[i][0], FILES[i][1], FILES[i][2], 1100000, FILES[i][3]);
        assert_bad_input(FILES[i][4], WORDS("info", FILES[i][0]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_layers_and_their_labels),
        cmocka_unit_test(the_text_says_why_under_the_legend_given),
        cmocka_unit_test(a_linked_level_shows_its_source_under_its_own_legend),
        cmocka_unit_test(impassable_terrain_is_counted_apart_from_walls),
        cmocka_unit_test(it_lists_the_numbers_of_an_array_that_needs_a_legend),
        cmocka_unit_test(a_files_text_cannot_control_the_terminal),
        cmocka_unit_test(the_way_leads_round_the_wall),
        cmocka_unit_test(a_files_own_route_is_solved),
        cmocka_unit_test(a_templates_limit_is_checked),
        cmocka_unit_test(a_refusal_names_its_cause),
        cmocka_unit_test(what_is_past_a_limit_is_refused_under_a_cap_on_memory),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
