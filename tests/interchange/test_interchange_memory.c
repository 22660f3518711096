/* Fails each allocation in turn, jansson's too. The sanitizers report what leaks. */
#include "failing_alloc.h"
#include "reading.h"

#include <formats/import.h>
#include <formats/loading.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* A reader that gets past a failure must still give the whole level. */
static void assert_every_failure_is_safe(const char *path, fp_load_options options) {
    fail_allocation(SIZE_MAX);
    const read_outcome clean = read_file(path, options);
    const size_t count = allocation_count();
    assert_non_null(clean.level);
    for (size_t index = 0; index < count; index++) {
        fail_allocation(index);
        const read_outcome outcome = read_file(path, options);
        assert_true(allocation_has_failed());
        if (outcome.level) {
            assert_same_level(outcome, clean.level);
        } else {
            assert_not_read(outcome, "memory");
        }
    }
    fp_level_destroy(clean.level);
}

static void reading_survives(void **state) {
    (void)state;
    assert_every_failure_is_safe(DATA "yard.tmx", (fp_load_options){0});
    assert_every_failure_is_safe(DATA "yard.tmj", (fp_load_options){0});
    assert_every_failure_is_safe(DATA "yard.tmj",
                                 (fp_load_options){.wall_layers = "Crates", .wall_tiles = "2"});
    /* Linked statically, libpng's own allocations fail too, and it has other words for that. */
    if (!ON_WINDOWS) {
        assert_every_failure_is_safe(DATA "steps.png", (fp_load_options){0});
    }
    assert_every_failure_is_safe(PROJECT_DIR "/tests/fuzz/seeds/edges.tmx", NO_OPTIONS);
    assert_every_failure_is_safe(PROJECT_DIR "/tests/fuzz/seeds/chunks.tmx", (fp_load_options){0});
}

static void every_other_reader_survives(void **state) {
    (void)state;
    static const char *const PATHS[] = {
        SAMPLES "tiled/tiled-map.json",     SAMPLES "tiled/tile-objects-collide.tmx",
        SAMPLES "tiled/template-props.tmx", SAMPLES "tiled/template-poly.tmj",
        SAMPLES "text/ascii-maze.txt",      SAMPLES "text/characters.txt",
        SAMPLES "text/flat-array.txt",      SAMPLES "text/tiled-export.csv",
        SAMPLES "other/worlds.ldtk",        SAMPLES "other/linked.json",
        SAMPLES "other/ros.yaml",           SAMPLES "other/text.pgm",
        SAMPLES "other/wesnoth.map",        SAMPLES "other/warehouse-E.map",
        SAMPLES "godot/cave.tscn",          SAMPLES "godot/old.tscn",
        SAMPLES "rpg-maker/Map001.json",    SAMPLES "sibling/scen/a.map.scen",
        SAMPLES "text/posts.txt",           SAMPLES "text/ghosts.lay",
        SAMPLES "other/tags.ldtk"};
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        assert_every_failure_is_safe(PATHS[i], NO_OPTIONS);
    }
    assert_every_failure_is_safe(PROJECT_DIR "/tests/released/0.2.0/linked/level.json", NO_OPTIONS);
    assert_every_failure_is_safe(DATA "split-terrain.json", NO_OPTIONS);
    assert_every_failure_is_safe(SAMPLES "other/worlds.ldtk", OPTIONS(.level = "Tower"));
    assert_every_failure_is_safe(SAMPLES "text/weights.txt",
                                 OPTIONS(.wall_tiles = "0", .tile_costs = "3=3"));
}

static void reading_the_art_survives(void **state) {
    (void)state;
    static const char *const PATHS[] = {DATA "yard.tmx", SAMPLES "godot/cave.tscn",
                                        SAMPLES "other/worlds.ldtk", SAMPLES "other/ros.yaml"};
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        bool failed = true;
        for (size_t index = 0; failed; index++) {
            fp_opened opened;
            fp_message message;
            fail_allocation(index);
            const bool whole =
                fp_open(PATHS[i], &(fp_open_request){.wants_art = true}, &opened, &message);
            failed = allocation_has_failed();
            assert_true(whole || (failed && strstr(message.text, "memory")));
            assert_true(failed || opened.import->art.image_count > 0);
            fp_opened_free(&opened);
        }
    }
    fail_allocation(SIZE_MAX);
}

static void decoding_an_image_survives(void **state) {
    (void)state;
    static const char PICTURE[] = "P2 1 1 9 9";
    fp_image image;
    fp_message message;
    for (size_t index = 0; index < 2; index++) {
        fail_allocation(index);
        assert_false(fp_image_decode(PICTURE, strlen(PICTURE), "a.pgm", 1, &image, &message));
        assert_non_null(strstr(message.text, "memory"));
    }
    fail_allocation(SIZE_MAX);
    assert_true(fp_image_decode(PICTURE, strlen(PICTURE), "a.pgm", 1, &image, &message));
    assert_memory_equal(image.rgba, "\xFF\xFF\xFF\xFF", 4);
    free(image.rgba);
}

static size_t bytes_to_read(const char *path, const char *const parts[3], size_t rows) {
    const byte_buffer text = repeated(parts[0], parts[1], rows, parts[2]);
    fail_allocation(SIZE_MAX);
    const read_outcome outcome = read_bytes(path, text, NO_OPTIONS);
    assert_non_null(outcome.level);
    fp_level_destroy(outcome.level);
    return allocated_bytes();
}

/* Growing arrays count at each of their sizes, which is why ten times the rows may take more than
 * ten times the bytes. Anything quadratic would take a hundred times. */
static void memory_grows_in_proportion(void **state) {
    (void)state;
    static const char *const FILES[][4] = {
        {"a.txt", "", "#.#..#.#\n", ""},
        {"a.csv", "", "-1,12,-1,7\n", ""},
        {"a.map", "", "Gg, Xu, Gg^Fp, Ww\n", ""},
        {"a.tmx", "<map " SQUARES "width='9' height='9'><objectgroup name='Walls'>",
         "<object x='0' y='0' width='40' height='90'/>", "</objectgroup></map>"},
        {"a.tscn",
         "[gd_scene]\n[sub_resource id=1]\n[node type=\"TileMap\"]\ntile_set = SubResource(1)\n"
         "tile_data = PoolIntArray(",
         "65537, 3, ", ")"},
        {"a.ldtk", "{\"levels\": [{\"pxWid\": 1, \"pxHei\": 1, \"layerInstances\": [",
         "{\"gridTiles\": [{\"t\": 1}]},", "{}]}]}"}};
    for (size_t i = 0; i < COUNT(FILES); i++) {
        assert_true(bytes_to_read(FILES[i][0], FILES[i] + 1, 8000) <
                    20 * bytes_to_read(FILES[i][0], FILES[i] + 1, 800));
    }
}

static void exporting_and_reading_back_survive(void **state) {
    (void)state;
    static const char path[] = "failing-allocations.tmx";
    fp_level *level = read_file(DATA "harbour.json", (fp_load_options){0}).level;
    fp_message message;
    bool failed = true;
    for (size_t index = 0; failed; index++) {
        fail_allocation(index);
        const bool saved = fp_level_save(level, path, &message);
        failed = allocation_has_failed();
        assert_true(saved || (failed && strstr(message.text, "memory")));
    }
    assert_every_failure_is_safe(path, (fp_load_options){0});
    remove(path);
    fp_level_destroy(level);
}

int main(void) {
    json_set_alloc_funcs(malloc_for_jansson, free);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_survives),
        cmocka_unit_test(every_other_reader_survives),
        cmocka_unit_test(reading_the_art_survives),
        cmocka_unit_test(decoding_an_image_survives),
        cmocka_unit_test(memory_grows_in_proportion),
        cmocka_unit_test(exporting_and_reading_back_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
