/* Goals, ranges, blocked cells, the limits of a route's cost, and the smoothed and partial path. */
#include "user.h"

#include <stdio.h>

/* The only gap in the wall is at (6, 2). */
static user *open_field(const char *grid) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footpath\": 1, \"grid\": \"%s\", \"map\": [\"......#.....\", \"......#.....\","
             " \"............\", \"......#.....\", \"......#.....\", \"......#.....\","
             " \"......#.....\"], \"routes\": [{\"name\": \"east\", \"start\": [1, 2], \"goal\":"
             " [10, 2]}, {\"name\": \"slant\", \"start\": [0, 3], \"goal\": [4, 5]}]}",
             grid);
    user *at = user_start(NULL);
    user_open_text(at, "field.json", text);
    user_key(at, 'w', 0);
    user_look(at);
    return at;
}

static const fp_route *route_of(user *at) {
    return &user_level(at)->routes[0];
}

static size_t goal_color_in(user *at, int32_t x, int32_t y, double across, double down) {
    return user_count_near(at, user_cell(at, x, y, across, down), 1, at->colors.goal);
}

static void goals_are_added_moved_and_removed(void **state) {
    user *at = open_field(*state);
    user_click(at, "Add goals");
    user_click_at(at, user_cell(at, 4, 2, 0, 0));
    assert_sees(at, "2 goals");
    assert_sees(at, "The cheapest path costs 3.");
    assert_true(goal_color_in(at, 4, 2, 0.5, 0) > 0 && goal_color_in(at, 10, 2, 0.5, 0) > 0);
    user_drag_cells(at, (fp_cell){10, 2}, (fp_cell){4, 2});
    assert_int_equal(route_of(at)->goals[0].x, 7); /* it stops short of the other */
    user_key(at, 'z', WITH_CTRL);
    user_drag_cells(at, (fp_cell){4, 2}, (fp_cell){3, 2});
    assert_sees(at, "The cheapest path costs 2.");
    user_click_at(at, user_cell(at, 3, 2, 0, 0));
    assert_sees(at, "The cheapest path costs 9.");
    user_click_at(at, user_cell(at, 10, 2, 0, 0));
    assert_sees(at, "A route needs a goal");
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(route_of(at)->goal_count, 2);
    user_stop(at);
}

static void a_range_shows_as_the_cells_that_arrive(void **state) {
    user *at = open_field(*state);
    user_fill(at, "Within", "2");
    assert_sees(at, "The cheapest path costs 7.");
    assert_sees(at, "Near enough");
    const rgb tint = user_pixel(at, user_cell(at, 10, 3, 0, 0));
    assert_int_not_equal(tint, at->colors.floor);
    assert_int_equal(user_pixel(at, user_cell(at, 10, 4, 0, 0)), tint);
    assert_int_equal(user_pixel(at, user_cell(at, 10, 5, 0, 0)), at->colors.floor);
    const bool square = fp_map_grid(user_level(at)->map) == FP_GRID_SQUARE;
    assert_int_equal(user_pixel(at, user_cell(at, 8, 4, 0, 0)), square ? tint : at->colors.floor);
    user_stop(at);
}

static void blocked_cells_belong_to_one_route(void **state) {
    user *at = open_field(*state);
    user_click(at, "Block cells");
    user_drag_cells(at, (fp_cell){6, 2}, (fp_cell){8, 2});
    assert_sees(at, "3 blocked");
    assert_sees(at, "1 OF 2 FAILS");
    assert_int_equal(user_kind(at, 7, 2), FP_FLOOR);
    assert_int_equal(goal_color_in(at, 8, 2, 0, -0.18), 9);
    user_key(at, KEY_PAGE_DOWN, 0);
    assert_int_equal(goal_color_in(at, 8, 2, 0, -0.18), 0);
    user_key(at, KEY_PAGE_UP, 0);
    user_drag_cells(at, (fp_cell){8, 2}, (fp_cell){7, 2});
    assert_int_equal(route_of(at)->blocked_count, 1);
    user_key(at, 'z', WITH_CTRL);
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(route_of(at)->blocked_count, 0);
    user_stop(at);
}

static void the_cell_cursor_adds_goals_and_blocks(void **state) {
    (void)state;
    user *at = open_field("square");
    static const int keys[] = {'k', 'y', KEY_UP, KEY_ENTER, 'x', KEY_RIGHT, KEY_ENTER};
    for (size_t i = 0; i < COUNT(keys); i++) {
        user_key(at, keys[i], 0);
    }
    assert_memory_equal(&route_of(at)->goals[1], (&(fp_cell){1, 1}), sizeof(fp_cell));
    assert_memory_equal(route_of(at)->blocked, (&(fp_cell){2, 1}), sizeof(fp_cell));
    user_key(at, KEY_DELETE, 0);
    assert_int_equal(route_of(at)->blocked_count, 0);
    user_stop(at);
}

static void a_route_can_be_too_cheap_or_too_dear(void **state) {
    (void)state;
    user *at = open_field("square");
    const vertex between = user_find(at, "to");
    user_fill_at(at, (vertex){between.x - 50, between.y}, "12");
    assert_reads(at, "Fails. The cheapest path costs 9, but should cost at least 12.");
    user_fill_at(at, (vertex){between.x + 50, between.y}, "10");
    assert_sees(at, "cannot be above the highest");
    assert_false(route_of(at)->has_max_cost);
    user_key(at, KEY_ESCAPE, 0);
    user_fill_at(at, (vertex){between.x - 50, between.y}, "");
    user_fill_at(at, (vertex){between.x + 50, between.y}, "8");
    assert_reads(at, "Fails. The cheapest path costs 9, but should cost at most 8.");
    user_stop(at);
}

static void a_duplicate_has_places_of_its_own(void **state) {
    (void)state;
    user *at = open_field("square");
    user_fill(at, "Within", "2");
    user_click(at, "Block cells");
    user_click_at(at, user_cell(at, 0, 0, 0, 0));
    user_choose(at, "Edit", "Duplicate the route");
    assert_sees(at, "“route 3” is a copy of “east”.");
    assert_sees(at, "The cheapest path costs 7.");
    user_click_at(at, user_cell(at, 6, 2, 0, 0));
    assert_sees(at, "1 OF 3 FAILS");
    assert_int_equal(user_level(at)->routes[2].blocked_count, 2);
    assert_int_equal(route_of(at)->blocked_count, 1);
    user_key(at, 'z', WITH_CTRL);
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(user_level(at)->route_count, 2);
    user_stop(at);
}

static void advice_goes_once_it_is_followed(void **state) {
    (void)state;
    static const int orders[][2] = {{'s', 'g'}, {'g', 's'}};
    for (size_t i = 0; i < COUNT(orders); i++) {
        user *at = user_start(NULL);
        user_open_text(at, "bare.json", "{\"footpath\": 1, \"map\": [\"....\", \"....\"]}");
        user_key(at, orders[i][0], 0);
        user_drag_cells(at, (fp_cell){0, 0}, (fp_cell){1, 0});
        assert_sees(at, "Now place the");
        user_key(at, orders[i][1], 0);
        user_click_at(at, user_cell(at, 3, 1, 0, 0));
        assert_does_not_see(at, "Now place the");
        user_stop(at);
    }
}

static void the_partial_path_is_shown_when_there_is_no_path(void **state) {
    user *at = open_field(*state);
    assert_does_not_see(at, "Partial");
    user_click_at(at, user_cell(at, 6, 2, 0, 0));
    const vertex on_the_way = user_cell(at, 3, 2, 0, 0);
    assert_int_equal(user_count_near(at, on_the_way, 0, at->colors.unit), 1);
    user_choose(at, "Layers", "Show the partial path");
    assert_int_equal(user_count_near(at, on_the_way, 0, at->colors.unit), 0);
    user_stop(at);
}

static void the_smoothed_path_is_a_layer(void **state) {
    user *at = open_field(*state);
    user_key(at, KEY_PAGE_DOWN, 0);
    user_look(at);
    const vertex start = user_cell(at, 0, 3, 0, 0);
    const vertex goal = user_cell(at, 4, 5, 0, 0);
    const vertex middle = {(start.x + goal.x) / 2, (start.y + goal.y) / 2};
    assert_int_equal(user_count_near(at, middle, 1, at->colors.ink), 0);
    user_choose(at, "Layers", "Smooth the path");
    assert_true(user_count_near(at, middle, 1, at->colors.ink) > 4);
    assert_reads(at, "cells long, with 2 waypoints.");
    user_stop(at);
}

static void a_fast_stroke_blocks_without_gaps(void **state) {
    user *at = open_field(*state);
    user_key(at, 'x', 0);
    user_drag_cells(at, (fp_cell){0, 0}, (fp_cell){10, 0});
    assert_sees(at, "11 blocked");
    user_stop(at);
}

static void the_result_does_not_count_the_moves_of_a_dearer_path(void **state) {
    (void)state;
    user *at = user_start(NULL);
    user_open(at, LEVELS "/3-greedy.json");
    user_key(at, 'w', 0);
    assert_reads(at, "The cheapest path costs");
    assert_false(user_reads(at, "It takes"));
    user_stop(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_GRIDS(goals_are_added_moved_and_removed),
        ON_BOTH_GRIDS(a_range_shows_as_the_cells_that_arrive),
        ON_BOTH_GRIDS(blocked_cells_belong_to_one_route),
        cmocka_unit_test(the_cell_cursor_adds_goals_and_blocks),
        cmocka_unit_test(a_route_can_be_too_cheap_or_too_dear),
        cmocka_unit_test(a_duplicate_has_places_of_its_own),
        cmocka_unit_test(advice_goes_once_it_is_followed),
        ON_BOTH_GRIDS(the_partial_path_is_shown_when_there_is_no_path),
        ON_BOTH_GRIDS(the_smoothed_path_is_a_layer),
        ON_BOTH_GRIDS(a_fast_stroke_blocks_without_gaps),
        cmocka_unit_test(the_result_does_not_count_the_moves_of_a_dearer_path)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
