#include "terminal.h"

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
    assert_contains(run.out, "starts with \"collision\"\n    1 \"rock\" (1)\n"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_layers_and_their_labels),
        cmocka_unit_test(the_text_says_why_under_the_legend_given),
        cmocka_unit_test(a_linked_level_shows_its_source_under_its_own_legend),
        cmocka_unit_test(impassable_terrain_is_counted_apart_from_walls),
        cmocka_unit_test(it_lists_the_numbers_of_an_array_that_needs_a_legend),
        cmocka_unit_test(a_files_text_cannot_control_the_terminal),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
