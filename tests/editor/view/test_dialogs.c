/* Every dialog, opened from its menu and driven through its widgets. */
#include "user.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char yard[] =
    "{\"footpath\": 1, \"name\": \"Yard\","
    " \"terrain\": {\",\": {\"name\": \"mud\", \"cost\": 3}},"
    " \"map\": [\"#.........\", \"..........\", \"....,,....\", \"..........\", \"..........\","
    "           \"..........\"],"
    " \"units\": [{\"name\": \"scout\", \"shape\": \"1x1\"},"
    "             {\"name\": \"tank\", \"shape\": \"2x2\"}],"
    " \"routes\": [{\"name\": \"east\", \"unit\": \"scout\", \"start\": [1, 1], \"goal\": [8, 3]},"
    "              {\"name\": \"west\", \"unit\": \"scout\", \"start\": [8, 1], \"goal\": [1, "
    "3]}]}";

static int open_yard(void **state) {
    *state = user_start(NULL);
    user_open_text(*state, "yard.json", yard);
    return 0;
}

static int stop(void **state) {
    user_stop(*state);
    return 0;
}

static void assert_size(user *at, int32_t width, int32_t height) {
    assert_int_equal(fp_map_width(user_level(at)->map), width);
    assert_int_equal(fp_map_height(user_level(at)->map), height);
}

static void assert_title(user *at, const char *title) {
    user_look(at);
    assert_string_equal(app_title(at->program).text, title);
}

static size_t walls(user *at) {
    user_look(at);
    return fp_map_count(user_level(at)->map, FP_WALL);
}

static void paint_a_wall(user *at) {
    user_click_at(at, user_cell(at, 5, 5, 0, 0));
    assert_int_equal(user_kind(at, 5, 5), FP_WALL);
}

static void new_level_takes_a_size_and_a_grid(void **state) {
    user *at = *state;
    user_choose(at, "File", "New");
    user_fill(at, "Width", "12");
    user_click(at, "Cancel");
    assert_size(at, 10, 6);
    assert_does_not_see(at, "New level");

    user_choose(at, "File", "New");
    user_fill(at, "Width", "17");
    user_fill(at, "Height", "9");
    user_click(at, "Hex");
    user_click(at, "Flat top, even down");
    user_click(at, "Flat top, odd down");
    user_click(at, "Create");
    assert_size(at, 17, 9);
    assert_int_equal(fp_map_grid(user_level(at)->map), FP_GRID_HEX_ODD_Q);
    assert_title(at, "untitled - Footpath");
}

static void a_refused_number_holds_the_dialog_open(void **state) {
    user *at = *state;
    user_choose(at, "File", "New");
    user_type(at, "9000");
    user_click(at, "Create");
    assert_sees(at, "The width must be a whole number from 1 to 8192");
    user_type(at, "2.5");
    user_key(at, KEY_ENTER, 0);
    assert_sees(at, "not “2.5”");
    assert_size(at, 10, 6);
}

static void resize_keeps_the_cells_at_the_chosen_side(void **state) {
    user *at = *state;
    user_choose(at, "Edit", "Resize");
    user_fill(at, "Width", "13");
    user_fill(at, "Height", "8");
    user_click(at, "Right");
    user_click(at, "Bottom");
    user_click(at, "Resize");
    assert_size(at, 13, 8);
    assert_int_equal(user_kind(at, 3, 2), FP_WALL);
    assert_int_equal(user_level(at)->routes[0].goal.x, 11);
    assert_int_equal(user_level(at)->routes[0].goal.y, 5);
    assert_does_not_see(at, "Resize the map");
    user_key(at, 'z', WITH_CTRL);
    assert_size(at, 10, 6);
}

static void a_generator_previews_until_kept_or_cancelled(void **state) {
    user *at = *state;
    user_choose(at, "Generate", "Noise");
    user_fill(at, "Walls, %", "5");
    const size_t few = walls(at);
    user_fill(at, "Walls, %", "60");
    assert_true(walls(at) > few + 15);
    uint8_t first[60];
    memcpy(first, fp_map_cells(user_level(at)->map), sizeof first);
    user_click(at, "Another");
    user_look(at);
    assert_memory_not_equal(first, fp_map_cells(user_level(at)->map), sizeof first);
    user_fill(at, "Seed", "1");
    user_look(at);
    assert_memory_equal(first, fp_map_cells(user_level(at)->map), sizeof first);
    user_click(at, "Cancel");
    assert_int_equal(walls(at), 1);
    assert_title(at, "yard.json - Footpath");

    user_choose(at, "Generate", "Caves");
    user_click(at, "Keep");
    assert_true(walls(at) > 10);
    assert_title(at, "yard.json* - Footpath");
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(walls(at), 1);
}

static void the_name_and_rules_are_set(void **state) {
    user *at = *state;
    user_choose(at, "Edit", "Name and rules");
    user_fill(at, "Name", "Größe 港");
    user_click(at, "10 and 14");
    assert_true(user_level(at)->rules.straight == 10 && user_level(at)->rules.diagonal == 14);
    user_fill(at, "Straight step", "5");
    assert_true(user_level(at)->rules.diagonal == 7);
    user_fill(at, "Diagonal step", "8");
    user_click(at, "Past one wall");
    user_click(at, "4 moves");
    user_fill(at, "Description", "Watch the \"mud\".");
    user_click(at, "OK");
    const fp_level *level = user_level(at);
    assert_string_equal(level->name, "Größe 港");
    assert_true(level->rules.straight == 5 && level->rules.diagonal == 8);
    assert_int_equal(level->rules.corners, 1);
    assert_int_equal(level->rules.moves, 4);
    assert_does_not_see(at, "Cut corners");
    assert_sees(at, "Watch the \"mud\".");
}

static void terrain_is_added_and_edited(void **state) {
    user *at = *state;
    user_choose(at, "Edit", "Add terrain");
    user_fill(at, "Name", "sand");
    user_fill(at, "Cost", "2.5");
    user_fill(at, "Colour", "red");
    assert_sees(at, "A colour is six hex digits");
    user_fill(at, "Colour", "#102030");
    const fp_terrain sand = user_level(at)->terrains[1];
    assert_string_equal(sand.name, "sand");
    assert_true(sand.cost == 2.5 && sand.has_color);
    assert_int_equal(sand.color, 0x102030);

    vertex swatch = user_find_beside(at, "Colour", 0);
    swatch.y += ROW_HEIGHT + ROW_GAP;
    const rgb shown = user_pixel(at, swatch);
    user_click_at(at, swatch);
    assert_int_equal(user_level(at)->terrains[1].color, shown);
    user_click(at, "Impassable");
    user_click(at, "OK");
    assert_true(user_level(at)->terrains[1].cost == FP_IMPASSABLE);
    user_click_at(at, user_cell(at, 5, 5, 0, 0));
    assert_int_equal(user_kind(at, 5, 5), sand.kind);
}

static void deleted_terrain_leaves_floor(void **state) {
    user *at = *state;
    user_click(at, "mud");
    user_click_at(at, user_find_beside(at, "TERRAIN", 1));
    assert_sees(at, "Terrain “,”");
    user_click(at, "Delete");
    assert_int_equal(user_level(at)->terrain_count, 0);
    assert_int_equal(user_kind(at, 4, 2), FP_FLOOR);
    assert_does_not_see(at, "Terrain “");
}

/* A row's controls are drawn before its name, so they are found by the row's height. */
static vertex in_row(user *at, const char *row, const char *column) {
    return (vertex){user_find(at, column).x, user_find(at, row).y};
}

static void a_unit_is_edited(void **state) {
    user *at = *state;
    user_choose(at, "Edit", "Edit the unit");
    user_fill(at, "Name", "lorry");
    user_fill_at(at, in_row(at, "Shape", "lorry"), "3x1");
    user_click(at, "Can turn");
    user_fill(at, "Can turn, each turn costing", "4");
    user_click_at(at, in_row(at, "floor", "Its own cost"));
    user_click_at(at, in_row(at, "mud", "Blocked"));
    vertex cost = in_row(at, "floor", "Blocked");
    cost.x += 65;
    user_fill_at(at, cost, "7");
    fp_unit_def def;
    fp_level_unit_def_init(user_level(at), 0, &def);
    assert_true(def.costs[FP_FLOOR] == 7 && def.costs[','] == FP_IMPASSABLE);
    user_click_at(at, in_row(at, "mud", "Same as all"));
    user_click(at, "OK");

    const fp_level_unit *unit = &user_level(at)->units[0];
    assert_string_equal(unit->name, "lorry");
    assert_string_equal(unit->shape_name, "3x1");
    assert_true(unit->turns && unit->turn_cost == 4);
    assert_int_equal(unit->override_count, 1);
    assert_does_not_see(at, "WHAT TERRAIN COSTS");
}

static void a_unit_is_drawn_and_deleted(void **state) {
    user *at = *state;
    user_choose(at, "Edit", "Edit the unit");
    /* The drawing grid fills the right of the dialog, with the anchor in its middle. */
    const vertex done = user_find(at, "OK");
    const vertex name = user_find(at, "Name");
    user_click_at(at, (vertex){done.x - 120 + 30, (name.y + done.y) / 2 - 16});
    const fp_shape shape = fp_level_unit_def(user_level(at), 0).shape;
    assert_true(fp_shape_has(&shape, (fp_offset){0, 0}) && fp_shape_has(&shape, (fp_offset){1, 0}));
    assert_false(fp_shape_has(&shape, (fp_offset){0, 1}));
    user_click(at, "Delete");
    assert_int_equal(user_level(at)->unit_count, 1);
    assert_string_equal(user_level(at)->units[0].name, "tank");
}

static void a_route_is_edited_and_deleted(void **state) {
    user *at = *state;
    user_choose(at, "Search", "Next route");
    user_choose(at, "Edit", "Edit the route");
    user_fill(at, "Name", "home");
    user_click_at(at, user_find_beside(at, "Unit", 0));
    user_click(at, "tank");
    user_fill(at, "Start x, y", "7");
    user_fill_at(at, user_find_beside(at, "Start x, y", 1), "2");
    user_click(at, "180°");
    user_fill(at, "Goal x, y", "2");
    user_fill_at(at, user_find_beside(at, "Goal x, y", 1), "4");
    const vertex between = user_find(at, "to");
    user_fill_at(at, (vertex){between.x + 40, between.y}, "40");
    const fp_route *route = &user_level(at)->routes[1];
    assert_string_equal(route->name, "home");
    assert_int_equal(route->unit, 1);
    assert_memory_equal(&route->start, (&(fp_pose){{7, 2}, 2}), sizeof(fp_pose));
    assert_memory_equal(&route->goal, (&(fp_cell){2, 4}), sizeof(fp_cell));
    assert_true(route->has_max_cost && route->max_cost == 40);

    user_click(at, "No path");
    route = &user_level(at)->routes[1];
    assert_true(route->expect == FP_EXPECT_NO_PATH && !route->has_max_cost);
    user_click(at, "Delete");
    assert_int_equal(user_level(at)->route_count, 1);
    assert_string_equal(user_level(at)->routes[0].name, "east");
}

static void edit_in_dialog(user *at, const char *item, const char *name) {
    user_choose(at, "Edit", item);
    user_fill(at, "Name", "first");
    user_fill(at, "Name", name);
    assert_title(at, "yard.json* - Footpath");
}

static void cancel_and_escape_take_all_back_and_ok_is_one_step(void **state) {
    static const char *const items[] = {"Name and rules", "Add terrain", "Edit the terrain",
                                        "Edit the unit", "Edit the route"};
    user *at = *state;
    for (size_t i = 0; i < COUNT(items); i++) {
        user_click(at, "mud");
        edit_in_dialog(at, items[i], "cancelled");
        user_click(at, "Cancel");
        assert_title(at, "yard.json - Footpath");
        user_click(at, "mud");
        edit_in_dialog(at, items[i], "escaped");
        user_key(at, KEY_ESCAPE, 0);
        assert_title(at, "yard.json - Footpath");
        user_click(at, "mud");
        edit_in_dialog(at, items[i], "kept");
        user_click(at, "OK");
        assert_sees(at, "kept");
        user_key(at, 'z', WITH_CTRL);
        assert_title(at, "yard.json - Footpath");
    }
}

static void the_gallery_opens_a_sample(void **state) {
    user *at = *state;
    user_choose(at, "File", "Sample levels");
    user_click(at, "Cancel");
    assert_does_not_see(at, "Blocked tank");
    user_choose(at, "File", "Sample levels");
    user_click(at, "Blocked tank");
    assert_title(at, "blocked-tank.json - Footpath");
    assert_size(at, 24, 15);

    /* A sample is a copy: saving it asks for a name. */
    user_key(at, 's', WITH_CTRL);
    assert_sees(at, "Save the level");
}

static void the_help_lists_keys_and_gestures(void **state) {
    user *at = *state;
    user_choose(at, "Help", "Keys and gestures");
    assert_true(user_find(at, "Save as").y == user_find(at, "Ctrl+Shift+S").y);
    assert_sees(at, "Middle drag");
    user_click(at, "Close");
    assert_does_not_see(at, "Middle drag");
    user_key(at, KEY_F1, 0);
    assert_sees(at, "Middle drag");
    user_key(at, KEY_F1, 0);
    assert_does_not_see(at, "Middle drag");
}

static void the_file_chooser_walks_folders_and_opens(void **state) {
    user *at = *state;
    assert_int_equal(mkdir("inner", S_IRWXU), 0);
    write_text("inner/small.json", "{\"footpath\": 1, \"map\": [\"...\", \".#.\"]}");
    user_choose(at, "File", "Open");
    user_click(at, "Open");
    assert_sees(at, "Choose a file");
    user_click(at, "inner");
    assert_sees(at, "small.json");
    user_click(at, "Up");
    assert_does_not_see(at, "small.json");
    user_click(at, "inner");
    user_click(at, "small.json");
    user_click(at, "Open");
    assert_title(at, "small.json - Footpath");
    assert_size(at, 3, 2);
}

static void a_pasted_path_may_be_in_quotes(void **state) {
    user *at = *state;
    user_choose(at, "File", "Open");
    user_fill(at, "Name", "\"" LEVELS "/gates.json\"");
    user_click(at, "Open");
    assert_sees(at, "gates.json · ");
}

static void saving_asks_before_it_replaces(void **state) {
    user *at = *state;
    write_text("taken.json", "other work");
    user_choose(at, "File", "Save as");
    user_fill(at, "Name", "taken");
    user_click(at, "Save");
    user_click(at, "Cancel");
    assert_file_holds("taken.json", "other work");
    user_click(at, "Save");
    user_click(at, "Replace");
    assert_title(at, "taken.json - Footpath");
    fp_level *saved = load("taken.json");
    assert_same_cells(saved, user_level(at));
    fp_level_destroy(saved);
}

static void each_export_writes_its_format(void **state) {
    static const char *const exports[][3] = {
        {"Export a picture", "yard.png", "\x89PNG"},
        {"Export an animation", "yard.gif", "GIF89a"},
        {"Export for Tiled", "yard.tmx", "<map "},
        {"Export a Moving AI map", "yard.map", "type octile"},
        {"Export a digit map", "yard.txt", "0"},
        {"Export a Posthoc trace", "yard.trace.json", "events"}};
    user *at = *state;
    for (size_t i = 0; i < sizeof exports / sizeof *exports; i++) {
        user_choose(at, "File", exports[i][0]);
        if (i < 2) {
            user_click(at, "Export…");
        }
        user_click(at, "Export");
        user_look(at);
        char *text = read_text(exports[i][1]);
        assert_contains(text, exports[i][2]);
        free(text);
        user_key(at, KEY_ESCAPE, 0);
        assert_title(at, "yard.json - Footpath");
    }
}

static void unsaved_work_is_kept_discarded_or_saved(void **state) {
    user *at = *state;
    paint_a_wall(at);
    user_open(at, LEVELS "/gates.json");
    user_click(at, "Cancel");
    assert_title(at, "yard.json* - Footpath");
    user_open(at, LEVELS "/gates.json");
    user_click(at, "Discard");
    assert_title(at, "gates.json - Footpath");
    assert_file_holds("yard.json", yard);

    user_open(at, "yard.json");
    paint_a_wall(at);
    user_open(at, LEVELS "/gates.json");
    user_click(at, "Save");
    assert_title(at, "gates.json - Footpath");
    user_open(at, "yard.json");
    assert_int_equal(user_kind(at, 5, 5), FP_WALL);
}

static void a_change_on_disk_is_declined_or_reloaded(void **state) {
    user *at = *state;
    paint_a_wall(at);
    write_text("yard.json", "{\"footpath\": 1, \"map\": [\"..\"]}");
    user_wait(at, 2);
    user_click(at, "Keep mine");
    assert_size(at, 10, 6);
    write_text("yard.json", "{\"footpath\": 1, \"map\": [\"...\"]}");
    user_wait(at, 2);
    user_click(at, "Reload");
    assert_size(at, 3, 1);
}

static void an_alert_holds_the_window_until_dismissed(void **state) {
    user *at = *state;
    user_open_text(at, "broken.json", "{");
    assert_sees(at, "Cannot open the file");
    user_click_at(at, user_cell(at, 5, 5, 0, 0));
    assert_int_equal(walls(at), 1);
    user_click(at, "OK");
    assert_does_not_see(at, "Cannot open the file");
    paint_a_wall(at);
}

#define IN_YARD(test) cmocka_unit_test_setup_teardown(test, open_yard, stop)

int main(void) {
    const struct CMUnitTest tests[] = {IN_YARD(new_level_takes_a_size_and_a_grid),
                                       IN_YARD(a_refused_number_holds_the_dialog_open),
                                       IN_YARD(resize_keeps_the_cells_at_the_chosen_side),
                                       IN_YARD(a_generator_previews_until_kept_or_cancelled),
                                       IN_YARD(the_name_and_rules_are_set),
                                       IN_YARD(terrain_is_added_and_edited),
                                       IN_YARD(deleted_terrain_leaves_floor),
                                       IN_YARD(a_unit_is_edited),
                                       IN_YARD(a_unit_is_drawn_and_deleted),
                                       IN_YARD(a_route_is_edited_and_deleted),
                                       IN_YARD(cancel_and_escape_take_all_back_and_ok_is_one_step),
                                       IN_YARD(the_gallery_opens_a_sample),
                                       IN_YARD(the_help_lists_keys_and_gestures),
                                       IN_YARD(the_file_chooser_walks_folders_and_opens),
                                       IN_YARD(a_pasted_path_may_be_in_quotes),
                                       IN_YARD(saving_asks_before_it_replaces),
                                       IN_YARD(each_export_writes_its_format),

                                       IN_YARD(unsaved_work_is_kept_discarded_or_saved),
                                       IN_YARD(a_change_on_disk_is_declined_or_reloaded),
                                       IN_YARD(an_alert_holds_the_window_until_dismissed)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
