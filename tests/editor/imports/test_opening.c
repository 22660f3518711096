/* What a newcomer meets on opening a game's map, or files that are not all there. */
#include "town.h"

#include "files/opening.h"
#include "files/uploads.h"

#include <stdio.h>
#include <stdlib.h>

static void a_level_without_its_map_offers_no_repair(void **state) {
    user *at = *state;
    user_open_text(at, "orphan.json",
                   "{\"footpath\": 3, \"source\": {\"file\": \"gone.tmx\"},"
                   " \"routes\": [{\"start\": [0, 0], \"goal\": [5, 2]}]}");
    for (int tab = 0; tab < 2; tab++) {
        editor_choose_tab(app_editor(at->program), tab ? TAB_ROUTES : TAB_WATCH);
        assert_reads(at, "nothing to search until the map can be read");
        assert_does_not_see(at, "orange");
        assert_does_not_see(at, "FAIL");
    }
    write_map("gone.tmx", "orientation='orthogonal'", SHEET LAYER("name='Ground'", MEADOW));
    user_wait(at, 1);
    assert_sees(at, "Holds.");
}

static void a_second_level_that_is_given_at_once_is_named(void **state) {
    user *at = *state;
    editor *ed = app_editor(at->program);
    write_town(SHEET LAYER("name='Walls'", MEADOW));
    write_text("b.json", "{\"footpath\": 3, \"map\": [\"..\"]}");
    receive_files(ed, ".", "tiles.png/town.tmx/notes.md/b.json");
    assert_string_equal(ed->notice.text.text,
                        "Opened town.tmx, but not b.json: one map is open at a time.");

    write_text("linked.json", "{\"footpath\": 3, \"source\": {\"file\": \"town.tmx\"}}");
    intent dropped = {0};
    add_to_intent(&dropped, "linked.json");
    add_to_intent(&dropped, "./town.tmx");
    request_intent(ed, &dropped);
    assert_string_equal(ed->notice.text.text, "Opened linked.json.");
}

static void files_that_a_map_needs_are_not_opened_in_its_place(void **state) {
    user *at = *state;
    editor *ed = app_editor(at->program);
    receive_files(ed, PROJECT_DIR "/tests/interchange/samples/rpg-maker",
                  "System.json/Tilesets.json/Map001.json");
    assert_string_equal(ed->file.title.text, "Map001.json");
    receive_files(ed, PROJECT_DIR "/tests/interchange/samples/godot",
                  "chest.tscn/cave.tres/cave.tscn");
    assert_string_equal(ed->file.title.text, "cave.tscn");
}

static void an_rpg_maker_map_follows_its_tileset_and_its_wrapping(void **state) {
    user *at = *state;
    editor *ed = app_editor(at->program);
    write_text("Tilesets.json", "[{\"flags\": [16, 0]}]");
#define RPG_MAP(scrolling)                                                                         \
    "{\"width\": 2, \"height\": 1, \"tilesetId\": 0, \"scrollType\": " scrolling                   \
    ", \"data\": [1,1,0,0,0,0,0,0,0,0,0,0]}"
    user_open_text(at, "Map001.json", RPG_MAP("2"));
    assert_int_equal(ed->doc.level->link_count, 1);
    write_text("Map001.json", RPG_MAP(" 0"));
    user_wait(at, 2);
    assert_int_equal(ed->doc.level->link_count, 0);
    write_text("Tilesets.json", "[{\"flags\": [16, 15]}]");
    user_wait(at, 2);
    assert_int_equal(fp_map_get(ed->doc.level->map, (fp_cell){0, 0}), FP_WALL);
}

static void a_page_offers_only_sizes_that_it_has_room_for(void **state) {
    user *at = *state;
    static const page_host page = {
        .largest_side = 4096, .levels_folder = "/levels/", .exports_folder = "/exports/"};
    app_editor(at->program)->host.page = &page;
    user_choose(at, "Edit", "Resize");
    user_fill(at, "Width", "5000");
    assert_reads(at, "from 1 to 4096");
}

/* The art's tiles have strong colours of their own. */
static void a_shading_has_the_same_hue_on_any_art(void **state) {
    user *at = *state;
    write_town(SHEET LAYER("name='Ground'", MEADOW));
    user_open_text(
        at, "reach.json",
        "{\"footpath\": 3, \"source\": {\"file\": \"town.tmx\", \"accept\": \"no-walls\"},"
        " \"routes\": [{\"start\": [0, 0], \"goal\": [5, 0]}]}");
    user_key(at, '3', 0);
    user_look(at);
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        const rgb shown = quarter_shown(at, 1, 2, quarter);
        assert_true(shown >> 16 > (shown >> 8 & 0xFF));
        assert_true(abs((int)(shown >> 8 & 0xFF) - (int)(shown & 0xFF)) < 30);
    }
}

static void advice_is_a_button_that_does_it(void **state) {
    user *at = *state;
    write_town(SHEET LAYER("name='Ground'", MEADOW)
                   LAYER("name='Blockers'", "0,0,2,0,0,0, 0,0,2,0,0,0, 0,0,0,0,0,0"));
    user_open(at, "town.tmx");
    assert_reads(at, "Nothing counts as a wall.");
    assert_does_not_see(at, "--");
    user_click(at, "Make “Blockers” walls");
    assert_cells(at, "..#... ..#... ......");
    assert_does_not_see(at, "IS THIS RIGHT");
    user_key(at, 'z', WITH_CTRL);
    user_click(at, "The map is right");
    assert_does_not_see(at, "IS THIS RIGHT");
    assert_string_equal(user_level(at)->source->options.accept, "no-walls");
}

static void no_warning_or_refusal_asks_for_an_option(void **state) {
    user *at = *state;
    user_open_text(at, "digits.txt", "0030\n0100\n");
    assert_reads(at, "is 3");
    assert_does_not_see(at, "--");
    user_key(at, KEY_ESCAPE, 0);
    user_open_text(at, "weights.csv", "1,12,0\n1,40,1\n");
    user_click(at, "Open as costs");
    assert_int_equal(user_kind(at, 2, 0), FP_WALL);
    assert_close(fp_level_terrain(user_level(at), user_kind(at, 1, 1))->cost, 40);
}

static void a_game_s_map_opens_on_its_routes_and_a_lesson_on_its_search(void **state) {
    user *at = *state;
    write_town(SHEET LAYER("name='Walls'", "0,0,2,0,0,0, 0,0,2,0,0,0, 0,0,0,0,0,0"));
    user_open(at, "town.tmx");
    assert_int_equal(app_editor(at->program)->tab, TAB_ROUTES);
    user_open(at, LEVELS "/4-a-star.json");
    assert_int_equal(app_editor(at->program)->tab, TAB_WATCH);
}

#define THING(attributes, x, y) "<object " attributes " x='" x "' y='" y "'><point/></object>"
#define HERO THING("name='Hero'", "12", "12")
#define CHESTS THING("class='Chest'", "28", "4") THING("class='Chest'", "44", "20")
#define FENCED(things)                                                                             \
    SHEET LAYER("name='Walls'", "0,0,0,0,0,0, 0,0,0,0,2,2, 0,0,0,0,2,0") "<objectgroup>" things    \
                                                                         "</objectgroup>"
#define assert_cell(cell, x, y) assert_memory_equal(&(cell), (&(fp_cell){x, y}), sizeof(fp_cell))

static void open_with_things(user *at, const char *places) {
    char text[256];
    snprintf(text, sizeof text,
             "{\"footpath\": 3, \"source\": {\"file\": \"town.tmx\"}, \"routes\": [{%s}]}", places);
    write_town(FENCED(HERO CHESTS));
    user_open_text(at, "quest.json", text);
}

static void a_start_that_is_dropped_on_a_thing_follows_it(void **state) {
    user *at = *state;
    open_with_things(at, "\"start\": [0, 0], \"goal\": [2, 2]");
    user_drag_cells(at, (fp_cell){0, 0}, (fp_cell){1, 1});
    assert_string_equal(user_text_near(user_cell(at, 1, 1, 0, 0.5), 16), "Hero");
    user_key(at, 's', WITH_CTRL);
    user_look(at);
    char *saved = read_text("quest.json");
    assert_contains(saved, "\"start\": \"Hero\"");
    free(saved);

    write_town(FENCED(THING("name='Hero'", "4", "20") CHESTS));
    user_wait(at, 1);
    assert_cell(user_level(at)->routes[0].start.cell, 0, 2);
    user_drag_cells(at, (fp_cell){0, 2}, (fp_cell){0, 1});
    assert_null(user_level(at)->routes[0].start_name);
    write_town(FENCED(HERO CHESTS CHESTS));
    user_wait(at, 1);
    assert_cell(user_level(at)->routes[0].start.cell, 0, 1);
    user_key(at, 'z', WITH_CTRL);
    user_look(at);
    assert_cell(user_level(at)->routes[0].start.cell, 1, 1);

    write_town(FENCED(CHESTS));
    user_wait(at, 1);
    assert_reads(at, "nothing is named \"Hero\"");
    assert_sees(at, "Fails.");
}

static void going_by_the_map_drops_only_the_name_that_is_lost(void **state) {
    user *at = *state;
    open_with_things(at, "\"start\": \"Hero\", \"goal\": \"Exit\"");
    user_click(at, "Go by the map");
    const fp_route *route = &user_level(at)->routes[0];
    assert_string_equal(route->start_name, "Hero");
    assert_true(route->goal_names == NULL && !route->is_lost);
}

static void a_goal_on_one_of_a_class_takes_them_all_until_it_is_dragged_off(void **state) {
    user *at = *state;
    open_with_things(at, "\"start\": \"Hero\", \"goal\": [2, 2]");
    user_drag_cells(at, (fp_cell){2, 2}, (fp_cell){3, 0});
    assert_int_equal(user_level(at)->routes[0].goal_count, 2);
    assert_sees(at, "Holds.");
    user_click(at, "Every goal must be reachable");
    assert_reads(at, "the one at (5, 2) cannot be reached");
    user_drag_cells(at, (fp_cell){5, 2}, (fp_cell){3, 2});
    const fp_route *route = &user_level(at)->routes[0];
    assert_true(route->goal_names == NULL && route->goal_count == 0);
    assert_cell(route->goal, 3, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TOWN_TEST(a_level_without_its_map_offers_no_repair),
        TOWN_TEST(a_second_level_that_is_given_at_once_is_named),
        TOWN_TEST(advice_is_a_button_that_does_it),
        TOWN_TEST(a_game_s_map_opens_on_its_routes_and_a_lesson_on_its_search),
        TOWN_TEST(a_start_that_is_dropped_on_a_thing_follows_it),
        TOWN_TEST(a_goal_on_one_of_a_class_takes_them_all_until_it_is_dragged_off),
        TOWN_TEST(going_by_the_map_drops_only_the_name_that_is_lost),
        TOWN_TEST(no_warning_or_refusal_asks_for_an_option),
        TOWN_TEST(files_that_a_map_needs_are_not_opened_in_its_place),
        TOWN_TEST(an_rpg_maker_map_follows_its_tileset_and_its_wrapping),
        TOWN_TEST(a_page_offers_only_sizes_that_it_has_room_for),
        TOWN_TEST(a_shading_has_the_same_hue_on_any_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
