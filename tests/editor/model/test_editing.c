/* Tools, the selection, the clipboard, generators and other edits, through replayed input. */
#include "commands.h"
#include "desk.h"
#include "edits/generators.h"
#include "edits/map.h"
#include "edits/routes.h"
#include "state/interaction.h"
#include "state/state.h"
#include "tools/pointer.h"
#include "update/update.h"

#include <level/edit.h>

#include <stdlib.h>
#include <string.h>

static fp_status outcome(desk *at) {
    pass_time(at, 0);
    return editor_recording(at->ed, 0)->status;
}

static void a_fast_stroke_has_no_gaps_and_is_one_step(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    uint64_t seed = 1;
    for (int i = 0; i < 60; i++) {
        new_level(at, i % 5, 24, 18);
        fp_rules rules = fp_default_rules();
        rules.corners = FP_CORNERS_ALWAYS;
        change_rules(at->ed, rules);
        drag(at, 3 + random_below(&seed, 18), -1, 3 + random_below(&seed, 18), 18);
        assert_int_equal(outcome(at), FP_STATUS_NO_PATH);
        const size_t walls = wall_count(at);
        press(at, 'z', WITH_CTRL);
        assert_int_equal(wall_count(at), 0);
        assert_int_equal(outcome(at), FP_STATUS_FOUND);
        press(at, 'y', WITH_CTRL);
        assert_int_equal(wall_count(at), walls);
    }
    desk_close(at);
}

static void brushes_and_boxes_paint_and_the_right_button_erases(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_HEX_ODD_Q, 20, 20);
    press(at, ']', 0);
    click(at, 5, 5);
    click(at, 12, 12);
    assert_int_equal(wall_count(at), 14);
    new_level(at, FP_GRID_SQUARE, 20, 20);
    click(at, 5, 5);
    assert_int_equal(wall_count(at), 4);
    press(at, '[', 0);
    point_at(at, INPUT_PRESS, BUTTON_RIGHT, 5, 5);
    point_at(at, INPUT_RELEASE, BUTTON_RIGHT, 5, 5);
    assert_int_equal(wall_count(at), 3);

    new_level(at, FP_GRID_SQUARE, 20, 20);
    press(at, 'r', 0);
    point_at(at, INPUT_PRESS, BUTTON_LEFT, 2, 2);
    point_at(at, INPUT_MOVE, BUTTON_LEFT, 15, 15);
    assert_int_equal(wall_count(at), 52);
    point_at(at, INPUT_RELEASE, BUTTON_LEFT, 6, 5);
    assert_int_equal(wall_count(at), 14);
    point_at(at, INPUT_PRESS, BUTTON_LEFT, 9, 9);
    point_at(at, INPUT_MOVE, BUTTON_LEFT, 15, 15);
    press(at, KEY_ESCAPE, 0);
    assert_int_equal(wall_count(at), 14);
    press(at, 'r', WITH_SHIFT);
    drag(at, 10, 10, 12, 13);
    assert_int_equal(wall_count(at), 26);
    desk_close(at);
}

/* A fill must repaint just what a one-cell unit with no diagonal moves can reach. */
static void a_fill_follows_shared_edges(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    uint64_t seed = 2;
    press(at, 'f', 0);
    for (int i = 0; i < 100; i++) {
        new_level(at, i % 5, 16, 12);
        for (int wall = 0; wall < 110; wall++) {
            document_paint(&at->ed->doc,
                           (fp_cell){random_below(&seed, 16), random_below(&seed, 12)}, 1, FP_WALL);
        }
        document_paint(&at->ed->doc, (fp_cell){8, 6}, 1, FP_FLOOR);
        const fp_unit *unit = NULL;
        fp_search *search = NULL;
        assert_int_equal(document_unit(&at->ed->doc, 0, 0, &unit), FP_OK);
        assert_int_equal(fp_search_create(&search), FP_OK);
        fp_search_begin(search, unit, &(fp_query){.start.cell = {8, 6}, .flood = true});
        fp_search_advance(search, FP_ALL_STEPS);
        const size_t expected = wall_count(at) + fp_search_expanded(search);
        fp_search_destroy(search);
        click(at, 8, 6);
        assert_int_equal(wall_count(at), expected);
    }
    desk_close(at);
}

static void the_ends_are_placed_and_dragged(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 20, 20);
    change_shape(at->ed, "2x2");
    drag(at, 1, 1, 6, 4);
    assert_true(same_cell(editor_route(at->ed)->start.cell, (fp_cell){5, 3}));
    drag(at, 19, 19, 30, 7);
    assert_true(same_cell(editor_route(at->ed)->goal, (fp_cell){19, 7}));
    assert_int_equal(wall_count(at), 0);

    remove_route(at->ed);
    assert_int_equal(outcome(at), FP_STATUS_IDLE);
    press(at, 's', 0);
    click(at, 2, 2);
    press(at, 'g', 0);
    click(at, 10, 2);
    assert_int_equal(outcome(at), FP_STATUS_FOUND);
    assert_close(editor_recording(at->ed, 0)->cost, 7);
    desk_close(at);
}

static void a_moved_selection_gives_back_what_it_passes_over(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 20, 20);
    drag(at, 2, 2, 4, 2);
    click(at, 2, 3);
    click(at, 10, 11);
    press(at, 'm', 0);
    drag(at, 2, 2, 4, 3);
    drag(at, 3, 2, 10, 10);
    assert_int_equal(wall_count(at), 4);
    drag(at, 10, 10, 10, 15);
    assert_int_equal(kind_at(at, 10, 11), FP_WALL);
    press(at, 'h', 0);
    assert_int_equal(kind_at(at, 11, 16), FP_WALL);
    assert_int_equal(kind_at(at, 9, 16), FP_FLOOR);
    press(at, 'r', WITH_CTRL);
    assert_int_equal(kind_at(at, 9, 16), FP_WALL);
    assert_int_equal(kind_at(at, 10, 14), FP_WALL);
    press(at, 'z', WITH_CTRL);
    assert_int_equal(kind_at(at, 2, 3), FP_WALL);
    assert_int_equal(wall_count(at), 5);
    drag(at, 2, 2, 4, 3);
    press(at, KEY_DELETE, 0);
    assert_int_equal(wall_count(at), 1);
    desk_close(at);
}

static void assert_ring_round(const desk *at, fp_cell centre) {
    const fp_grid grid = fp_map_grid(at->ed->doc.level->map);
    for (int32_t side = 0; side < 6; side++) {
        const fp_cell cell = fp_grid_add(grid, centre, fp_grid_turn(grid, (fp_offset){1, 0}, side));
        assert_int_equal(kind_at(at, cell.x, cell.y), FP_WALL);
    }
}

static void pasted_hexes_keep_their_form(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    press(at, ']', 0);
    for (int i = 0; i < 16; i++) {
        new_level(at, 1 + i % 4, 24, 24);
        press(at, 'b', 0);
        click(at, 5, 5);
        press(at, 'm', 0);
        drag(at, 3, 3, 7, 7);
        press(at, 'c', WITH_CTRL);
        const fp_cell target = {14 + i / 4 % 2, 14 + i / 8};
        point_at(at, INPUT_MOVE, BUTTON_LEFT, target.x, target.y);
        press(at, 'v', WITH_CTRL);
        static const int keys[][2] = {{'h', 0}, {'v', 0}, {'r', WITH_CTRL}, {KEY_ENTER, 0}};
        for (size_t key = 0; key < COUNT(keys); key++) {
            assert_ring_round(at, target);
            assert_int_equal(wall_count(at), 14);
            press(at, keys[key][0], keys[key][1]);
        }
    }
    desk_close(at);
}

static void the_clipboard_carries_maps_as_text(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    const clipboard board = desk_clipboard(at);
    new_level(at, FP_GRID_SQUARE, 3, 2);
    click(at, 1, 0);
    press(at, 'c', WITH_CTRL);
    assert_string_equal(at->clipboard_text, ".#.\n...\n");
    press(at, 'c', WITH_CTRL | WITH_SHIFT);
    assert_contains(at->clipboard_text, "5");
    char *before = level_text(at->ed->doc.level);

    board.write(at, "int map[3][4] = {\n {5,5,0,0},\n {5,5,1,0},\n {0,0,0,9}};");
    press(at, 'v', WITH_CTRL);
    assert_level_is(at->ed->doc.level, before);
    reply(at, ANSWER_YES);
    reply(at, ANSWER_NO);
    assert_int_equal(fp_map_width(at->ed->doc.level->map), 4);
    assert_string_equal(at->ed->doc.level->units[0].shape_name, "2x2");
    free(before);
    before = level_text(at->ed->doc.level);

    board.write(at, "Dear reader.");
    press(at, 'v', WITH_CTRL);
    assert_int_equal(at->ed->prompt.kind, PROMPT_ALERT);
    assert_level_is(at->ed->doc.level, before);
    free(before);

    new_level(at, FP_GRID_SQUARE, 9, 9);
    board.write(at, "###\r\n#.#\r\n");
    press(at, 'v', WITH_CTRL);
    assert_int_equal(wall_count(at), 5);
    desk_close(at);
}

static void give_terrain(desk *at, uint8_t kind, const char *name, double cost) {
    fp_level_add_terrain(document_edit_settings(&at->ed->doc), kind, name)->cost = cost;
    document_commit(&at->ed->doc);
}

static const fp_terrain *terrain_at(const desk *at, int32_t x, int32_t y) {
    const fp_terrain *terrain = fp_level_terrain(at->ed->doc.level, kind_at(at, x, y));
    assert_non_null(terrain);
    return terrain;
}

static void cells_pasted_into_another_level_keep_their_terrain(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 3, 1);
    give_terrain(at, '~', "water", FP_IMPASSABLE);
    give_terrain(at, ',', "mud", 3);
    give_terrain(at, '=', "road", 0.5);
    give_terrain(at, '^', "unused", 9);
    document_write(&at->ed->doc, (fp_cell){0, 0}, 3, (const uint8_t *)"~,=");
    press(at, 'c', WITH_CTRL);
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_ODD_R; grid++) {
        new_level(at, grid, 9, 9);
        give_terrain(at, ',', "lava", 50);
        give_terrain(at, 'r', "road", 0.25);
        point_at(at, INPUT_MOVE, BUTTON_LEFT, 4, 4);
        for (int paste = 0; paste < 2; paste++) {
            press(at, 'v', WITH_CTRL);
            assert_true(terrain_at(at, 3, 4)->cost == FP_IMPASSABLE);
            assert_string_equal(terrain_at(at, 4, 4)->name, "mud");
            assert_close(terrain_at(at, 4, 4)->cost, 3);
            assert_int_equal(kind_at(at, 5, 4), 'r');
            assert_int_equal(at->ed->doc.level->terrain_count, 4);
        }
    }

    new_level(at, FP_GRID_SQUARE, 9, 9);
    while (fp_level_free_kind(at->ed->doc.level) != 0) {
        give_terrain(at, fp_level_free_kind(at->ed->doc.level), "other", 7);
    }
    press(at, 'v', WITH_CTRL);
    assert_contains(at->ed->notice.text.text, "no room");
    assert_int_equal(fp_map_count(at->ed->doc.level->map, FP_FLOOR), 9 * 9);
    desk_close(at);
}

static void generators_are_seeded_and_can_be_cancelled(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    for (size_t i = 0; generator_at(i) != NULL; i++) {
        new_level(at, i % 2 ? FP_GRID_SQUARE : FP_GRID_HEX_EVEN_R, 47, 33);
        run_command(at, generator_at(i)->name);
        const fp_map *map = at->ed->doc.level->map;
        if (!fp_map_has_edges(map) && !fp_map_has_heights(map)) {
            assert_in_range(wall_count(at), 50, 47 * 33 * 3 / 4);
        }
        char *first = level_text(at->ed->doc.level);
        editor_close_dialog(at->ed);
        assert_false(document_is_modified(&at->ed->doc));
        run_command(at, generator_at(i)->name);
        assert_level_is(at->ed->doc.level, first);
        generation next = at->ed->dialog.generate;
        next.seed++;
        preview_generated(at->ed, next);
        pass_time(at, 0);
        char *second = level_text(at->ed->doc.level);
        assert_string_not_equal(first, second);
        editor_close_dialog(at->ed);
        free(first);
        free(second);
    }
    desk_close(at);
}

static void a_maze_lets_through_its_corridor_width_and_rooms_connect(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    for (int i = 0; i < 40; i++) {
        const bool maze = i % 2 == 0;
        new_level(at, FP_GRID_SQUARE, 30 + i, 25 + i / 2);
        run_command(at, maze ? "Maze" : "Rooms");
        preview_generated(at->ed, (generation){at->ed->dialog.generate.which, 3, i});
        pass_time(at, 0);
        editor_confirm_dialog(at->ed);
        change_shape(at->ed, maze ? "3x3" : "1x1");
        press(at, 's', 0);
        click(at, 1, 1);
        assert_int_equal(outcome(at), FP_STATUS_FOUND);
    }
    desk_close(at);
}

static void resizing_keeps_cells_and_routes_on_the_map(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 10, 10);
    click(at, 4, 5);
    char *before = level_text(at->ed->doc.level);
    change_size(at->ed, 14, 6, (fp_cell){2, 0});
    assert_int_equal(kind_at(at, 8, 5), FP_WALL);
    assert_true(same_cell(editor_route(at->ed)->goal, (fp_cell){13, 5}));
    press(at, 'z', WITH_CTRL);
    assert_level_is(at->ed->doc.level, before);
    free(before);
    desk_close(at);
}

static void terrain_units_and_routes_are_added_renamed_and_deleted(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    editor *ed = at->ed;
    new_level(at, FP_GRID_SQUARE, 10, 1);
    add_terrain(ed);
    editor_confirm_dialog(ed);
    click(at, 4, 0);
    assert_int_equal(outcome(at), FP_STATUS_FOUND);
    assert_close(editor_recording(ed, 0)->cost, 11);

    run_command(at, "Add a route");
    run_command(at, "Add a unit");
    assert_int_equal(editor_unit(ed), 1);
    assert_int_equal(ed->doc.level->routes[1].unit, 0);
    fp_route route = *editor_route(ed);
    route.unit = 1;
    change_route(ed, &route);
    fp_level_unit wanted = ed->doc.level->units[1];
    wanted.name = ed->doc.level->units[0].name;
    change_unit(ed, &wanted);
    assert_contains(ed->notice.text.text, "is taken");
    assert_string_equal(ed->doc.level->units[1].name, "unit 2");
    remove_unit(ed);
    assert_int_equal(ed->doc.level->routes[1].unit, 0);
    remove_terrain(ed, editor_paint(ed));
    assert_int_equal(kind_at(at, 4, 0), FP_FLOOR);
    assert_int_equal(editor_paint(ed), FP_WALL);
    desk_close(at);
}

static void zooming_keeps_the_cell_under_the_pointer(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        new_level(at, grid, 90, 70);
        point_at(at, INPUT_MOVE, BUTTON_LEFT, 61, 17);
        const input wheel = {
            .kind = INPUT_WHEEL, .x = at->ed->pointer.x, .y = at->ed->pointer.y, .wheel = 1};
        for (int notch = 0; notch < 8; notch++) {
            editor_point(at->ed, 0, &wheel);
            assert_true(same_cell(at->ed->hover.cell, (fp_cell){61, 17}));
        }
        assert_true(at->ed->camera.zoom > 40);
        press(at, '0', 0);
        assert_true(at->ed->camera.zoom < 10);
    }
    desk_close(at);
}

static void no_two_commands_share_a_key_or_a_name(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    for (size_t i = 0; command_at(at->ed, i).name != NULL; i++) {
        for (size_t k = 0; k < i; k++) {
            const command a = command_at(at->ed, i);
            const command b = command_at(at->ed, k);
            assert_string_not_equal(a.name, b.name);
            assert_false(a.key != 0 && a.key == b.key && a.modifiers == b.modifiers);
        }
    }
    desk_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_stroke_has_no_gaps_and_is_one_step),
        cmocka_unit_test(brushes_and_boxes_paint_and_the_right_button_erases),
        cmocka_unit_test(a_fill_follows_shared_edges),
        cmocka_unit_test(the_ends_are_placed_and_dragged),
        cmocka_unit_test(a_moved_selection_gives_back_what_it_passes_over),
        cmocka_unit_test(pasted_hexes_keep_their_form),
        cmocka_unit_test(the_clipboard_carries_maps_as_text),
        cmocka_unit_test(cells_pasted_into_another_level_keep_their_terrain),
        cmocka_unit_test(generators_are_seeded_and_can_be_cancelled),
        cmocka_unit_test(a_maze_lets_through_its_corridor_width_and_rooms_connect),

        cmocka_unit_test(resizing_keeps_cells_and_routes_on_the_map),
        cmocka_unit_test(terrain_units_and_routes_are_added_renamed_and_deleted),
        cmocka_unit_test(zooming_keeps_the_cell_under_the_pointer),
        cmocka_unit_test(no_two_commands_share_a_key_or_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
