/* The panels, the transport and what floats over the map, through their widgets. */
#include "user.h"

#include <math.h>
#include <stdlib.h>

/* The way east from (1, 1) costs 6 in five moves, of which the mud takes two. */
static const char lane[] =
    "{\"footpath\": 1, \"moves\": 4,"
    " \"terrain\": {\",\": {\"name\": \"mud\", \"cost\": 2, \"color\": \"#a07040\"}},"
    " \"map\": [\"########\", \"....,..#\", \"########\", \"#,.....#\"],"
    " \"units\": [{\"name\": \"scout\", \"shape\": \"1x1\"},"
    "             {\"name\": \"mule\", \"shape\": \"1x1\"}], \"routes\": ["
    " {\"name\": \"east\", \"unit\": \"scout\", \"start\": [1, 1], \"goal\": [6, 1]},"
    " {\"name\": \"south\", \"unit\": \"mule\", \"start\": [6, 1], \"goal\": [6, 3]}]}";

static int open_lane(void **state) {
    *state = user_start(NULL);
    user_open_text(*state, "lane.json", lane);
    return 0;
}

static int stop(void **state) {
    user_stop(*state);
    return 0;
}

static void choose_beside(user *at, const char *label, const char *item) {
    user_click_at(at, user_find_beside(at, label, 0));
    user_click(at, item);
}

static const char *text_beside(user *at, const char *label, size_t skipped) {
    return user_text_near(user_find_beside(at, label, skipped), 3);
}

/* Whether the mark at the left of a route's row has this colour in it. */
static bool route_is_marked(user *at, const char *name, rgb color) {
    const vertex label = user_find(at, name);
    for (int i = 0; i < 40 * 12; i++) {
        const div_t place = div(i, 40);
        if (user_pixel(at, (vertex){label.x - 70 + place.rem, label.y - 6 + place.quot}) == color) {
            return true;
        }
    }
    return false;
}

static void play_starts_again_and_keeps_its_speed(void **state) {
    user *at = *state;
    assert_sees(at, "Step 6 of 6");
    user_click(at, "10 steps/s");
    user_click(at, "2 steps/s");
    user_click(at, ICON_PLAY);
    assert_sees(at, "Step 0 of 6");
    user_wait(at, 1.75);
    assert_sees(at, "Step 3 of 6");
    user_click(at, ICON_PAUSE);
    user_wait(at, 1);
    user_click(at, ICON_BACK);
    assert_sees(at, "Step 2 of 6");
}

static void each_setting_searches_again(void **state) {
    user *at = *state;
    assert_sees(at, "Cost 6, in 5 moves. The search took 6");
    choose_beside(at, "Algorithm", "Dijkstra");
    assert_sees(at, "The search took 7");
    choose_beside(at, "Algorithm", "A*");
    assert_sees(at, "The search took 6");
    choose_beside(at, "Estimate", "Always 0");
    assert_sees(at, "The search took 7");
    choose_beside(at, "Estimate", "Empty-map distance");
    user_fill(at, "Weight", "0");
    assert_sees(at, "The search took 7");
}

static void up_to_four_searches_are_compared(void **state) {
    user *at = *state;
    user_click(at, ICON_COMPARE);
    assert_sees(at, "Cost 6, 7 steps");
    choose_beside(at, "Unit", "mule");
    user_click(at, "First");
    choose_beside(at, "Algorithm", "Dijkstra");
    assert_sees(at, "Dijkstra · mule");
    assert_sees(at, "Dijkstra · scout");
    for (int more = 0; more < 3; more++) {
        user_key(at, 'd', WITH_SHIFT);
    }
    assert_sees(at, "Up to 4");
    assert_sees(at, "Greedy · scout");
    assert_sees(at, "Cheapest");
    user_click(at, ICON_CLOSE);
    assert_does_not_see(at, "Greedy · scout");
    assert_sees(at, "A* · scout");
}

static void routes_show_their_verdicts_and_a_repair_is_applied(void **state) {
    user *at = *state;
    user_click(at, "Routes");
    assert_sees(at, "1 OF 2 FAILS");
    assert_true(route_is_marked(at, "east", at->colors.window.good));
    assert_true(route_is_marked(at, "south", at->colors.window.bad));
    assert_does_not_see(at, "Cell to clear");
    user_click(at, "south");
    assert_sees(at, "Cell to clear");
    user_click(at, "Clear the orange cell");
    assert_sees(at, "The cheapest path costs 2.");
    assert_does_not_see(at, "FAILS");
}

static void the_open_list_and_the_card_give_a_cells_costs(void **state) {
    user *at = *state;
    user_click(at, ICON_FIRST);
    user_click(at, ICON_NEXT);
    assert_sees(at, "Open 2");
    assert_string_equal(text_beside(at, "2, 1", 0), "1");
    assert_string_equal(text_beside(at, "2, 1", 1), "4");
    assert_string_equal(text_beside(at, "2, 1", 2), "5");
    assert_true(user_find(at, "2, 1").y < user_find(at, "0, 1").y);

    user_point(at, INPUT_MOVE, BUTTON_LEFT, user_cell(at, 2, 1, 0, 0));
    assert_sees(at, "(2, 1) is open");
    assert_sees(at, "g + h = f: 1 + 4 = 5");
    user_key(at, KEY_RIGHT, 0);
    assert_sees(at, "(2, 1) is closed");
}

static void zooming_in_brings_a_minimap_that_moves_the_view(void **state) {
    user *at = *state;
    const vertex middle = {(user_cell(at, 3, 0, 0, 0).x + user_cell(at, 4, 0, 0, 0).x) / 2,
                           (user_cell(at, 0, 1, 0, 0).y + user_cell(at, 0, 2, 0, 0).y) / 2};
    const double fitted = user_cell(at, 7, 0, 0, 0).x;
    user_choose(at, "View", "Zoom in");
    assert_true(user_cell(at, 7, 0, 0, 0).x > fitted + 100);

    /* The minimap is in the pane's bottom right corner, and so is the last cell in it. */
    const rect pane = at->program->panes[0];
    user_click_at(at, (vertex){pane.x + pane.w - 19, pane.y + pane.h - 19});
    const vertex last = user_cell(at, 7, 3, 0, 0);
    assert_true(hypot(last.x - middle.x, last.y - middle.y) < 30);
    assert_string_equal(app_title(at->program).text, "lane.json - Footpath");
}

static void a_taken_name_and_the_last_unit_are_refused(void **state) {
    user *at = *state;
    user_key(at, 'u', 0);
    user_fill(at, "Name", "mule");
    assert_sees(at, "is taken");
    assert_string_equal(user_level(at)->units[0].name, "scout");
    user_click(at, "Delete");
    user_key(at, 'u', 0);
    user_click(at, "Delete");
    assert_sees(at, "at least one unit");
    assert_int_equal(user_level(at)->unit_count, 1);
}

static void a_new_route_takes_the_unit_and_its_start_turns(void **state) {
    user *at = *state;
    user_click(at, "Routes");
    user_click(at, "south");
    user_choose(at, "Edit", "Add a route");
    user_click(at, ICON_TURN);
    assert_int_equal(user_level(at)->routes[2].unit, 1);
    assert_int_equal(user_level(at)->routes[2].start.heading, 1);
    assert_int_equal(user_level(at)->routes[1].start.heading, 0);
}

static void picking_goes_back_to_the_brush(void **state) {
    user *at = *state;
    user_click(at, "\ue3b8");
    user_click_at(at, user_cell(at, 1, 3, 0, 0));
    user_click_at(at, user_cell(at, 4, 3, 0, 0));
    assert_int_equal(user_kind(at, 4, 3), ',');
}

static void a_terrains_new_colour_reaches_its_cells(void **state) {
    user *at = *state;
    write_repeated("mud.json",
                   "{\"footpath\": 1, \"terrain\": {\",\": {\"name\": \"mud\", \"cost\": 2}},"
                   " \"map\": [",
                   "\",,,,,,,,\",", 7, "\",,,,,,,,\"]}");
    user_open(at, "mud.json");
    user_click(at, "mud");
    user_click_at(at, user_find_beside(at, "TERRAIN", 1));
    user_fill(at, "Colour", "#102030");
    user_click(at, "OK");
    user_send(at, (input){.kind = INPUT_LEAVE});
    user_look(at);
    assert_int_equal(user_pixel(at, user_cell(at, 4, 4, 0, 0)), 0x102030);
}

#define IN_LANE(test) cmocka_unit_test_setup_teardown(test, open_lane, stop)

int main(void) {
    const struct CMUnitTest tests[] = {IN_LANE(play_starts_again_and_keeps_its_speed),
                                       IN_LANE(each_setting_searches_again),
                                       IN_LANE(up_to_four_searches_are_compared),
                                       IN_LANE(routes_show_their_verdicts_and_a_repair_is_applied),
                                       IN_LANE(the_open_list_and_the_card_give_a_cells_costs),
                                       IN_LANE(zooming_in_brings_a_minimap_that_moves_the_view),
                                       IN_LANE(a_taken_name_and_the_last_unit_are_refused),
                                       IN_LANE(a_new_route_takes_the_unit_and_its_start_turns),
                                       IN_LANE(picking_goes_back_to_the_brush),
                                       IN_LANE(a_terrains_new_colour_reaches_its_cells)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
