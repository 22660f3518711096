/* Units that face where they go: presets, heading handles, and the words for their moves. */
#include "user.h"

#include "update/update.h"

#include <stdio.h>

#define CAR "\"shape\": \"3x1\", \"turn_cost\": 1, \"turn_run\": 2, \"facing\": {\"reverse\": 2}"

/* A bay opens downward at column 5. */
static user *open_yard(const char *grid, const char *unit) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footpath\": 2, \"grid\": \"%s\", \"map\": [\"#####.######\", \"#####.######\","
             " \"#####.######\", \"............\", \"............\", \"............\","
             " \"............\", \"............\"], \"units\": [{\"name\": \"car\", %s}],"
             " \"routes\": [{\"name\": \"park\", \"start\": [2, 5], \"goal\": [5, 0]}]}",
             grid, unit);
    user *at = user_start(NULL);
    user_open_text(at, "yard.json", text);
    return at;
}

static const fp_route *route_of(user *at) {
    return &user_level(at)->routes[0];
}

static void a_preset_sets_the_numbers_in_one_undo_step(void **state) {
    (void)state;
    user *at = open_yard("square", "\"shape\": \"2x2\"");
    user_key(at, 'u', 0);
    user_click(at, "Ship");
    assert_sees(at, "Never goes backward");
    user_key(at, KEY_ESCAPE, 0);
    assert_false(user_level(at)->units[0].facing.enabled);

    user_key(at, 'u', 0);
    user_click(at, "Car");
    user_click(at, "Tank");
    user_fill(at, "Reverse", "4");
    assert_sees(at, "In its own way");
    user_click(at, "OK");
    const fp_level_unit *unit = &user_level(at)->units[0];
    assert_true(unit->facing.enabled && unit->turns && unit->fixed_shape);
    assert_true(unit->facing.reverse == 4 && unit->facing.sideways == 0 && unit->turn_run == 0);
    user_key(at, 'z', WITH_CTRL);
    assert_false(user_level(at)->units[0].facing.enabled || user_level(at)->units[0].turns);
    user_stop(at);
}

static void a_footprint_chosen_by_hand_not_to_turn_stays_so(void **state) {
    (void)state;
    user *at = open_yard("square", CAR ", \"rotate_shape\": false");
    user_key(at, 'u', 0);
    user_click(at, "Triangle");
    assert_true(user_level(at)->units[0].fixed_shape);
    user_stop(at);
}

/* The preset comes first, while the unit is one cell, whose footprint has no need to turn. */
static void a_car_is_made_to_reverse_into_its_bay(void **state) {
    (void)state;
    user *at = open_yard("square", "\"shape\": \"1x1\"");
    user_key(at, 'u', 0);
    user_click(at, "Car");
    user_click(at, "3 × 1");
    user_click(at, "OK");
    assert_false(user_level(at)->units[0].fixed_shape);
    assert_sees(at, "PATH FOUND");
    assert_false(user_reads(at, "in reverse"));

    user_key(at, 'g', 0);
    user_click_at(at, user_cell(at, 5, 0, 0, 0.6));
    assert_true(route_of(at)->has_goal_heading && route_of(at)->goal_heading == 1);
    assert_int_equal(route_of(at)->goal.y, 0);
    assert_reads(at, "in reverse");
    const pose_list *path = &editor_recording(app_editor(at->program), 0)->path;
    assert_memory_equal(&path->poses[path->count - 2], (&(fp_pose){{5, 2}, 1}), sizeof(fp_pose));
    assert_memory_equal(&path->poses[path->count - 1], (&(fp_pose){{5, 1}, 1}), sizeof(fp_pose));
    user_stop(at);
}

static void the_start_turns_by_its_handle(void **state) {
    user *at = open_yard(*state, CAR);
    user_key(at, 'w', 0);
    user_look(at);
    const vertex east = user_cell(at, 2, 5, 1.62, 0);
    const vertex west = user_cell(at, 2, 5, -1.62, 0);
    assert_int_equal(user_count_near(at, east, 1, at->colors.start), 9);
    user_drag(at, east, west);
    assert_int_equal(route_of(at)->start.heading,
                     fp_grid_headings(fp_map_grid(user_level(at)->map)) / 2);
    assert_int_equal(user_count_near(at, west, 1, at->colors.start), 9);
    assert_int_equal(user_count_near(at, east, 1, at->colors.start), 0);
    assert_int_equal(user_kind(at, 4, 5), FP_FLOOR);

    user_point(at, INPUT_PRESS, BUTTON_LEFT, west);
    user_point(at, INPUT_MOVE, BUTTON_LEFT, east);
    assert_int_equal(route_of(at)->start.heading, 0);
    user_key(at, KEY_ESCAPE, 0);
    assert_int_not_equal(route_of(at)->start.heading, 0);
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(route_of(at)->start.heading, 0);
    user_stop(at);
}

static void the_goal_turns_by_key_list_and_handle(void **state) {
    (void)state;
    user *at = open_yard("square", CAR);
    user_key(at, 'w', 0);
    user_key(at, 't', WITH_SHIFT);
    assert_true(route_of(at)->has_goal_heading && route_of(at)->goal_heading == 0);
    user_click(at, "right");
    user_click(at, "down");
    assert_int_equal(route_of(at)->goal_heading, 1);
    const vertex handle = user_cell(at, 5, 0, 0, 0.62);
    assert_int_equal(user_count_near(at, handle, 1, at->colors.goal), 9);
    user_drag(at, handle, user_cell(at, 5, 0, 0, 0));
    assert_false(route_of(at)->has_goal_heading);
    assert_int_equal(user_count_near(at, handle, 1, at->colors.goal), 0);
    user_stop(at);
}

static void the_unit_drives_its_path_facing_forward(void **state) {
    (void)state;
    user *at = open_yard("square", CAR);
    user_key(at, 'w', 0);
    user_click(at, "Path");
    user_click(at, "Watch it go");
    user_look(at);
    const vertex handle = user_cell(at, 3, 5, 1.56, 0.15);
    assert_int_equal(user_count_near(at, handle, 0, at->colors.unit), 0);
    /* Eight moves take ten quarters of a second, so this is the time of one. */
    user_wait(at, 2.5 / 8);
    assert_int_equal(user_count_near(at, handle, 0, at->colors.unit), 1);
    user_wait(at, 3);
    assert_int_equal(user_count_near(at, handle, 0, at->colors.unit), 0);
    user_stop(at);
}

static void the_moving_unit_is_over_the_marks(void **state) {
    (void)state;
    user *at = open_yard("square", CAR);
    user_key(at, KEY_END, 0);
    user_look(at);
    const vertex mark = user_cell(at, 3, 5, 0, 0);
    assert_int_equal(user_count_near(at, mark, 12, at->colors.ink), 0);
    user_wait(at, 3);
    assert_true(user_count_near(at, mark, 12, at->colors.ink) > 0);
    user_stop(at);
}

static void the_line_is_hollow_where_it_reverses(void **state) {
    user *at = open_yard(*state, CAR);
    user_key(at, 'w', 0);
    user_drag_cells(at, (fp_cell){5, 0}, (fp_cell){11, 5});
    const vertex on_the_way = user_cell(at, 5, 5, 0.5, 0);
    assert_int_equal(user_count_near(at, on_the_way, 0, at->colors.unit), 1);
    assert_does_not_see(at, "In reverse");
    user_drag(at, user_cell(at, 2, 5, 1.62, 0), user_cell(at, 2, 5, -1.62, 0));
    user_click(at, "any way");
    user_click(at, "left");
    assert_int_equal(user_count_near(at, on_the_way, 0, 0xFFFFFF), 1);
    assert_sees(at, "In reverse");
    assert_reads(at, "It takes 8 moves (8 in reverse) and 0 turns.");
    user_stop(at);
}

static void the_sentence_names_reverses_and_turns(void **state) {
    (void)state;
    user *at = open_yard("square", CAR);
    user_key(at, KEY_HOME, 0);
    user_key(at, KEY_RIGHT, 0);
    assert_reads(at, "(1, 5, 0°) in reverse");
    assert_reads(at, "(4, 5, 90°) by driving 2 and turning right");
    assert_reads(at, "(4, 5, 270°) by driving 2 and turning left");
    user_drag_cells(at, (fp_cell){2, 5}, (fp_cell){8, 5});
    user_key(at, KEY_HOME, 0);
    user_key(at, KEY_RIGHT, 0);
    assert_reads(at, "(6, 5, 90°) by reversing 2 and turning right");
    user_stop(at);
}

static void headings_flip_with_a_selection(void **state) {
    (void)state;
    user *at = open_yard("square", CAR);
    user_key(at, 't', WITH_SHIFT);
    user_key(at, 'a', WITH_CTRL);
    user_key(at, 'h', 0);
    user_key(at, KEY_ENTER, 0);
    assert_memory_equal(&route_of(at)->start, (&(fp_pose){{9, 5}, 2}), sizeof(fp_pose));
    assert_int_equal(route_of(at)->goal_heading, 2);
    user_stop(at);
}

static void the_key_turns_the_goal_round_to_any_way(void **state) {
    user *at = open_yard(*state, CAR);
    for (int32_t i = 0; i < fp_grid_headings(fp_map_grid(user_level(at)->map)); i++) {
        user_key(at, 't', WITH_SHIFT);
        assert_true(route_of(at)->has_goal_heading && route_of(at)->goal_heading == i);
    }
    user_key(at, 't', WITH_SHIFT);
    assert_false(route_of(at)->has_goal_heading);
    user_stop(at);
}

static void a_tiny_handle_is_painted_over_and_not_grabbed(void **state) {
    (void)state;
    user *at = open_yard("square", CAR);
    user_choose(at, "Edit", "Resize");
    user_fill(at, "Width", "100");
    user_key(at, KEY_ENTER, 0);
    user_look(at);
    const fp_cell start = route_of(at)->start.cell;
    user_click_at(at, user_cell(at, start.x, start.y, 1.7, 0));
    assert_int_equal(user_kind(at, start.x + 2, start.y), FP_WALL);
    user_stop(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preset_sets_the_numbers_in_one_undo_step),
        cmocka_unit_test(a_footprint_chosen_by_hand_not_to_turn_stays_so),
        cmocka_unit_test(a_car_is_made_to_reverse_into_its_bay),
        ON_BOTH_GRIDS(the_start_turns_by_its_handle),
        cmocka_unit_test(the_goal_turns_by_key_list_and_handle),
        cmocka_unit_test(the_unit_drives_its_path_facing_forward),
        cmocka_unit_test(the_moving_unit_is_over_the_marks),
        ON_BOTH_GRIDS(the_line_is_hollow_where_it_reverses),
        cmocka_unit_test(the_sentence_names_reverses_and_turns),
        cmocka_unit_test(headings_flip_with_a_selection),
        ON_BOTH_GRIDS(the_key_turns_the_goal_round_to_any_way),
        cmocka_unit_test(a_tiny_handle_is_painted_over_and_not_grabbed)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
