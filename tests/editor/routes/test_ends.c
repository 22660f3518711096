/* A route's ends: their handles, and how they follow flips, turns, new footprints and resizing. */
#include "user.h"

#include "edits/map.h"
#include "edits/routes.h"
#include "tools/tools.h"

#include <level/edit.h>
#include <level/route.h>

#include <stdio.h>

#define assert_cell(cell, x, y) assert_memory_equal(&(cell), (&(fp_cell){x, y}), sizeof(fp_cell))

/* Walled all round. `unit` and `route` are keys. */
static void open_room(user *at, const char *grid, int width, int height, const char *unit,
                      const char *route) {
    char text[4096];
    int length = sprintf(text,
                         "{\"footpath\": 2, \"grid\": \"%s\", \"units\": [{\"name\": \"u\", %s}],"
                         " \"routes\": [{\"name\": \"r\", %s}], \"map\": [",
                         grid, unit, route);
    for (int y = 0; y < height; y++) {
        text[length++] = '"';
        for (int x = 0; x < width; x++) {
            text[length++] = x == 0 || y == 0 || x == width - 1 || y == height - 1 ? '#' : '.';
        }
        length += sprintf(text + length, y < height - 1 ? "\"," : "\"]}");
    }
    document_mark_saved(&app_editor(at->program)->doc, true);
    user_open_text(at, "room.json", text);
    assert_int_equal(fp_map_width(user_level(at)->map), width);
}

static const fp_route *route_of(user *at) {
    return &user_level(at)->routes[0];
}

static void flipping_a_room_keeps_a_big_unit_in_its_corner(void **state) {
    (void)state;
    user *at = user_start(NULL);
    open_room(at, "square", 14, 10, "\"shape\": \"2x2\"",
              "\"start\": [1, 7], \"goal\": [11, 1], \"arrive\": \"anchor\"");
    user_key(at, 'a', WITH_CTRL);
    user_key(at, 'h', 0);
    assert_cell(route_of(at)->start.cell, 11, 7);
    assert_cell(route_of(at)->goal, 1, 1);
    user_key(at, 'v', 0);
    assert_cell(route_of(at)->start.cell, 11, 1);
    assert_cell(route_of(at)->goal, 1, 7);
    assert_int_equal(route_of(at)->start.heading, 0);
    user_key(at, KEY_ENTER, 0);

    /* A square room turns onto itself, and a unit that cannot turn is laid the other way. */
    open_room(at, "square", 10, 10, "\"shape\": \"4x1\"", "\"start\": [2, 8], \"goal\": [8, 1]");
    user_key(at, 'a', WITH_CTRL);
    user_key(at, 'r', WITH_CTRL);
    assert_int_equal(fp_map_count(user_level(at)->map, FP_WALL), 36);
    assert_cell(route_of(at)->start.cell, 1, 2);
    assert_int_equal(route_of(at)->start.heading, 1);
    assert_cell(route_of(at)->goal, 8, 8);
    user_stop(at);
}

static void mark_pose(editor *ed, fp_pose pose) {
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    for (size_t i = fp_level_pose_cells(ed->doc.level, 0, pose, cells); i-- > 0;) {
        document_paint(&ed->doc, cells[i], 1, FP_FLOOR);
    }
}

static void assert_on_floor(const fp_level *level, fp_pose pose) {
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    for (size_t i = fp_level_pose_cells(level, 0, pose, cells); i-- > 0;) {
        assert_int_equal(fp_map_get(level->map, cells[i]), FP_FLOOR);
    }
}

/* The map is solid but for a hole of the unit's own shape at each end. */
static void a_unit_stays_in_a_hole_of_its_shape_on_every_grid(void **state) {
    (void)state;
    static const char *const grids[] = {"square", "hex-odd-r", "hex-even-r", "hex-odd-q",
                                        "hex-even-q"};
    static const char *const units[] = {"\"shape\": \"2x2\"", "\"shape\": \"triangle\"",
                                        "\"shape\": \"2x2\", \"turn_cost\": 1",
                                        "\"shape\": \"4x1\", \"turn_cost\": 1, \"facing\": {}"};
    user *at = user_start(NULL);
    editor *ed = app_editor(at->program);
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(grids) * COUNT_OF(units); i++) {
        open_room(at, grids[i % 5], 30, 30, units[i / 5],
                  "\"start\": [12, 13], \"goal\": [17, 16], \"arrive\": \"anchor\", "
                  "\"goal_heading\": 0");
        raster_box(&ed->doc, map_box(ed->doc.level->map), (brush){FP_WALL, 1}, true);
        mark_pose(ed, route_of(at)->start);
        mark_pose(ed, (fp_pose){route_of(at)->goal, 0});
        document_commit(&ed->doc);
        selection_set(&ed->selection, &ed->doc, (cell_box){9, 9, 20, 20});
        for (int change = 0; change < 8; change++) {
            selection_change(&ed->selection, &ed->doc, (patch_change)(1 + random_below(&seed, 3)));
            assert_on_floor(ed->doc.level, route_of(at)->start);
            assert_on_floor(ed->doc.level,
                            (fp_pose){route_of(at)->goal, route_of(at)->goal_heading});
        }
        editor_settle(ed);
    }
    user_stop(at);
}

static void badges_are_dragged_with_every_tool(void **state) {
    user *at = user_start(NULL);
    open_room(at, *state, 14, 10, "\"shape\": \"2x2\"", "\"start\": [3, 5], \"goal\": [9, 3]");
    for (size_t i = 0; tool_at(i) != NULL; i++) {
        app_editor(at->program)->chosen_tool = tool_at(i);
        for (int end = 0; end < 2; end++) {
            user_look(at);
            const fp_cell cell = end ? route_of(at)->goal : route_of(at)->start.cell;
            const double step = user_cell(at, 1, 0, 0, 0).x - user_cell(at, 0, 0, 0, 0).x;
            const vertex corner = user_cell(at, cell.x, cell.y, end ? 0.5 : -0.5, -0.4);
            assert_string_equal(user_text_near(corner, 9), end ? "G" : "S");
            const vertex from = user_cell(at, cell.x, cell.y, end ? 0.55 : -0.55, -0.45);
            const int32_t way = i % 2 ? -1 : 1;
            user_drag(at, from, (vertex){from.x + way * step, from.y});
            const fp_cell moved = end ? route_of(at)->goal : route_of(at)->start.cell;
            assert_cell(moved, cell.x + way, cell.y);
        }
    }
    assert_int_equal(fp_map_count(user_level(at)->map, FP_WALL), 44);
    user_stop(at);
}

static void touch(user *at, vertex from, vertex to) {
    user_send(at, (input){.kind = INPUT_PRESS, .x = from.x, .y = from.y, .by_finger = true});
    user_send(at, (input){.kind = INPUT_MOVE, .x = to.x, .y = to.y, .by_finger = true});
    user_send(at, (input){.kind = INPUT_RELEASE, .x = to.x, .y = to.y, .by_finger = true});
    user_look(at);
}

static void a_finger_beside_a_badge_drags_it_but_taps_the_cell(void **state) {
    (void)state;
    user *at = user_start(NULL);
    open_room(at, "square", 40, 30, "\"shape\": \"1x1\"", "\"start\": [3, 5], \"goal\": [9, 8]");
    touch(at, user_cell(at, 10, 7, 0, 0), user_cell(at, 15, 7, 0, 0));
    assert_cell(route_of(at)->goal, 14, 8);
    assert_int_equal(user_kind(at, 12, 7), FP_FLOOR);
    touch(at, user_cell(at, 15, 7, 0, 0), user_cell(at, 15, 7, 0, 0));
    assert_cell(route_of(at)->goal, 14, 8);
    assert_int_equal(user_kind(at, 15, 7), FP_WALL);
    user_stop(at);
}

static void a_footprint_that_meets_a_wall_moves_the_start(void **state) {
    (void)state;
    user *at = user_start(NULL);
    open_room(at, "square", 14, 10, "\"shape\": \"1x1\"", "\"start\": [1, 4], \"goal\": [9, 3]");
    change_shape(app_editor(at->program), "4x4");
    assert_cell(route_of(at)->start.cell, 2, 4);
    assert_reads(at, "has moved to (2, 4)");
    user_stop(at);
}

static void shrinking_says_what_it_moved_and_leaves_no_unit_over_the_edge(void **state) {
    (void)state;
    user *at = user_start(NULL);
    editor *ed = app_editor(at->program);
    open_room(at, "square", 14, 10, "\"shape\": \"2x2\"", "\"start\": [7, 4], \"goal\": [12, 2]");
    change_size(ed, 8, 10, (fp_cell){0, 0});
    assert_string_equal(ed->notice.text.text, "The start of “r” has moved to (6, 4). "
                                              "The goal of “r” has moved to (7, 2). ");
    /* Here it fits nowhere. */
    change_size(ed, 2, 10, (fp_cell){0, 0});
    assert_cell(route_of(at)->start.cell, 0, 4);
    change_size(ed, 1, 10, (fp_cell){0, 0});
    assert_contains(ed->notice.text.text, "too small for a unit");
    user_stop(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipping_a_room_keeps_a_big_unit_in_its_corner),
        cmocka_unit_test(a_unit_stays_in_a_hole_of_its_shape_on_every_grid),
        ON_BOTH_GRIDS(badges_are_dragged_with_every_tool),
        cmocka_unit_test(a_finger_beside_a_badge_drags_it_but_taps_the_cell),
        cmocka_unit_test(a_footprint_that_meets_a_wall_moves_the_start),
        cmocka_unit_test(shrinking_says_what_it_moved_and_leaves_no_unit_over_the_edge),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
