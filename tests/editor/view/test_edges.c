/* The tools for edges and heights, and what the window and pictures show of them. */
#include "user.h"

#include "export/worksheet.h"
#include "layers/color_cache.h"
#include "update/update.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static user *open_field(const char *grid, const char *more) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footpath\": 3, \"grid\": \"%s\", \"moves\": 4, %s \"map\": [\"..........\","
             " \"..........\", \"..........\", \"..........\", \"..........\", \"..........\"],"
             " \"routes\": [{\"name\": \"east\", \"start\": [1, 2], \"goal\": [8, 2]}]}",
             grid, more);
    user *at = user_start(NULL);
    user_open_text(at, "field.json", text);
    user_look(at);
    return at;
}

static const fp_map *map_of(user *at) {
    return user_level(at)->map;
}

/* The middle of a cell's side, a little way into that cell. */
static vertex side_place(user *at, fp_cell cell, int32_t side) {
    const point way = heading_direction(fp_map_grid(map_of(at)), side);
    return user_cell(at, cell.x, cell.y, way.x * 0.46, way.y * 0.46);
}

static void swipe(user *at, input_button button, bool by_finger, vertex from, vertex to) {
    const input_kind kinds[] = {INPUT_PRESS, INPUT_MOVE, INPUT_RELEASE};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        const vertex place = i == 0 ? from : to;
        user_send(at, (input){.kind = kinds[i],
                              .x = place.x,
                              .y = place.y,
                              .button = button,
                              .clicks = 1,
                              .by_finger = by_finger});
    }
    user_look(at);
}

static void one_quick_drag_leaves_no_gap_on_any_grid(void **state) {
    (void)state;
    static const char *const grids[] = {"square", "hex-odd-r", "hex-even-r", "hex-odd-q",
                                        "hex-even-q"};
    for (size_t i = 0; i < COUNT(grids); i++) {
        user *at = open_field(grids[i], "");
        const vertex to = user_cell(at, 6, 5, 0.4, 1.2);
        user_key(at, 'q', 0);
        swipe(at, BUTTON_LEFT, i % 2 == 1, user_cell(at, 3, 0, 0.4, -0.5), to);
        assert_sees(at, "No path");
        assert_in_range(count_edges(map_of(at)), 8, 16);
        assert_int_equal(fp_map_count(map_of(at), FP_WALL), 0);
        swipe(at, BUTTON_RIGHT, false, user_cell(at, 3, 0, 0.4, -0.5), to);
        assert_sees(at, "PATH FOUND");
        user_stop(at);
    }
}

static void a_wall_keeps_to_its_line_and_is_drawn_there(void **state) {
    (void)state;
    user *at = open_field("square", "");
    user_key(at, 'q', 0);
    user_drag(at, user_cell(at, 4, 1, 0.4, -0.1), user_cell(at, 4, 3, 0.62, 0.45));
    assert_int_equal(fp_map_edge_count(map_of(at), FP_WALL), 6);
    for (int32_t y = 1; y <= 3; y++) {
        assert_int_equal(fp_map_edge(map_of(at), (fp_cell){5, y}, 2), FP_WALL);
    }
    assert_true(user_count_near(at, user_cell(at, 4, 2, 0.5, 0), 2, at->colors.wall) > 10);
    assert_sees(at, "Thin wall");
    user_click(at, "no edge");
    user_click_at(at, side_place(at, (fp_cell){4, 2}, 0));
    assert_int_equal(count_edges(map_of(at)), 2);
    assert_int_equal(user_count_near(at, user_cell(at, 4, 2, 0.5, 0), 2, at->colors.wall), 0);

    user_click(at, "wall");
    user_point(at, INPUT_PRESS, BUTTON_LEFT, user_cell(at, 6, 0, 0.5, 0.5));
    user_point(at, INPUT_MOVE, BUTTON_LEFT, user_cell(at, 6, 4, 0.5, 0.5));
    assert_int_equal(count_edges(map_of(at)), 6);
    user_key(at, KEY_ESCAPE, 0);
    assert_int_equal(count_edges(map_of(at)), 2);
    user_stop(at);
}

/* How much of the wall's colour lies to one side of the east edge of (4, 2). */
static size_t chevron_pixels(user *at, double across) {
    return user_count_near(at, user_cell(at, 4, 2, 0.5 + across, 0), 3, at->colors.wall);
}

static void a_click_turns_a_one_way_edge_round(void **state) {
    user *at = open_field(*state, "");
    user_key(at, 'q', 0);
    user_click(at, "One way");
    user_click_at(at, side_place(at, (fp_cell){4, 2}, 0));
    assert_int_equal(fp_map_edge(map_of(at), (fp_cell){4, 2}, 0), FP_WALL);
    assert_int_equal(fp_map_edge_count(map_of(at), FP_WALL), 1);
    assert_true(chevron_pixels(at, -0.16) > 0 && chevron_pixels(at, 0.16) == 0);
    assert_does_not_see(at, "Cost 7,");
    user_click_at(at, side_place(at, (fp_cell){4, 2}, 0));
    assert_int_equal(fp_map_edge(map_of(at), (fp_cell){4, 2}, 0), FP_NO_EDGE);
    assert_true(chevron_pixels(at, -0.16) == 0 && chevron_pixels(at, 0.16) > 0);
    assert_sees(at, "Cost 7,");
    user_stop(at);
}

static void the_cell_cursor_draws_edges(void **state) {
    (void)state;
    user *at = open_field("square", "");
    user_key(at, 'q', 0);
    user_key(at, 'k', 0);
    user_key(at, KEY_RIGHT, 0);
    user_key(at, KEY_ENTER, 0);
    assert_int_equal(fp_map_edge(map_of(at), (fp_cell){2, 2}, 0), FP_WALL);
    user_key(at, KEY_DELETE, 0);
    assert_false(fp_map_has_edges(map_of(at)));
    user_key(at, 't', 0);
    for (int i = 0; i < 3; i++) {
        user_key(at, KEY_RIGHT, WITH_SHIFT);
    }
    user_key(at, KEY_DOWN, 0);
    assert_int_equal(count_edges(map_of(at)), 4);
    for (int32_t x = 2; x <= 5; x++) {
        assert_int_equal(fp_map_edge(map_of(at), (fp_cell){x, 2}, 1), FP_WALL);
    }
    user_stop(at);
}

static void a_room_shuts_the_goal_in_until_the_button_opens_it(void **state) {
    user *at = open_field(*state, "");
    user_key(at, 'z', 0);
    user_drag_cells(at, (fp_cell){6, 1}, (fp_cell){8, 4});
    const size_t edges = count_edges(map_of(at));
    const fp_edge edge = app_editor(at->program)->analysis.diagnosed.why.clear_edges.edges[0];
    assert_true(user_count_near(at, side_place(at, edge.cell, edge.side), 3, at->colors.repair) >
                0);
    user_click(at, "Open the orange edge");
    assert_int_equal(count_edges(map_of(at)), edges - 1);
    assert_sees(at, "PATH FOUND");
    user_stop(at);
}

static void edge_terrain_is_added_priced_and_removed(void **state) {
    (void)state;
    user *at = open_field("square", "");
    user_key(at, 'q', 0);
    user_choose(at, "Edit", "Add terrain");
    user_fill(at, "Name", "river");
    user_fill(at, "Cost", "2.5");
    user_fill(at, "Colour", "#0055ff");
    user_click(at, "OK");
    user_drag(at, user_cell(at, 1, 0, 0.5, -0.45), user_cell(at, 1, 5, 0.5, 0.45));
    assert_sees(at, "Cost 9.5,");
    assert_true(user_count_near(at, user_cell(at, 1, 0, 0.5, 0), 4, 0x0055FF) > 0);
    user_key(at, KEY_HOME, 0);
    user_key(at, KEY_RIGHT, 0);
    assert_reads(at, "The river added 2.5 on the way to (2, 2).");
    user_key(at, 'u', 0);
    user_click_at(at, user_find_beside(at, "river", 1));
    user_click(at, "OK");
    user_key(at, KEY_HOME, 0);
    user_key(at, KEY_RIGHT, 0);
    assert_reads(at, "The river barred the way to (2, 2).");
    user_choose(at, "Edit", "Edit the terrain");
    user_click(at, "Delete");
    assert_false(fp_map_has_edges(map_of(at)));
    assert_int_equal(
        user_level(at)->edge_terrain_count + user_level(at)->units[0].edge_override_count, 0);
    user_stop(at);
}

static size_t cliff_pixels(user *at) {
    return user_count_near(at, user_cell(at, 1, 4, 0.5, 0), 2,
                           edge_inks_of(&at->colors, user_level(at), false).cliff);
}

static void strokes_raise_a_cliff_that_stairs_or_a_climber_pass(void **state) {
    (void)state;
    user *at = open_field("square", "");
    user_key(at, 'h', WITH_SHIFT);
    for (int height = 1; height <= 2; height++) {
        assert_int_equal(cliff_pixels(at), 0);
        /* Going back over a cell does not raise it again. */
        user_point(at, INPUT_PRESS, BUTTON_LEFT, user_cell(at, 2, 3, 0, 0));
        user_point(at, INPUT_MOVE, BUTTON_LEFT, user_cell(at, 2, 0, 0, 0));
        user_point(at, INPUT_MOVE, BUTTON_LEFT, user_cell(at, 2, 5, 0, 0));
        user_point(at, INPUT_RELEASE, BUTTON_LEFT, user_cell(at, 2, 5, 0, 0));
        assert_int_equal(fp_map_height_at(map_of(at), (fp_cell){2, 1}), height);
    }
    assert_sees(at, "floor · height 2");
    assert_true(cliff_pixels(at) > 0);
    assert_true(user_count_near(at, user_cell(at, 2, 4, 0.3, 0.3), 2,
                                raised_color(at->colors.floor, 2)) > 0);
    user_click(at, "Open the 2 orange edges");
    assert_sees(at, "PATH FOUND");
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(user_level(at)->edge_terrain_count, 0);
    user_key(at, KEY_HOME, 0);
    user_key(at, KEY_RIGHT, 0);
    assert_reads(at, "A climb of 2 barred the way to (2, 2).");

    user_key(at, 'u', 0);
    user_fill(at, "Climbs at most", "2");
    user_fill(at, "Drops at most", "2");
    user_fill(at, "Each level climbed adds", "5");
    user_click(at, "OK");
    user_key(at, KEY_END, 0);
    assert_sees(at, "Cost 17,");
    assert_int_equal(cliff_pixels(at), 0);

    user_click(at, "Level");
    user_drag_cells(at, (fp_cell){2, 5}, (fp_cell){5, 5});
    assert_int_equal(fp_map_height_at(map_of(at), (fp_cell){5, 5}), 2);
    user_click(at, "Lower");
    user_drag_cells(at, (fp_cell){4, 5}, (fp_cell){7, 5});
    assert_memory_equal(&fp_map_heights(map_of(at))[52], ((uint8_t[]){2, 2, 1, 1, 0, 0}), 6);
    user_stop(at);
}

static void far_out_a_wall_still_shows(void **state) {
    user *at = open_field(*state, "");
    editor *ed = app_editor(at->program);
    fp_map *map = NULL;
    assert_int_equal(fp_map_create(fp_map_grid(map_of(at)), 1200, 1200, &map), FP_OK);
    document_replace_map(&ed->doc, map);
    document_commit(&ed->doc);
    raster_room(&ed->doc, (cell_box){300, 300, 600, 900}, FP_WALL, FP_WALL);
    const double zooms[] = {0.6, 2, 4.5, 7};
    for (size_t i = 0; i < COUNT(zooms); i++) {
        editor_look_at(ed, (point){600, 600});
        ed->camera.zoom = zooms[i];
        user_look(at);
        const vertex wall = user_cell(at, 600, 600, 0.5, 0);
        const size_t open = user_count_near(at, user_cell(at, 580, 600, 0, 0), 2, at->colors.floor);
        assert_true(user_count_near(at, wall, 2, at->colors.floor) < open);
    }
    user_stop(at);
}

/* The path leaves the view and comes back, round a wall that is longer than the view is tall. */
static void a_path_is_drawn_wherever_it_is_in_view(void **state) {
    (void)state;
    user *at = open_field("square", "");
    editor *ed = app_editor(at->program);
    fp_map *map = NULL;
    assert_int_equal(fp_map_create(FP_GRID_SQUARE, 10, 90, &map), FP_OK);
    document_replace_map(&ed->doc, map);
    document_commit(&ed->doc);
    for (int32_t x = 0; x < 10; x++) {
        raster_room(&ed->doc, (cell_box){x, 0, x, 80}, FP_WALL, FP_WALL);
    }
    raster_clear_edges(&ed->doc, (cell_box){0, 81, 9, 81});
    editor_toggle_layer(ed, LAYER_SEARCH);
    editor_toggle_layer(ed, LAYER_NUMBERS);
    editor_look_at(ed, (point){5, 40});
    ed->camera.zoom = 40;
    user_look(at);
    for (int32_t y = 35; y <= 45; y++) {
        assert_int_equal(user_pixel(at, user_cell(at, 1, y, 0, 0)), at->colors.unit);
        assert_int_equal(user_pixel(at, user_cell(at, 8, y, 0, 0)), at->colors.unit);
    }
    user_stop(at);
}

static void a_worksheet_gives_the_rules_of_edges(void **state) {
    (void)state;
    user *at = user_start(NULL);
    user_open(at, EVERY_EDGE_KEY);
    user_look(at);
    const fp_message text = sheet_edges(&(sheet){.level = user_level(at)});
    const char *const parts[] = {"black line cannot be crossed",
                                 "against the chevron",
                                 "climb at most 2",
                                 "climbed adds 0.5",
                                 "marked R",
                                 "It needs both"};
    for (size_t i = 0; i < COUNT(parts); i++) {
        assert_contains(text.text, parts[i]);
    }
    assert_null(strstr(text.text, "drop"));
    user_stop(at);
}

static void a_linked_level_follows_its_source_s_edges_and_asks_before_painting(void **state) {
    (void)state;
    write_text("maze.txt", "+--+--+--+\n|S |     |\n+  +--+  +\n|      G |\n+--+--+--+\n");
    user *at = user_start(NULL);
    user_open_text(at, "linked.json", "{\"footpath\": 3, \"source\": {\"file\": \"maze.txt\"}}");
    assert_int_equal(count_edges(map_of(at)), 2);
    write_text("maze.txt", "+--+--+--+\n|S       |\n+  +--+  +\n|      G |\n+--+--+--+\n\n");
    user_wait(at, 3);
    assert_int_equal(count_edges(map_of(at)), 1);
    const int keys[] = {'q', 'h'};
    for (size_t i = 0; i < COUNT(keys); i++) {
        user_key(at, keys[i], keys[i] == 'h' ? WITH_SHIFT : 0);
        user_click_at(at, side_place(at, (fp_cell){1, 0}, 0));
        user_click(at, "Undo the change");
        assert_non_null(user_level(at)->source);
        assert_true(count_edges(map_of(at)) == 1 && !fp_map_has_heights(map_of(at)));
    }
    user_stop(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_quick_drag_leaves_no_gap_on_any_grid),
        cmocka_unit_test(a_wall_keeps_to_its_line_and_is_drawn_there),
        ON_BOTH_GRIDS(a_click_turns_a_one_way_edge_round),
        cmocka_unit_test(the_cell_cursor_draws_edges),
        ON_BOTH_GRIDS(a_room_shuts_the_goal_in_until_the_button_opens_it),
        cmocka_unit_test(edge_terrain_is_added_priced_and_removed),
        cmocka_unit_test(strokes_raise_a_cliff_that_stairs_or_a_climber_pass),
        ON_BOTH_GRIDS(far_out_a_wall_still_shows),
        cmocka_unit_test(a_path_is_drawn_wherever_it_is_in_view),
        cmocka_unit_test(a_worksheet_gives_the_rules_of_edges),
        cmocka_unit_test(a_linked_level_follows_its_source_s_edges_and_asks_before_painting),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
