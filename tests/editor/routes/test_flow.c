/* The flow field, as a shading with arrows. */
#include "user.h"

#include <stdio.h>

/* Three corridors. The goal is in the middle one; a link leads into it from the first, and another
 * out of it to the last. */
static user *open_corridors(const char *grid) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footpath\": 2, \"grid\": \"%s\", \"map\": [\".........\", \"#########\","
             " \".........\", \"#########\", \".........\"], \"links\": [{\"from\": [0, 0],"
             " \"to\": [0, 2], \"cost\": 5}, {\"from\": [8, 2], \"to\": [8, 4], \"cost\": 1}],"
             " \"routes\": [{\"name\": \"in\", \"start\": [5, 2], \"goal\": [4, 2]}]}",
             grid);
    user *at = user_start(NULL);
    user_open_text(at, "corridors.json", text);
    user_click(at, "No shading");
    user_click(at, "Flow to the goal");
    user_look(at);
    return at;
}

/* 1 for right, -1 for left, 0 for no arrow: an arrow's head is wider than its tail. */
static int arrow_in(user *at, int32_t x, int32_t y) {
    return (int)user_count_near(at, user_cell(at, x, y, 0.12, 0.06), 0, at->colors.ink) -
           (int)user_count_near(at, user_cell(at, x, y, -0.12, 0.06), 0, at->colors.ink);
}

static const char *number_in(user *at, int32_t x, int32_t y) {
    user_look(at);
    return user_text_near(user_cell(at, x, y, 0, 0), 8);
}

static void arrows_lead_to_the_goal_along_one_way_links(void **state) {
    user *at = open_corridors(*state);
    assert_int_equal(arrow_in(at, 2, 2), 1);
    assert_int_equal(arrow_in(at, 7, 2), -1);
    assert_int_equal(arrow_in(at, 2, 0), -1);
    assert_int_equal(arrow_in(at, 2, 4), 0);
    assert_int_equal(user_count_near(at, user_cell(at, 0, 0, 0, 0), 0, at->colors.link), 1);

    user_click(at, "Numbers");
    assert_string_equal(number_in(at, 2, 0), "11");
    assert_string_equal(number_in(at, 2, 4), "");
    user_click(at, "Numbers");
    user_fill_at(at, (vertex){user_find(at, "up to").x + 50, user_find(at, "up to").y}, "10");
    assert_int_equal(arrow_in(at, 1, 0), -1);
    assert_int_equal(arrow_in(at, 2, 0), 0);
    user_stop(at);
}

static void the_field_follows_edits_and_goes_with_its_shading(void **state) {
    user *at = open_corridors(*state);
    user_drag_cells(at, (fp_cell){4, 2}, (fp_cell){8, 2});
    assert_int_equal(arrow_in(at, 3, 2), 1);
    user_click_at(at, user_cell(at, 4, 2, 0, 0));
    assert_int_equal(arrow_in(at, 3, 2), 0);
    user_key(at, 'z', WITH_CTRL);
    assert_int_equal(arrow_in(at, 2, 0), -1);
    user_key(at, '1', 0);
    assert_int_equal(arrow_in(at, 2, 0), 0);
    user_stop(at);
}

static void the_path_does_not_strike_through_the_numbers(void **state) {
    user *at = open_corridors(*state);
    user_drag_cells(at, (fp_cell){5, 2}, (fp_cell){1, 2});
    user_click(at, "Numbers");
    assert_int_equal(user_count_near(at, user_cell(at, 2, 2, 0, 0), 12, at->colors.unit), 0);
    assert_true(user_count_near(at, user_cell(at, 2, 2, 0.5, 0), 12, at->colors.unit) > 0);
    user_stop(at);
}

static void a_unit_that_turns_is_taken_to_face_the_cheapest_way(void **state) {
    user *at = open_corridors(*state);
    user_key(at, 'u', 0);
    user_click(at, "Tank");
    user_click(at, "OK");
    user_click(at, "Numbers");
    assert_string_equal(number_in(at, 1, 2), "3");
    assert_string_equal(number_in(at, 8, 2), "4");
    user_stop(at);
}

/* An arrow for each would be a dark smear. */
static void small_cells_share_an_arrow(void **state) {
    (void)state;
    user *at = user_start(NULL);
    user_key(at, 'n', WITH_CTRL);
    user_fill(at, "Width", "200");
    user_fill(at, "Height", "200");
    user_click(at, "Create");
    user_key(at, '9', 0);
    user_look(at);
    const size_t inked = user_count_near(at, user_cell(at, 50, 50, 0, 0), 40, at->colors.ink);
    assert_in_range(inked, 50, 1000);
    user_stop(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_GRIDS(arrows_lead_to_the_goal_along_one_way_links),
        ON_BOTH_GRIDS(the_field_follows_edits_and_goes_with_its_shading),
        ON_BOTH_GRIDS(the_path_does_not_strike_through_the_numbers),
        ON_BOTH_GRIDS(a_unit_that_turns_is_taken_to_face_the_cheapest_way),
        cmocka_unit_test(small_cells_share_an_arrow)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
