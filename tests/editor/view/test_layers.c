/* Each layer of the map, by its pixels at known cells, on squares and on hexes. */
#include "user.h"

#include <stdio.h>
#include <string.h>

/* The only way from (1, 1) to (6, 1) is along the row. The cells of row 3 are out of reach. */
static user *open_corridor(void **state, const char *row, const char *shape) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"footpath\": 1, \"grid\": \"%s\","
             " \"terrain\": {\",\": {\"name\": \"mud\", \"cost\": 3, \"color\": \"#a07040\"}},"
             " \"map\": [\"########\", \"%s\", \"########\", \"#.,#...#\", \"########\"],"
             " \"units\": [{\"name\": \"unit\", \"shape\": \"%s\"}], \"routes\":"
             " [{\"name\": \"east\", \"unit\": \"unit\", \"start\": [1, 1], \"goal\": [6, 1]}]}",
             (const char *)*state, row, shape);
    user *at = user_start(NULL);
    user_open_text(at, "corridor.json", text);
    return at;
}

/* Near the cell's lower left corner, outside any mark and clear of its edges. */
static rgb cell_color(user *at, int32_t x, int32_t y) {
    const bool square = fp_map_grid(user_level(at)->map) == FP_GRID_SQUARE;
    return user_pixel(at, square ? user_cell(at, x, y, -0.42, 0.42)
                                 : user_cell(at, x, y, -0.41, 0.235));
}

/* Inside the mark, above its number. */
static rgb mark_color(user *at, int32_t x, int32_t y) {
    return user_pixel(at, user_cell(at, x, y, 0, -0.32));
}

static rgb edge_color(user *at, int32_t x, int32_t y, double down) {
    return user_pixel(at, user_cell(at, x, y, -0.5, down));
}

static size_t count_in_cell(user *at, int32_t x, int32_t y, rgb color) {
    const vertex from = user_cell(at, x, y, -0.4, -0.4);
    const vertex to = user_cell(at, x, y, 0.4, 0.4);
    size_t count = 0;
    for (int row = (int)from.y; row < to.y; row++) {
        for (int column = (int)from.x; column < to.x; column++) {
            count += user_pixel(at, (vertex){column, row}) == color;
        }
    }
    return count;
}

static const char *text_in_cell(user *at, int32_t x, int32_t y, double down) {
    return user_text_near(user_cell(at, x, y, 0, down), 12);
}

static void go_to_step(user *at, int step) {
    user_key(at, KEY_HOME, 0);
    for (int i = 0; i < step; i++) {
        user_key(at, KEY_RIGHT, 0);
    }
    user_look(at);
}

static void cells_have_the_colours_of_their_terrain(void **state) {
    user *at = open_corridor(state, "#......#", "1x1");
    assert_int_equal(cell_color(at, 0, 0), at->colors.wall);
    assert_int_equal(cell_color(at, 7, 4), at->colors.wall);
    assert_int_equal(cell_color(at, 1, 3), at->colors.floor);
    assert_int_equal(cell_color(at, 2, 3), 0xA07040);
    assert_int_equal(cell_color(at, 3, 3), at->colors.wall);
    assert_int_equal(user_pixel(at, user_cell(at, 4, 4, 0, 0.7)), at->colors.backdrop);

    user_click_at(at, user_cell(at, 5, 3, 0, 0));
    user_send(at, (input){.kind = INPUT_LEAVE});
    user_look(at);
    assert_int_equal(cell_color(at, 5, 3), at->colors.wall);

    fp_message message;
    assert_true(theme_load(&at->colors, PROJECT_DIR, "light", &message));
    user_choose(at, "View", "Light theme");
    user_look(at);
    assert_int_equal(cell_color(at, 0, 0), at->colors.wall);
    assert_int_equal(cell_color(at, 1, 3), at->colors.floor);
    user_stop(at);
}

/* Cells this small are sampled from the cache of colours, not drawn as shapes. */
static void tiny_cells_have_their_colours_too(void **state) {
    user *at = user_start(NULL);
    fp_level *level = NULL;
    const bool square = strcmp(*state, "square") == 0;
    assert_int_equal(fp_level_create(square ? FP_GRID_SQUARE : FP_GRID_HEX_ODD_R, 600, 400, &level),
                     FP_OK);
    for (int32_t i = 0; i < 100 * 100; i++) {
        fp_map_set(level->map, (fp_cell){400 + i % 100, 50 + i / 100}, FP_WALL);
    }
    save(level, "large.json");
    fp_level_destroy(level);
    user_open(at, "large.json");
    assert_int_equal(cell_color(at, 450, 100), at->colors.wall);
    assert_int_equal(cell_color(at, 390, 100), at->colors.floor);
    assert_int_equal(cell_color(at, 450, 160), at->colors.floor);
    user_stop(at);
}

static void marks_show_the_search_with_the_terrain_round_them(void **state) {
    user *at = open_corridor(state, "#.,....#", "1x1");
    go_to_step(at, 3);
    assert_int_equal(mark_color(at, 2, 1), at->colors.closed);
    assert_int_equal(cell_color(at, 2, 1), 0xA07040);
    assert_int_equal(mark_color(at, 3, 1), at->colors.unit);
    assert_int_equal(mark_color(at, 4, 1), at->colors.just_opened);
    assert_int_equal(mark_color(at, 5, 1), at->colors.floor);
    user_click(at, "Search");
    user_look(at);
    assert_int_equal(mark_color(at, 4, 1), at->colors.floor);
    assert_string_equal(text_in_cell(at, 4, 1, 0.21), "5+2");
    user_click(at, "Numbers");
    user_look(at);
    assert_string_equal(text_in_cell(at, 4, 1, 0.21), "");
    user_key(at, KEY_END, 0);
    user_wait(at, 8);
    assert_int_equal(cell_color(at, 4, 1), at->colors.swept);
    user_stop(at);
}

static void the_ends_and_the_unit_are_outlines_joined_by_the_path(void **state) {
    user *at = open_corridor(state, "#......#", "1x1");
    go_to_step(at, 4);
    assert_int_equal(edge_color(at, 1, 1, 0.1), at->colors.start);
    assert_int_equal(edge_color(at, 6, 1, 0.1), at->colors.goal);
    assert_int_equal(edge_color(at, 3, 1, 0), at->colors.unit);
    assert_int_equal(edge_color(at, 4, 1, 0.15), at->colors.unit);
    assert_int_equal(mark_color(at, 1, 1), at->colors.closed);
    assert_string_equal(text_in_cell(at, 1, 1, 0.21), "0+5");
    user_click(at, "Path");
    user_look(at);
    assert_int_not_equal(edge_color(at, 3, 1, 0), at->colors.unit);
    user_stop(at);
}

static void rulers_number_the_lines_and_light_the_pointer_s(void **state) {
    user *at = open_corridor(state, "#......#", "1x1");
    const vertex label = {user_cell(at, 0, 0, -0.5, 0).x - 7, user_cell(at, 0, 3, 0, 0).y};
    const vertex beside = {label.x, label.y - 6};
    assert_string_equal(user_text_near(label, 4), "3");
    assert_int_equal(user_pixel(at, beside), at->colors.backdrop);
    user_point(at, INPUT_MOVE, BUTTON_LEFT, user_cell(at, 5, 3, 0, 0));
    user_look(at);
    assert_int_equal(user_pixel(at, beside), at->colors.window.accent);
    user_stop(at);
}

static void every_route_is_drawn_in_its_colour(void **state) {
    user *at = open_corridor(state, "#......#", "1x1");
    user_choose(at, "Edit", "Add a route");
    user_key(at, 's', 0);
    user_click_at(at, user_cell(at, 4, 3, 0, 0));
    user_key(at, 'g', 0);
    user_click_at(at, user_cell(at, 6, 3, 0, 0));
    user_click(at, "Routes");
    user_look(at);
    assert_int_equal(user_pixel(at, user_cell(at, 3, 1, 0, 0)), route_color(&at->colors, 0));
    assert_int_equal(user_pixel(at, user_cell(at, 5, 3, 0, 0)), route_color(&at->colors, 1));
    user_stop(at);
}

static void cells_that_were_seen_show_their_costs(void **state) {
    user *at = open_corridor(state, "#......#", "1x1");
    go_to_step(at, 3);
    assert_string_equal(text_in_cell(at, 4, 1, -0.11), "5");
    assert_string_equal(text_in_cell(at, 4, 1, 0.21), "3+2");
    assert_string_equal(text_in_cell(at, 2, 1, 0.21), "1+4");
    assert_true(count_in_cell(at, 4, 1, at->colors.ink) > 20);
    assert_int_equal(count_in_cell(at, 5, 1, at->colors.ink), 0);

    go_to_step(at, 4);
    assert_int_not_equal(edge_color(at, 3, 1, 0), at->colors.ink);
    user_click(at, "Arrows");
    user_look(at);
    assert_int_equal(edge_color(at, 3, 1, 0), at->colors.ink);
    user_stop(at);
}

static void a_cross_marks_floor_where_the_unit_does_not_fit(void **state) {
    user *at = open_corridor(state, "#......#", "2x2");
    assert_int_equal(user_pixel(at, user_cell(at, 5, 3, 0, 0)), at->colors.floor);
    user_click(at, "Where it fits");
    user_look(at);
    assert_int_equal(user_pixel(at, user_cell(at, 5, 3, 0, 0)),
                     mix(at->colors.floor, at->colors.ink, 140));
    assert_int_equal(user_pixel(at, user_cell(at, 5, 4, 0, 0)), at->colors.wall);
    user_stop(at);
}

static void badges_stand_at_corners_and_explanations_on_walls(void **state) {
    user *at = open_corridor(state, "#...#..#", "1x1");
    const double up = strcmp(*state, "square") == 0 ? -0.5 : -0.29;
    assert_string_equal(user_text_near(user_cell(at, 1, 1, -0.5, up), 4), "S");
    assert_string_equal(user_text_near(user_cell(at, 6, 1, 0.5, up), 4), "G");
    assert_int_equal(mark_color(at, 4, 1), at->colors.repair);
    assert_int_equal(user_pixel(at, user_cell(at, 4, 1, 0, 0)), 0xFFFFFF);
    go_to_step(at, 1);
    assert_int_equal(mark_color(at, 4, 1), at->colors.wall);
    user_stop(at);
}

static void the_brush_and_the_selection_show(void **state) {
    user *at = open_corridor(state, "#......#", "1x1");
    const rgb accent = at->colors.window.accent;
    user_point(at, INPUT_MOVE, BUTTON_LEFT, user_cell(at, 5, 3, 0, 0));
    user_look(at);
    assert_int_equal(mark_color(at, 5, 3), mix(at->colors.floor, accent, 40));
    user_key(at, 'a', WITH_CTRL);
    user_send(at, (input){.kind = INPUT_LEAVE});
    user_look(at);
    assert_int_equal(mark_color(at, 5, 3), mix(at->colors.floor, accent, 44));
    user_stop(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH_GRIDS(cells_have_the_colours_of_their_terrain),
        ON_BOTH_GRIDS(tiny_cells_have_their_colours_too),
        ON_BOTH_GRIDS(marks_show_the_search_with_the_terrain_round_them),
        ON_BOTH_GRIDS(the_ends_and_the_unit_are_outlines_joined_by_the_path),
        ON_BOTH_GRIDS(rulers_number_the_lines_and_light_the_pointer_s),
        ON_BOTH_GRIDS(every_route_is_drawn_in_its_colour),
        ON_BOTH_GRIDS(cells_that_were_seen_show_their_costs),
        ON_BOTH_GRIDS(a_cross_marks_floor_where_the_unit_does_not_fit),
        ON_BOTH_GRIDS(badges_stand_at_corners_and_explanations_on_walls),
        ON_BOTH_GRIDS(the_brush_and_the_selection_show)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
