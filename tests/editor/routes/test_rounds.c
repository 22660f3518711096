/* Points, the range of each round, enemies, allies, danger and sight. */
#include "app_state.h"
#include "edits/enemies.h"
#include "tools/tools.h"
#include "user.h"

#include <level/route.h>
#include <stdio.h>

/* An empty field of 12 by 7 cells, with a route along row 2. `unit` and `route` are further
 * members, each with a comma before it. */
static user *open_field(const char *grid, const char *unit, const char *route) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footpath\": 3, \"grid\": \"%s\", \"moves\": 4, \"terrain\": {\"%%\": {\"name\": "
             "\"smoke\"}}, \"map\": [\"............\", \"............\", \"............\", "
             "\"............\", \"............\", \"............\", \"............\"], \"units\": "
             "[{\"name\": \"knight\"%s}, {\"name\": \"scout\"}], \"routes\": [{\"name\": \"east\", "
             "\"start\": [0, 2], \"goal\": [10, 2]%s}]}",
             grid, unit, route);
    user *at = user_start(NULL);
    app_editor(at->program)->prefs.every_control = false;
    user_open_text(at, "field.json", text);
    user_key(at, 'w', 0);
    user_look(at);
    return at;
}

#define POINTS ", \"points\": 4"

static const fp_route *route_of(user *at) {
    return &user_level(at)->routes[0];
}

static void click_cell(user *at, int32_t x, int32_t y) {
    user_click_at(at, user_cell(at, x, y, 0, 0));
}

static void point_at_cell(user *at, int32_t x, int32_t y) {
    user_point(at, INPUT_MOVE, BUTTON_LEFT, user_cell(at, x, y, 0, 0));
}

static const char *text_in(user *at, int32_t x, int32_t y) {
    user_look(at);
    return user_text_near(user_cell(at, x, y, 0, 0), 8);
}

/* Away from any token or line. */
static rgb tint_of(user *at, int32_t x, int32_t y) {
    user_look(at);
    return user_pixel(at, user_cell(at, x, y, 0, 0.35));
}

static bool has_enemy_at(user *at, int32_t x, int32_t y) {
    return is_enemy(user_level(at), route_of(at), (fp_cell){x, y});
}

static void points_bring_stops_a_range_and_the_tools(void **state) {
    user *at = open_field(*state, "", "");
    assert_does_not_see(at, "Range");
    assert_does_not_see(at, enemy_tool.icon);
    assert_int_equal(tint_of(at, 0, 4), at->colors.floor);
    user_key(at, 'u', 0);
    user_click(at, "Points for each round of a game");
    const vertex label = user_find(at, "Points for each round");
    user_fill_at(at, (vertex){label.x + 200, label.y}, "3");
    user_click(at, "Any points left pay for one more move");
    user_click(at, "OK");
    assert_true(user_level(at)->units[0].points == 3 && user_level(at)->units[0].overspend);
    assert_reads(at, "It takes 10 moves over 4 rounds.");
    assert_sees(at, enemy_tool.icon);
    static const char *const stops[] = {"", "", "", "1", "", "", "2", "", "", "3", "4"};
    for (int32_t x = 1; x < (int32_t)COUNT(stops); x++) {
        assert_string_equal(text_in(at, x, 2), stops[x]);
    }
    const rgb tints[] = {tint_of(at, 1, 4), tint_of(at, 4, 4), tint_of(at, 7, 4)};
    assert_true(tints[0] < tints[1] && tints[1] < tints[2] && tints[2] < at->colors.floor);
    assert_int_equal(tint_of(at, 9, 4), at->colors.floor);
    user_click(at, "Range");
    assert_int_equal(tint_of(at, 1, 4), at->colors.floor);
    user_key(at, 'z', WITH_CTRL);
    assert_true(user_level(at)->units[0].points == 0);
    user_stop(at);
}

static void the_way_follows_the_pointer_within_the_range(void **state) {
    (void)state;
    user *at = open_field("square", ", \"points\": 3", ", \"pass\": [[0, 4]]");
    point_at_cell(at, 0, 6);
    assert_sees(at, "round 2, 2 left");
    assert_string_equal(text_in(at, 0, 5), "1");
    assert_string_equal(text_in(at, 0, 6), "2");
    assert_int_equal(user_pixel(at, user_cell(at, 0, 3, 0, 0)), at->colors.ink);
    point_at_cell(at, 0, 4);
    assert_sees(at, "ally · passed in round 1, 1 left");
    point_at_cell(at, 11, 6);
    assert_string_equal(text_in(at, 0, 5), "");
    assert_does_not_see(at, " left");
    user_stop(at);
}

static void a_big_unit_cannot_stop_where_it_covers_an_ally(void **state) {
    (void)state;
    user *at = open_field("square", POINTS ", \"shape\": \"2x2\"", ", \"pass\": [[1, 6]]");
    assert_int_equal(tint_of(at, 0, 5), at->colors.floor);
    assert_int_equal(user_pixel(at, user_cell(at, 0, 5, 0, 0.45)), at->colors.range);
    assert_int_not_equal(tint_of(at, 0, 4), at->colors.floor);
    assert_sees(at, "Cannot stop");
    user_stop(at);
}

static void an_enemy_is_placed_moved_reopened_and_removed(void **state) {
    user *at = open_field(*state, "", "");
    const size_t sides = (size_t)fp_grid_headings(fp_map_grid(user_level(at)->map));
    user_click(at, "Enemies, allies and danger");
    user_click(at, "Enemy");
    click_cell(at, 5, 2);
    assert_sees(at, "“knight” now has 5 points a round");
    assert_true(route_of(at)->blocked_count == 1 && route_of(at)->halt_count == sides);
    user_key(at, 'z', WITH_CTRL);
    assert_true(user_level(at)->units[0].points == 0 && route_of(at)->halt_count == 0);
    user_key(at, 'y', WITH_CTRL);
    user_drag_cells(at, (fp_cell){5, 2}, (fp_cell){5, 4});
    assert_true(has_enemy_at(at, 5, 4) && route_of(at)->halt_count == sides);
    click_cell(at, 6, 4);
    click_cell(at, 8, 4);
    user_key(at, 's', WITH_CTRL);
    user_stop(at);

    at = user_start(NULL);
    user_open(at, "field.json");
    assert_string_equal(text_in(at, 5, 4), "E");
    user_key(at, 'e', WITH_SHIFT);
    click_cell(at, 6, 4);
    assert_true(has_enemy_at(at, 5, 4) && !has_enemy_at(at, 6, 4) && has_enemy_at(at, 8, 4));
    assert_int_equal(route_of(at)->halt_count, 2 * sides);
    click_cell(at, 5, 4);
    click_cell(at, 8, 4);
    assert_int_equal(fp_route_listed_count(route_of(at)), 0);
    user_stop(at);
}

static void allies_halts_and_danger_are_painted(void **state) {
    (void)state;
    user *at = open_field("square", POINTS, "");
    user_click(at, "Ally");
    user_drag_cells(at, (fp_cell){4, 0}, (fp_cell){4, 6});
    assert_string_equal(text_in(at, 4, 5), "A");
    assert_sees(at, "The cheapest path costs 11.");
    click_cell(at, 4, 2);
    assert_sees(at, "The cheapest path costs 10.");
    user_click(at, "Halt");
    user_drag_cells(at, (fp_cell){5, 0}, (fp_cell){5, 6});
    assert_sees(at, "The cheapest path costs 13.");
    user_key(at, 'z', WITH_CTRL);
    user_key(at, 'x', WITH_SHIFT);
    user_drag_cells(at, (fp_cell){9, 0}, (fp_cell){9, 6});
    assert_sees(at, "The cheapest path costs 13.");
    user_fill(at, "Adds", "0.5");
    click_cell(at, 9, 2);
    assert_string_equal(text_in(at, 9, 2), "+0.5");
    assert_int_equal(route_of(at)->extra_count, 7);
    assert_sees(at, "The cheapest path costs 10.5.");
    user_stop(at);
}

static void no_edit_leaves_a_halt_without_points(void **state) {
    (void)state;
    user *at = open_field("square", POINTS, ", \"halt\": [[2, 2]]");
    user_click_at(at, user_find_beside(at, "Unit", 0));
    user_click(at, "scout");
    assert_sees(at, "so “scout” needs points");
    user_key(at, 'u', 0);
    user_fill(at, "Points for each round", "");
    assert_reads(at, "so “knight” needs points");
    user_click(at, "Car");
    assert_reads(at, "cannot have both points and straight steps");
    user_click(at, "Delete");
    const fp_level *level = user_level(at);
    assert_true(level->unit_count == 2 && route_of(at)->unit == 0);
    assert_true(level->units[0].points == 4 && level->units[0].turn_run == 0);
    user_stop(at);

    at = open_field("square", ", \"turn_cost\": 1, \"turn_run\": 2", "");
    user_key(at, 'e', WITH_SHIFT);
    click_cell(at, 5, 5);
    assert_sees(at, "needs a run before a turn");
    assert_int_equal(fp_route_listed_count(route_of(at)), 0);
    user_stop(at);
}

static void sight_shades_what_sees_the_goal(void **state) {
    (void)state;
    user *at = open_field("square", "", "");
    assert_does_not_see(at, "and in sight of it");
    user_fill(at, "Within", "4");
    user_click(at, "smoke");
    user_drag_cells(at, (fp_cell){9, 0}, (fp_cell){9, 6});
    user_click(at, "and in sight of it");
    assert_sees(at, "Sees the goal");
    assert_sees(at, "The cheapest path costs 6.");
    const rgb seen = tint_of(at, 10, 5);
    assert_int_not_equal(seen, at->colors.floor);
    assert_int_equal(tint_of(at, 7, 3), seen);
    assert_int_equal(tint_of(at, 7, 4), at->colors.floor);
    user_choose(at, "Edit", "Edit the terrain");
    user_click(at, "Blocks sight");
    user_click(at, "OK");
    assert_sees(at, "The cheapest path costs 9.");
    assert_int_equal(tint_of(at, 7, 3), at->colors.floor);
    assert_int_equal(tint_of(at, 10, 5), seen);
    user_stop(at);
}

static void the_steps_speak_of_rounds(void **state) {
    (void)state;
    user *at = user_start(NULL);
    user_open_text(at, "lane.json",
                   "{\"footpath\": 3, \"map\": [\"........\"], \"units\": [{\"points\": 3}], "
                   "\"routes\": [{\"start\": [0, 0], \"goal\": [7, 0], \"pass\": [[2, 0], [3, 0]], "
                   "\"halt\": [[5, 0]], \"extra\": [[6, 0, 1]]}]}");
    static const char *const sentences[] = {
        "The unit is there in round 1, with 3 points left.",
        "Kept a second way past an ally",
        "with 1 point left. It may pass there, but not stop.",
        "in round 1, with no points left.",
        "Took (2, 0) again: the lowest f, 4 + 5 = 9. The unit is there in round 2, with 2 points",
        "Took (3, 0) again",
        "Opened (5, 0) in round 3.",
        "Took (3, 0) again",
        "The unit is halted there, which ends round 3.",
        "Danger added 1."};
    user_key(at, KEY_HOME, 0);
    for (size_t i = 0; i < COUNT(sentences); i++) {
        user_key(at, KEY_RIGHT, 0);
        assert_reads(at, sentences[i]);
        assert_does_not_see(at, "Open 0");
    }
    user_key(at, KEY_HOME, 0);
    user_key(at, 'p', 0);
    static const int32_t taken[] = {0, 1, 2, 3, 2, 3, 4};
    for (size_t i = 0; i < COUNT(taken); i++) {
        click_cell(at, taken[i], 0);
        assert_reads(at, "Right.");
    }
    user_stop(at);
}

static void the_cells_go_with_a_flip_and_a_resize(void **state) {
    (void)state;
    user *at = open_field("square", POINTS, ", \"pass\": [[3, 6]], \"extra\": [[1, 5, 2]]");
    user_key(at, 'e', WITH_SHIFT);
    click_cell(at, 2, 5);
    user_key(at, 'm', 0);
    user_drag_cells(at, (fp_cell){0, 4}, (fp_cell){11, 6});
    user_key(at, 'h', 0);
    user_key(at, KEY_ENTER, 0);
    assert_true(has_enemy_at(at, 9, 5) && route_of(at)->pass[0].x == 8);
    assert_true(route_of(at)->extra[0].cell.x == 10 && route_of(at)->extra[0].cost == 2);
    user_choose(at, "Edit", "Resize");
    user_fill(at, "Height", "6");
    user_click(at, "Top");
    user_click(at, "Resize");
    assert_sees(at, "Removed 2 links, goals or marked cells");
    assert_true(has_enemy_at(at, 9, 5) && route_of(at)->pass_count == 0);
    user_stop(at);
}

static void an_enemys_zone_follows_the_grid_and_the_moves(void **state) {
    (void)state;
    static const struct {
        const char *button;
        size_t sides;
    } changes[] = {{"8 moves", 8}, {"Hex", 6}, {"Square", 8}, {"4 moves", 4}};
    user *at = open_field("square", POINTS, ", \"halt\": [[0, 0]], \"blocked\": [[9, 6]]");
    user_key(at, 'e', WITH_SHIFT);
    click_cell(at, 4, 4);
    for (size_t i = 0; i < COUNT(changes); i++) {
        user_click(at, changes[i].button);
        assert_true(has_enemy_at(at, 4, 4) && !has_enemy_at(at, 9, 6));
        assert_int_equal(route_of(at)->halt_count, 1 + changes[i].sides);
    }
    user_stop(at);
}

static void what_does_not_apply_says_so(void **state) {
    (void)state;
    user *at = open_field("square", POINTS, "");
    user_key(at, '9', 0);
    assert_reads(at, "There is no flow field for points");
    assert_int_equal(at->program->ed->prompt.kind, PROMPT_NONE);
    user_choose(at, "Layers", "Smooth the path");
    assert_reads(at, "is not smoothed.");
    user_stop(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_GRIDS(points_bring_stops_a_range_and_the_tools),
        cmocka_unit_test(the_way_follows_the_pointer_within_the_range),
        cmocka_unit_test(a_big_unit_cannot_stop_where_it_covers_an_ally),
        ON_BOTH_GRIDS(an_enemy_is_placed_moved_reopened_and_removed),
        cmocka_unit_test(allies_halts_and_danger_are_painted),
        cmocka_unit_test(no_edit_leaves_a_halt_without_points),
        cmocka_unit_test(sight_shades_what_sees_the_goal),
        cmocka_unit_test(the_steps_speak_of_rounds),
        cmocka_unit_test(the_cells_go_with_a_flip_and_a_resize),
        cmocka_unit_test(an_enemys_zone_follows_the_grid_and_the_moves),
        cmocka_unit_test(what_does_not_apply_says_so)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
