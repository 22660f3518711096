/* The legend's options, their order of strength, and the advice that names them. */
#include "reading.h"

#include <formats/legend.h>
#include <formats/loading.h>
#include <stdlib.h>

/* Tile 1 is plain, 2 is solid, 3 costs 3, and 4 has a property of the game's own. */
static read_outcome town(fp_load_options options) {
    options.accept = "holes";
    return read_string(
        "town.tmx",
        "<map " SQUARES "width='7' height='1'><tileset firstgid='1' tilewidth='16' tileheight='16'>"
        "<tile id='1'><properties><property name='solid' type='bool' value='true'/></properties>"
        "</tile><tile id='2'><properties><property name='cost' value='3'/></properties></tile>"
        "<tile id='3'><properties><property name='stop' type='bool' value='true'/></properties>"
        "</tile></tileset>"
        "<layer name='Ground' width='7' height='1'><data "
        "encoding='csv'>1,2,3,4,0,0,0</data></layer>"
        "<group name='Upper'><layer name='Walls' width='7' height='1'>"
        "<data encoding='csv'>0,0,0,0,1,0,0</data></layer></group>"
        "<objectgroup name='Things'><object type='crate' x='80' width='16' height='16'>"
        "<properties><property name='stop' type='bool' value='true'/></properties></object>"
        "</objectgroup></map>",
        options);
}

static void options_that_choose_walls_replace_the_default(void **state) {
    (void)state;
    assert_rows_unwarned(town(NO_OPTIONS), ".#,.#..");
    assert_rows_unwarned(town(OPTIONS(.wall_layers = "things")), "..,..#.");
    assert_rows_unwarned(town(OPTIONS(.wall_layers = "Upper")), "..,.#..");
    assert_rows_unwarned(town(OPTIONS(.wall_tiles = "3-4,crate")), "..##.#.");
    assert_rows_unwarned(town(OPTIONS(.wall_tiles = "0")), "..,..##");
    assert_rows_unwarned(town(OPTIONS(.wall_tiles = "Ground:1")), "#.,....");
    assert_rows_unwarned(town(OPTIONS(.wall_property = "STOP")), "..,#.#.");
    assert_rows_unwarned(town(OPTIONS(.wall_property = "stop", .wall_tiles = "1")), "#.,###.");
}

static void the_others_amend_it(void **state) {
    (void)state;
    assert_rows_unwarned(town(OPTIONS(.floor_tiles = "1,3")), ".#,....");
    assert_rows_unwarned(town(OPTIONS(.ignore_layers = "Ground")), "....#..");
    assert_rows_unwarned(town(OPTIONS(.ignore_layers = "Upper")), ".#,....");
    assert_rows_unwarned(town(OPTIONS(.tile_costs = "3=1,4=wall")), ".#.##..");
    assert_cost(town(OPTIONS(.tile_costs = "1-4=2,2=2.5")), (fp_cell){1, 0}, 2.5);
}

static void floor_and_ignored_layers_are_strongest(void **state) {
    (void)state;
    assert_rows(town(OPTIONS(.wall_tiles = "1,4", .floor_tiles = "4")), "#.,.#..");
    assert_rows(town(OPTIONS(.tile_costs = "4=wall", .floor_tiles = "4")), ".#,.#..");
    assert_rows(town(OPTIONS(.wall_tiles = "1", .ignore_layers = "Walls")), "#.,....");
}

static void a_wall_is_not_covered_by_terrain(void **state) {
    (void)state;
    assert_cost(town(OPTIONS(.wall_tiles = "0", .tile_costs = "crate=2")), (fp_cell){5, 0},
                FP_IMPASSABLE);
}

static void a_slip_in_an_option_is_named(void **state) {
    (void)state;
    assert_not_read(town(OPTIONS(.wall_layers = "Wals")),
                    "\"Ground\", \"Walls\"; the layers of objects are: \"Things\"");
    assert_not_read(town(OPTIONS(.wall_tiles = "seven")), "are not ids and ranges");
    assert_not_read(town(OPTIONS(.tile_costs = "3")), "must be like 3=2.5");
    assert_not_read(town(OPTIONS(.tile_costs = "3=1000001")), "from 0.01 to 1000000");
    assert_warned(town(OPTIONS(.floor_tiles = "crat")), "no cell has the label \"crat\"");
    assert_warned(town(OPTIONS(.ignore_layers = "Roof")), "no layer is named \"Roof\"");
    assert_not_read(read_string("a.txt", "#.#", OPTIONS(.wall_property = "solid")), "no effect");
    assert_not_read(read_string("a.txt", "01", OPTIONS(.level = "3")), "this is one map");
    assert_warned(read_string("a.txt", "#.#", OPTIONS(.wall_tiles = "W")), "nothing counts");
}

static void one_legend_serves_maps_that_lack_its_labels(void **state) {
    (void)state;
    assert_rows_unwarned(town(OPTIONS(.floor_tiles = "900,door*", .tile_costs = "70-80=2")),
                         ".#,.#..");
}

static void a_guess_names_the_option_that_settles_it(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {SAMPLES "tiled/other-property.tmx", "Try --wall-property \"blocks_path\""},
        {SAMPLES "tiled/platforms-partial.tmx", "Try --wall-layers \"Platforms\""},
        {SAMPLES "tiled/roof-collides.tmx", "use --ignore-layers \"Above Player\""},
        {SAMPLES "other/ros-unknown.png", "--tile-costs unknown=wall"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_warned(read_file(CASES[i][0], NO_OPTIONS), CASES[i][1]);
    }
}

static void choose(const fp_import *import, fp_load_options *options, fp_cell cell,
                   fp_choice choice, const char *rows) {
    const fp_layer *layer = &import->layers[0];
    assert_true(fp_options_choose_label(options, import, layer,
                                        fp_import_label_at(import, layer, cell), choice, 2));
    read_outcome outcome = {0};
    fp_legend_level(import, options, &outcome.level, &outcome.message);
    assert_rows(outcome, rows);
}

static void choosing_one_label_leaves_the_others(void **state) {
    (void)state;
    fp_opened opened;
    fp_message message;
    assert_true(fp_open(SAMPLES "text/ascii-maze.txt", &(fp_open_request){0}, &opened, &message));
    fp_load_options options = {0};
    const fp_import *import = opened.import;
    choose(import, &options, (fp_cell){1, 1}, FP_CHOOSE_WALL, "#####/###.#/#.#.#/#...#/#####");
    choose(import, &options, (fp_cell){0, 0}, FP_CHOOSE_FLOOR, "...../.#.../...../...../.....");
    choose(import, &options, (fp_cell){1, 1}, FP_CHOOSE_COST, "...../.S.../...../...../.....");
    choose(import, &options, (fp_cell){0, 0}, FP_CHOOSE_DEFAULT, "#####/#S#.#/#.#.#/#...#/#####");
    assert_null(options.floor_tiles);
    assert_string_equal(options.tile_costs, "S=2");
    fp_options_free(&options);
    fp_opened_free(&opened);
}

static void a_legend_that_would_take_too_long_is_refused(void **state) {
    (void)state;
    const byte_buffer list = repeated("", "1,2,3,4,5,", 2000000, "");
    assert_not_read(town(OPTIONS(.wall_tiles = list.bytes)), "the legend is past the limit");
    free(list.bytes);
}

static void a_map_that_marks_its_own_start_is_not_called_inverted(void **state) {
    (void)state;
    static const char *const PATHS[] = {SAMPLES "text/ones-are-floor.csv",
                                        SAMPLES "text/flat-array.txt"};
    static const fp_cell WALLS[] = {{0, 0}, {3, 0}};
    for (size_t i = 0; i < COUNT(PATHS); i++) {
        fp_opened opened;
        fp_message message;
        assert_true(fp_open(PATHS[i], &(fp_open_request){0}, &opened, &message));
        fp_legend_advise_on_start(opened.import, NULL, WALLS[i], &message);
        assert_int_equal(message.text[0] != '\0', i == 0);
        fp_opened_free(&opened);
    }
}

#define ONE_CELL(attributes)                                                                       \
    "<layer width='1' height='1' " attributes "><data encoding='csv'>1</data></layer>"

static void each_doubt_can_be_accepted_and_no_other_with_it(void **state) {
    (void)state;
    static const char *const DOUBTS[][2] = {
        {"no-walls", ONE_CELL("name='Ground'")},
        {"few-walls",
         "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'><objectgroup><object "
         "width='2' height='2'/></objectgroup></tile></tileset>" ONE_CELL("name='Ground'")},
        {"offsets", ONE_CELL("name='Ground'") ONE_CELL("name='Walls' offsetx='16'")},
        {"overhead", "<tileset firstgid='1'><tile id='0'><properties><property name='solid' "
                     "value='true'/></properties></tile></tileset>" ONE_CELL("name='Above'")}};
    for (size_t i = 0; i < COUNT(DOUBTS); i++) {
        const byte_buffer map =
            formatted("<map " SQUARES "width='1' height='1'>%s</map>", DOUBTS[i][1]);
        const byte_buffer advice = formatted("--accept %s", DOUBTS[i][0]);
        const char *other = DOUBTS[(i + 1) % COUNT(DOUBTS)][0];
        assert_warned(read_string("a.tmx", map.bytes, OPTIONS(.accept = other)), advice.bytes);
        assert_rows_unwarned(read_string("a.tmx", map.bytes, OPTIONS(.accept = DOUBTS[i][0])),
                             i == 0 ? "." : "#");
        assert_not_read(read_string("a.tmx", map.bytes, OPTIONS(.accept = "all")),
                        "is not one of no-walls");
        free(map.bytes);
        free(advice.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_that_choose_walls_replace_the_default),
        cmocka_unit_test(the_others_amend_it),
        cmocka_unit_test(floor_and_ignored_layers_are_strongest),
        cmocka_unit_test(a_wall_is_not_covered_by_terrain),
        cmocka_unit_test(a_slip_in_an_option_is_named),
        cmocka_unit_test(one_legend_serves_maps_that_lack_its_labels),
        cmocka_unit_test(a_guess_names_the_option_that_settles_it),
        cmocka_unit_test(choosing_one_label_leaves_the_others),
        cmocka_unit_test(a_legend_that_would_take_too_long_is_refused),
        cmocka_unit_test(a_map_that_marks_its_own_start_is_not_called_inverted),
        cmocka_unit_test(each_doubt_can_be_accepted_and_no_other_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
