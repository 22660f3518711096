/* The link tool, and how links and a route's places follow changes to the map. */
#include "user.h"

#include "export/worksheet.h"
#include "update/update.h"

#include <stdio.h>
#include <stdlib.h>

#define LINK_WITH(more) "\"links\": [{\"from\": [3, 2], \"to\": [7, 2], \"cost\": 1" more "}],"
#define LINK LINK_WITH("")
#define assert_cell(cell, x, y) assert_memory_equal(&(cell), (&(fp_cell){x, y}), sizeof(fp_cell))

/* A wall parts the start from the goal. */
static user *open_cliff(const char *grid, const char *links) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footpath\": 2, \"grid\": \"%s\", %s \"map\": [\".....#......\", \".....#......\","
             " \".....#......\", \".....#......\", \".....#......\", \".....#......\"],"
             " \"units\": [{\"name\": \"knight\", \"shape\": \"1x1\"}, {\"name\": \"wizard\","
             " \"shape\": \"1x1\"}], \"routes\": [{\"name\": \"east\", \"start\": [1, 2],"
             " \"goals\": [[9, 2], [11, 5]], \"blocked\": [[8, 3]]}]}",
             grid, links);
    user *at = user_start(NULL);
    user_open_text(at, "cliff.json", text);
    return at;
}

static const fp_link *link_of(user *at) {
    assert_int_equal(user_level(at)->link_count, 1);
    return user_level(at)->links;
}

/* Where the arch from (3, 2) to (7, 2) is highest. */
static vertex crown(user *at) {
    return user_cell(at, 5, 2, 0, -0.6);
}

static void a_drag_draws_a_link(void **state) {
    user *at = open_cliff(*state, "");
    assert_sees(at, "No path");
    user_key(at, 'j', 0);
    user_drag_cells(at, (fp_cell){3, 2}, (fp_cell){7, 2});
    assert_cell(link_of(at)->from, 3, 2);
    assert_cell(link_of(at)->to, 7, 2);
    assert_reads(at, "Cost 5, in 5 moves (1 through a link)");
    user_click(at, "Path");
    user_key(at, 'b', 0);
    assert_true(user_count_near(at, crown(at), 2, at->colors.link) > 0);
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(user_level(at)->link_count, 0);
    assert_int_equal(user_count_near(at, crown(at), 2, at->colors.link), 0);

    user_key(at, 'j', 0);
    user_point(at, INPUT_PRESS, BUTTON_LEFT, user_cell(at, 3, 2, 0, 0));
    user_point(at, INPUT_MOVE, BUTTON_LEFT, user_cell(at, 7, 2, 0, 0));
    user_key(at, KEY_ESCAPE, 0);
    assert_int_equal(user_level(at)->link_count, 0);
    user_stop(at);
}

static void a_link_is_selected_edited_and_deleted(void **state) {
    user *at = open_cliff(*state, LINK);
    user_key(at, 'j', 0);
    assert_sees(at, "None selected");
    user_click_at(at, crown(at));
    assert_true(user_count_near(at, crown(at), 1, at->colors.window.accent) > 4);
    assert_does_not_see(at, "For other units");
    user_click(at, "Both ways");
    user_fill_at(at, (vertex){180, user_find(at, "Both ways").y + 30}, "2.5");
    assert_true(link_of(at)->two_way && link_of(at)->cost == 2.5);
    user_drag_cells(at, (fp_cell){7, 2}, (fp_cell){8, 1});
    assert_cell(link_of(at)->to, 8, 1);

    const vertex units = user_find(at, "Who may take it");
    user_click_at(at, (vertex){units.x, units.y + 23});
    assert_true(link_of(at)->unit_count == 1 && link_of(at)->units[0] == 1);
    assert_sees(at, "For other units");
    assert_sees(at, "No path");
    user_key(at, KEY_DELETE, 0);
    assert_int_equal(user_level(at)->link_count, 0);
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(link_of(at)->unit_count, 1);
    user_point(at, INPUT_PRESS, BUTTON_RIGHT, user_cell(at, 3, 2, 0, 0));
    user_point(at, INPUT_RELEASE, BUTTON_RIGHT, user_cell(at, 3, 2, 0, 0));
    assert_int_equal(user_level(at)->link_count, 0);
    user_stop(at);
}

static void the_cell_cursor_draws_a_link(void **state) {
    (void)state;
    user *at = open_cliff("square", "");
    user_key(at, 'j', 0);
    user_key(at, 'k', 0);
    user_key(at, KEY_RIGHT, WITH_SHIFT | WITH_CTRL);
    user_key(at, KEY_ENTER, 0);
    assert_cell(link_of(at)->from, 1, 2);
    assert_cell(link_of(at)->to, 6, 2);
    user_stop(at);
}

static void places_move_and_flip_with_a_selection(void **state) {
    (void)state;
    user *at = open_cliff("square", LINK);
    user_key(at, 'm', 0);
    user_drag_cells(at, (fp_cell){7, 1}, (fp_cell){9, 3});
    user_drag_cells(at, (fp_cell){8, 2}, (fp_cell){9, 1});
    user_key(at, 'h', 0);
    user_key(at, KEY_ENTER, 0);
    const fp_route *route = user_level(at)->routes;
    assert_cell(link_of(at)->from, 3, 2);
    assert_cell(link_of(at)->to, 10, 1);
    assert_cell(route->goals[0], 8, 1);
    assert_cell(route->goals[1], 11, 5);
    assert_cell(route->blocked[0], 9, 2);
    user_key(at, 'z', WITH_CTRL);
    assert_cell(link_of(at)->to, 7, 2);
    assert_cell(user_level(at)->routes->goals[0], 9, 2);
    user_stop(at);
}

static void resizing_says_what_fell_off(void **state) {
    (void)state;
    user *at = open_cliff("square", LINK);
    user_choose(at, "Edit", "Resize");
    user_fill(at, "Width", "4");
    user_key(at, KEY_ENTER, 0);
    user_look(at);
    assert_int_equal(fp_map_width(user_level(at)->map), 4);
    assert_int_equal(user_level(at)->link_count, 0);
    assert_sees(at, "fell off the map");
    user_key(at, 'z', WITH_CTRL);
    assert_cell(link_of(at)->to, 7, 2);
    user_stop(at);
}

static void the_sentence_names_a_link(void **state) {
    user *at = open_cliff(*state, LINK);
    user_key(at, KEY_HOME, 0);
    for (int step = 0; step < 3; step++) {
        user_key(at, KEY_RIGHT, 0);
    }
    assert_reads(at, "(7, 2) through a link");
    user_key(at, KEY_RIGHT, 0);
    assert_reads(at, "Took (7, 2), reached through a link");
    user_stop(at);
}

static void a_link_that_points_the_wrong_way_is_blamed(void **state) {
    user *at = open_cliff(*state, "\"links\": [{\"from\": [7, 2], \"to\": [3, 2], \"cost\": 1}],");
    assert_reads(at, "one-way");
    assert_true(user_count_near(at, crown(at), 2, at->colors.goal) > 0);
    user_key(at, '3', 0);
    user_send(at, (input){.kind = INPUT_LEAVE});
    user_look(at);
    assert_int_not_equal(user_pixel(at, user_cell(at, 2, 5, 0, 0.35)), at->colors.floor);
    assert_int_equal(user_pixel(at, user_cell(at, 8, 5, 0, 0.35)), at->colors.floor);
    user_stop(at);
}

static void a_worksheet_says_that_h_takes_links(void **state) {
    (void)state;
    user *at = open_cliff("square", LINK);
    const sheet page = {.level = user_level(at),
                        .recording = editor_recording(app_editor(at->program), 0)};
    const fp_message order = sheet_order(&page);
    assert_non_null(strstr(order.text, "on an empty map"));
    assert_non_null(strstr(order.text, "by way of links"));
    user_stop(at);
}

/* How many arrowheads and other polygons the worksheet of such a level has. */
static size_t shapes_on_worksheet(const char *links) {
    user *at = open_cliff("square", links);
    user_choose(at, "File", "Export a worksheet");
    user_click(at, "SVG (stays sharp)");
    user_click(at, "Export…");
    user_key(at, 'a', WITH_CTRL);
    user_type(at, "sheet.svg");
    user_key(at, KEY_ENTER, 0);
    user_wait(at, 0.2);
    char *text = read_text("sheet.svg");
    size_t count = 0;
    for (const char *rest = text; (rest = strchr(rest, 'z')) != NULL; rest++) {
        count += rest[1] == 'M' || rest[1] == '"';
    }
    free(text);
    remove("sheet.svg");
    user_stop(at);
    return count;
}

static void a_worksheet_draws_the_links_of_its_unit(void **state) {
    (void)state;
    const size_t none = shapes_on_worksheet("");
    assert_int_equal(shapes_on_worksheet(LINK), none + 1);
    assert_int_equal(shapes_on_worksheet(LINK_WITH(", \"two_way\": true")), none + 2);
    assert_int_equal(shapes_on_worksheet(LINK_WITH(", \"units\": [\"wizard\"]")), none);
}

static void clicks_go_through_links_that_share_an_end(void **state) {
    user *at = open_cliff(*state, LINK);
    user_key(at, 'j', 0);
    user_drag_cells(at, (fp_cell){3, 2}, (fp_cell){7, 4});
    user_click_at(at, user_cell(at, 3, 2, 0, 0));
    assert_sees(at, "3, 2 → 7, 2");
    user_click_at(at, user_cell(at, 3, 2, 0, 0));
    assert_sees(at, "3, 2 → 7, 4");
    user_stop(at);
}

static void the_ends_of_a_link_swap_but_never_meet(void **state) {
    (void)state;
    user *at = open_cliff("square", LINK);
    user_key(at, 'j', 0);
    user_click_at(at, crown(at));
    user_drag_cells(at, (fp_cell){7, 2}, (fp_cell){3, 2});
    assert_cell(link_of(at)->to, 7, 2);
    const vertex swap_button = {200, user_find(at, "LINKS").y};
    user_click_at(at, swap_button);
    assert_cell(link_of(at)->from, 7, 2);
    assert_cell(link_of(at)->to, 3, 2);
    user_stop(at);
}

static void a_link_for_each_unit_is_for_later_ones_too(void **state) {
    (void)state;
    user *at = open_cliff("square", LINK_WITH(", \"units\": [\"wizard\"]"));
    user_key(at, 'j', 0);
    user_click_at(at, crown(at));
    const vertex units = user_find(at, "Who may take it");
    user_click_at(at, (vertex){units.x, units.y + 23});
    assert_null(link_of(at)->units);
    user_stop(at);
}

static size_t link_color_at_its_start(const char *links) {
    user *at = open_cliff("square", links);
    const size_t count = user_count_near(at, user_cell(at, 3, 2, 0.45, -0.2), 12, at->colors.link);
    user_stop(at);
    return count;
}

static void a_two_way_link_has_a_head_at_each_end(void **state) {
    (void)state;
    assert_true(link_color_at_its_start(LINK_WITH(", \"two_way\": true")) >
                link_color_at_its_start(LINK) + 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_BOTH_GRIDS(a_drag_draws_a_link),
                                       ON_BOTH_GRIDS(a_link_is_selected_edited_and_deleted),
                                       cmocka_unit_test(the_cell_cursor_draws_a_link),
                                       cmocka_unit_test(places_move_and_flip_with_a_selection),
                                       cmocka_unit_test(resizing_says_what_fell_off),
                                       ON_BOTH_GRIDS(the_sentence_names_a_link),
                                       ON_BOTH_GRIDS(a_link_that_points_the_wrong_way_is_blamed),
                                       cmocka_unit_test(a_worksheet_draws_the_links_of_its_unit),
                                       cmocka_unit_test(a_worksheet_says_that_h_takes_links),
                                       ON_BOTH_GRIDS(clicks_go_through_links_that_share_an_end),
                                       cmocka_unit_test(the_ends_of_a_link_swap_but_never_meet),
                                       cmocka_unit_test(a_link_for_each_unit_is_for_later_ones_too),
                                       cmocka_unit_test(a_two_way_link_has_a_head_at_each_end)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
