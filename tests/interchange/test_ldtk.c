/* LDtk projects: choosing a level, and its layers of values, tiles and entities. */
#include "reading.h"

#include <formats/loading.h>
#include <stdlib.h>

#define PROJECT SAMPLES "other/worlds.ldtk"

static read_outcome level_with(const char *members) {
    return read_bytes(SAMPLES "other/a.ldtk", formatted("{\"levels\": [{%s}]}", members),
                      NO_OPTIONS);
}

static read_outcome grid_of(const char *name, const char *values) {
    return read_bytes(
        "a.ldtk",
        formatted("{\"levels\": [{\"pxWid\": 20, \"pxHei\": 8, \"layerInstances\": [{"
                  "\"__identifier\": \"%s\", \"__type\": \"IntGrid\", \"__gridSize\": 8,"
                  "\"__cWid\": 3, \"__cHei\": 1, \"intGridCsv\": [%s]}]}]}",
                  name, values),
        NO_OPTIONS);
}

static void values_in_a_wall_layer_are_walls(void **state) {
    (void)state;
    assert_rows_unwarned(read_file(PROJECT, NO_OPTIONS), "#.../....");
    assert_rows_unwarned(grid_of("obstacles", "0, 7, 1"), ".##");
    assert_warned(grid_of("Land", "0, 7, 1"),
                  "--wall-layers or --wall-tiles. The layers are: \"Land\"");
}

static void the_legend_reaches_every_kind_of_layer(void **state) {
    (void)state;
    assert_rows(read_file(PROJECT, OPTIONS(.floor_tiles = "Collisions:1")), "..../....");
    assert_rows(read_file(PROJECT, OPTIONS(.wall_layers = "Wall_shadows")), "..../#...");
    assert_rows(read_file(PROJECT, OPTIONS(.wall_tiles = "t9,Door")), "...#/#..#");
    /* This layer's cells are twice as large, and it is offset by one of the level's. */
    assert_rows(read_file(PROJECT, OPTIONS(.wall_layers = "Ground")), ".##./.##.");
}

static void terrain_has_the_name_and_colour_of_its_value(void **state) {
    (void)state;
    const read_outcome outcome = read_file(PROJECT, OPTIONS(.tile_costs = "Ground:1=3"));
    assert_int_equal(outcome.level->terrain_count, 1);
    assert_string_equal(outcome.level->terrains[0].name, "mud");
    assert_int_equal(outcome.level->terrains[0].color, 0x806040);
    assert_cost(outcome, (fp_cell){2, 1}, 3);
}

static void a_level_is_chosen_by_name_or_number(void **state) {
    (void)state;
    assert_rows(read_file(PROJECT, OPTIONS(.level = "tower")), ".#/../#.");
    assert_rows(read_file(PROJECT, OPTIONS(.level = "2")), ".#/../#.");
    assert_rows(read_file(PROJECT, OPTIONS(.level = "1")), "#.../....");
    assert_not_read(read_file(PROJECT, OPTIONS(.level = "3")), "has 2: \"Cave\", \"Tower\"");
    assert_not_read(read_file(PROJECT, OPTIONS(.level = "0")), "unknown level");
}

static void an_external_level_is_among_the_files_to_watch(void **state) {
    (void)state;
    fp_opened opened;
    fp_message message;
    assert_true(fp_open(PROJECT, &(fp_open_request){.options.level = "2"}, &opened, &message));
    assert_int_equal(opened.files.count, 2);
    assert_string_equal(fp_filepath_name(opened.files.items[1].path), "tower.ldtkl");
    fp_opened_free(&opened);
}

static void a_project_may_be_named_json(void **state) {
    (void)state;
    assert_not_read(read_string("a.json", "{\"jsonVersion\": \"1\"}", NO_OPTIONS),
                    "not an LDtk project");
}

static void a_broken_project_is_named(void **state) {
    (void)state;
    assert_not_read(level_with(""), "no \"layerInstances\"");
    assert_not_read(level_with("\"externalRelPath\": \"gone.ldtkl\""), "gone.ldtkl: cannot open");
    assert_not_read(level_with("\"externalRelPath\": \".\""), "it is not a file");
    assert_not_read(level_with("\"pxWid\": 8193, \"pxHei\": 1, \"layerInstances\": []"), "8192");
    assert_not_read(grid_of("Walls", "0, 1"), "has 2 values for 3 x 1 cells");
    assert_not_read(grid_of("Walls", "0, \"1\", 0"), "value 2 is not a whole number");
}

static void the_finest_intgrid_gives_the_cells(void **state) {
    (void)state;
    assert_rows(level_with("\"pxWid\": 16, \"pxHei\": 16, \"layerInstances\": [{\"__gridSize\": 2},"
                           "{\"__type\": \"IntGrid\", \"__gridSize\": 16, \"__cWid\": 1, "
                           "\"__cHei\": 1, \"intGridCsv\": [0]},"
                           "{\"__type\": \"IntGrid\", \"__gridSize\": 8, \"__cWid\": 1, "
                           "\"__cHei\": 1, \"intGridCsv\": [0]}]"),
                "../..");
}

static void entities_that_cover_too_much_are_refused(void **state) {
    (void)state;
    const byte_buffer level = repeated("\"pxWid\": 8192, \"pxHei\": 8192, \"layerInstances\": "
                                       "[{\"__type\": \"Entities\", \"entityInstances\": [",
                                       "{\"width\": 8192, \"height\": 8192},", 9, "{}]}]");
    assert_not_read(level_with(level.bytes), "the layers cover more than the limit");
    free(level.bytes);
}

static void names_of_values_groups_and_tags_make_walls(void **state) {
    (void)state;
    static const char TAGS[] = SAMPLES "other/tags.ldtk";
    assert_rows_unwarned(read_file(TAGS, NO_OPTIONS), "##.#.");
    assert_rows(read_file(TAGS, OPTIONS(.wall_tiles = "Stone")), "...##");
    assert_warned(read_file(TAGS, OPTIONS(.level = "Water")), "--floor-tiles");
    assert_rows_unwarned(read_file(TAGS, OPTIONS(.level = "Water", .floor_tiles = "water")), "#..");
    assert_rows_unwarned(read_file(TAGS, OPTIONS(.level = "Water", .tile_costs = "water=wall")),
                         "#.#");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_in_a_wall_layer_are_walls),
        cmocka_unit_test(the_legend_reaches_every_kind_of_layer),
        cmocka_unit_test(terrain_has_the_name_and_colour_of_its_value),
        cmocka_unit_test(a_level_is_chosen_by_name_or_number),
        cmocka_unit_test(an_external_level_is_among_the_files_to_watch),
        cmocka_unit_test(a_project_may_be_named_json),
        cmocka_unit_test(a_broken_project_is_named),
        cmocka_unit_test(the_finest_intgrid_gives_the_cells),
        cmocka_unit_test(entities_that_cover_too_much_are_refused),
        cmocka_unit_test(names_of_values_groups_and_tags_make_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
