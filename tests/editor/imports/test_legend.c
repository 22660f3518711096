/* The Map tab: choosing what a map's tiles and layers mean, by pointing at them. */
#include "state/state.h"
#include "town.h"

#include <string.h>

/* Tile 2 is a river with a bridge, and tile 3 lies over tile 1. Nothing says what is a wall. */
#define RIVER                                                                                      \
    LAYER("name='Ground'", "1,1,2,1,1,1, 1,1,2,1,1,1, 1,1,4,1,1,1")                                \
    LAYER("name='Trees'", "0,0,0,0,3,0, 0,0,0,0,3,0, 0,0,0,0,0,0")

static const char open_ground[] = "...... ...... ......";
static const char with_river[] = "..#... ..#... ......";

static user *open_river(void **state) {
    write_town(SHEET RIVER);
    user_open(*state, "town.tmx");
    return *state;
}

static void click_cell(user *at, int32_t x, int32_t y) {
    user_look(at);
    user_click_at(at, user_cell(at, x, y, 0, 0));
}

static void give_role(user *at, const char *layer, const char *role) {
    user_click_at(at, user_find_beside(at, layer, 1));
    user_click(at, role);
}

static void a_map_with_no_walls_opens_on_its_legend(void **state) {
    user *at = open_river(state);
    assert_sees(at, "with a warning");
    assert_sees(at, "CLICK A TILE");
    user_click(at, "Ground");
    assert_string_equal(user_text_near(user_find_beside(at, "Tile 2", 0), 1), "× 2");
    assert_string_equal(user_text_near(user_find_beside(at, "Tile 1", 0), 1), "× 15");
    const vertex label = user_find(at, "Tile 4");
    size_t thumbnail = 0;
    for (int x = 0; x < 70; x++) {
        thumbnail += user_pixel(at, (vertex){label.x - x, label.y + 6}) == quarter_color(4, 3);
    }
    assert_int_equal(thumbnail, 12);
}

static void a_click_changes_every_tile_like_it_and_can_be_undone(void **state) {
    user *at = open_river(state);
    click_cell(at, 2, 0);
    assert_cells(at, with_river);
    assert_sees(at, "Tile 2 is now a wall: 2 cells");
    click_cell(at, 4, 1);
    assert_cells(at, "..#.#. ..#.#. ......");
    user_key(at, 'z', WITH_CTRL);
    assert_cells(at, with_river);
    user_key(at, 'z', WITH_CTRL);
    assert_cells(at, open_ground);
    user_key(at, 'y', WITH_CTRL);
    assert_cells(at, with_river);
    user_point(at, INPUT_PRESS, BUTTON_RIGHT, user_cell(at, 2, 1, 0, 0));
    user_point(at, INPUT_RELEASE, BUTTON_RIGHT, user_cell(at, 2, 1, 0, 0));
    assert_cells(at, open_ground);
    assert_non_null(user_level(at)->source);
}

static void routes_follow_the_legend_at_once(void **state) {
    user *at = open_river(state);
    user_key(at, 's', 0);
    click_cell(at, 0, 2);
    user_key(at, 'g', 0);
    click_cell(at, 5, 2);
    user_key(at, 'b', 0);
    click_cell(at, 2, 0);
    user_click(at, "Cost");
    user_fill(at, "Costs", "7");
    click_cell(at, 2, 2);
    assert_close(solve_route(user_level(at), 0).cost, 11);
    assert_sees(at, "11");
    user_fill(at, "Costs", "3");
    click_cell(at, 2, 2);
    assert_close(solve_route(user_level(at), 0).cost, 7);
    assert_int_equal(user_level(at)->terrain_count, 1);
    user_click(at, "Wall");
    click_cell(at, 2, 2);
    assert_sees(at, "no path");
    user_click(at, "Default");
    click_cell(at, 2, 2);
    assert_cells(at, with_river);
    assert_does_not_see(at, "no path");
}

static void a_row_of_the_list_is_clicked_as_a_tile_is(void **state) {
    user *at = open_river(state);
    user_click(at, "Ground");
    user_click(at, "Tile 2");
    assert_cells(at, with_river);
    user_click(at, "All to default");
    assert_cells(at, open_ground);
    assert_does_not_see(at, "All to default");
}

static void a_layer_is_made_walls_or_ignored(void **state) {
    user *at = *state;
    write_town(SHEET RIVER LAYER("name='Collisions'", "1,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0"));
    user_open(at, "town.tmx");
    user_click(at, "Map");
    give_role(at, "Trees", "All walls");
    assert_cells(at, "#...#. ....#. ......");
    give_role(at, "Collisions", "Ignored");
    assert_cells(at, "....#. ....#. ......");
    user_click(at, "Collisions");
    user_click(at, "Tile 1");
    assert_sees(at, "This layer is ignored");
    assert_cells(at, "....#. ....#. ......");
}

static void a_game_s_own_property_names_the_walls(void **state) {
    user *at = *state;
    write_town("<tileset firstgid='1' " SHEET_SIZES ">" SHEET_IMAGE "<tile id='1'><properties>"
               "<property name='deep' type='bool' value='true'/></properties></tile>"
               "</tileset>" RIVER);
    user_open(at, "town.tmx");
    user_fill(at, "Wall property", "deep");
    assert_cells(at, with_river);
}

static void the_legend_is_saved_and_outlives_a_change_to_the_map(void **state) {
    user *at = open_river(state);
    click_cell(at, 2, 0);
    user_key(at, 's', WITH_CTRL);
    user_click(at, "Save");
    user_look(at);
    write_town(SHEET LAYER("name='Ground'", "2,1,1,1,1,1, 1,1,1,1,1,1, 1,1,1,1,1,2"));
    user_wait(at, 1);
    assert_cells(at, "#..... ...... .....#");
    fp_level *saved = load("town.json");
    assert_same_cells(saved, user_level(at));
    fp_level_destroy(saved);
}

static void letters_of_a_text_map_have_a_legend_too(void **state) {
    user *at = *state;
    user_open_text(at, "maze.txt", "#####\n#S~G#\n#~~.#\n#####\n");
    click_cell(at, 1, 2);
    assert_cells(at, "##### #.#.# ###.# #####");
}

static void floor_is_made_of_what_blocks_and_not_of_what_lies_over_it(void **state) {
    user *at = *state;
    write_town(SHEET LAYER("name='Walls'", "0,0,0,0,2,0, 0,0,0,0,0,0, 0,0,0,0,0,0") RIVER);
    user_open(at, "town.tmx");
    user_click(at, "Map");
    user_click(at, "Floor");
    click_cell(at, 4, 0);
    assert_cells(at, open_ground);
}

static void a_terrain_that_a_unit_prices_stays_when_its_tiles_go(void **state) {
    user *at = open_river(state);
    user_click(at, "Cost");
    click_cell(at, 2, 0);
    user_key(at, 'u', 0);
    user_click(at, "Blocked");
    user_click(at, "OK");
    user_click(at, "Default");
    click_cell(at, 2, 0);
    assert_cells(at, open_ground);
    assert_int_equal(user_level(at)->terrain_count, 1);
}

static void another_level_of_a_project_is_chosen(void **state) {
    user *at = *state;
    user_open(at, PROJECT_DIR "/tests/interchange/samples/other/worlds.ldtk");
    editor *ed = app_editor(at->program);
    editor_choose_tab(ed, TAB_MAP);
    const fp_filepath second = fp_filepath_of(ed->imported.import->level_names[1]);
    user_click_at(at, user_find_beside(at, "Level", 0));
    user_click(at, second.text);
    user_look(at);
    assert_int_equal(ed->imported.import->level_index, 1);
    user_key(at, 'z', WITH_CTRL);
    user_look(at);
    assert_int_equal(ed->imported.import->level_index, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOWN_TEST(a_map_with_no_walls_opens_on_its_legend),
        TOWN_TEST(a_click_changes_every_tile_like_it_and_can_be_undone),
        TOWN_TEST(routes_follow_the_legend_at_once),
        TOWN_TEST(a_row_of_the_list_is_clicked_as_a_tile_is),
        TOWN_TEST(a_layer_is_made_walls_or_ignored),
        TOWN_TEST(a_game_s_own_property_names_the_walls),
        TOWN_TEST(the_legend_is_saved_and_outlives_a_change_to_the_map),
        TOWN_TEST(letters_of_a_text_map_have_a_legend_too),
        TOWN_TEST(floor_is_made_of_what_blocks_and_not_of_what_lies_over_it),
        TOWN_TEST(a_terrain_that_a_unit_prices_stays_when_its_tiles_go),
        TOWN_TEST(another_level_of_a_project_is_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
