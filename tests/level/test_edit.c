/* Editing a level: its units, terrain, goals, blocked cells and links. */
#include "scratch.h"

#include <level/edit.h>
#include <level/route.h>
#include <level/solve.h>

static void removing_a_unit_moves_its_routes_to_the_first(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    assert_non_null(fp_level_add_unit(level, "boat"));
    level->routes[0].unit = fp_level_find_unit(level, "boat");
    fp_level_remove_unit(level, fp_level_find_unit(level, "hovercraft"));
    assert_string_equal(level->units[level->routes[0].unit].name, "boat");
    assert_string_equal(level->units[level->routes[1].unit].name, "tank");
    assert_int_equal(fp_level_find_unit(level, "hovercraft"), level->unit_count);
    fp_level_remove_route(level, fp_level_find_route(level, "east gate"));
    assert_int_equal(fp_level_find_route(level, "into the wall"), 0);
    fp_level_destroy(level);
}

static void removing_terrain_drops_its_overrides(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    fp_level_remove_terrain(level, '~');
    assert_null(fp_level_terrain(level, '~'));
    assert_null(fp_level_unit_override(&level->units[1], '~'));
    fp_level_unit_set_override(&level->units[1], ',', 7);
    assert_int_equal(level->units[1].override_count, 2);
    assert_close(fp_level_unit_def(level, 1).costs[','], 7);
    fp_level_unit_clear_override(&level->units[1], ',');
    assert_close(fp_level_unit_def(level, 1).costs[','], 2.5);
    fp_level_destroy(level);
}

static void every_free_kind_can_be_declared_and_saved(void **state) {
    (void)state;
    fp_level *level = NULL;
    assert_int_equal(fp_level_create(FP_GRID_SQUARE, FP_MAX_TERRAINS, 1, &level), FP_OK);
    for (int32_t x = 0; x < FP_MAX_TERRAINS; x++) {
        const uint8_t kind = fp_level_free_kind(level);
        assert_non_null(fp_level_add_terrain(level, kind, "ground"));
        assert_null(fp_level_add_terrain(level, kind, "again"));
        fp_map_set(level->map, (fp_cell){x, 0}, kind);
    }
    assert_int_equal(fp_level_free_kind(level), 0);
    assert_null(fp_level_add_terrain(level, FP_WALL, "wall"));
    save(level, "kinds.json");
    fp_level *again = load("kinds.json");
    assert_same_cells(level, again);
    fp_level_destroy(again);
    fp_level_destroy(level);
}

static void a_route_holds_as_it_expects(void **state) {
    (void)state;
    fp_level *level = load_text("ends.txt", "001");
    const fp_route capped = {.has_max_cost = true, .max_cost = 0.3};
    assert_true(fp_route_holds(level, &capped, FP_STATUS_FOUND, 0.1 + 0.2));
    assert_false(fp_route_holds(level, &capped, FP_STATUS_FOUND, 0.301));
    assert_false(fp_route_holds(level, &capped, FP_STATUS_NO_PATH, 0));
    const fp_route floored = {.has_min_cost = true, .min_cost = 0.1 + 0.2};
    assert_true(fp_route_holds(level, &floored, FP_STATUS_FOUND, 0.3));
    assert_false(fp_route_holds(level, &floored, FP_STATUS_FOUND, 0.299));
    const fp_route shut = {.expect = FP_EXPECT_NO_PATH};
    assert_true(fp_route_holds(level, &shut, FP_STATUS_NO_PATH, 0));
    assert_true(fp_route_holds(level, &shut, FP_STATUS_GOAL_BLOCKED, 0));
    assert_false(fp_route_holds(level, &shut, FP_STATUS_START_BLOCKED, 0));
    assert_false(fp_route_holds(level, &shut, FP_STATUS_FOUND, 1));
    fp_route walled = {.goal = {2, 0}, .expect = FP_EXPECT_NO_PATH};
    assert_false(fp_route_holds(level, &walled, FP_STATUS_GOAL_BLOCKED, 0));
    walled.range = 1;
    assert_true(fp_route_holds(level, &walled, FP_STATUS_NO_PATH, 0));
    const fp_route either = {.goals = (fp_cell[]){{1, 0}, {2, 0}}, .goal_count = 2};
    assert_false(fp_route_holds(level, &either, FP_STATUS_FOUND, 1));
    fp_level_destroy(level);
}

static void assert_cell(fp_cell cell, int32_t x, int32_t y) {
    assert_int_equal(cell.x, x);
    assert_int_equal(cell.y, y);
}

static void goal_is_always_the_first_of_the_goals(void **state) {
    (void)state;
    fp_route route = {.goal = {1, 1}};
    assert_true(fp_route_add_goal(&route, (fp_cell){2, 2}));
    assert_true(fp_route_add_goal(&route, (fp_cell){3, 3}));
    assert_int_equal(route.goal_count, 3);
    fp_route_move_goal(&route, 0, (fp_cell){4, 4});
    assert_cell(route.goal, 4, 4);
    fp_route_remove_goal(&route, 0);
    assert_cell(route.goal, 2, 2);
    fp_route_remove_goal(&route, 0);
    fp_route_remove_goal(&route, 0);
    size_t count = 0;
    assert_cell(fp_route_goals(&route, &count)[0], 3, 3);
    assert_true(count == 1 && route.goal_count == 0);
    fp_route_free(&route);
}

static void each_list_finds_and_removes_a_cell_that_it_has_twice(void **state) {
    (void)state;
    fp_route route = {.name = NULL};
    const fp_cell cell = {1, 2};
    const fp_extra items[] = {{cell, 2}, {{0, 0}, 1}, {cell, 3}};
    for (int each = 0; each < FP_ROUTE_LISTS; each++) {
        const fp_route_list list = (fp_route_list)each;
        assert_true(fp_route_list_add(&route, list, items, COUNT(items)));
        assert_close(fp_route_list_find(&route, list, cell), list == FP_CELLS_EXTRA ? 3 : 0);
        assert_false(fp_route_list_add(&route, list, items, FP_MAX_ROUTE_CELLS - 2));
        fp_route_list_remove(&route, list, cell);
        assert_close(fp_route_list_find(&route, list, cell), -1);
        assert_cell(fp_route_list_item(&route, list, 0).cell, 0, 0);
        assert_int_equal(fp_route_listed_count(&route), each + 1);
    }
    assert_close(route.extra[0].cost, 1);
    fp_route_free(&route);
}

static void links_follow_the_removal_of_a_unit(void **state) {
    (void)state;
    fp_level *level = load(EVERY_KEY);
    fp_level_remove_unit(level, 0);
    assert_true(fp_link_is_for(&level->links[0], 0));
    assert_true(!fp_link_is_for(&level->links[1], 0) && fp_link_is_for(&level->links[1], 1));
    fp_level_remove_unit(level, 1);
    assert_false(fp_link_is_for(&level->links[1], 0));
    save(level, "a.json");
    fp_level_destroy(level);
}

static bool keep_nine_columns_less_the_first(void *context, fp_cell *cell) {
    (void)context;
    const bool kept = cell->x >= 1 && cell->x <= 8;
    cell->x = cell->x < 1 ? 0 : cell->x > 8 ? 7 : cell->x - 1;
    return kept;
}

static void places_move_or_go_with_their_cells(void **state) {
    (void)state;
    fp_level *level = load(EVERY_KEY);
    assert_int_equal(fp_level_move_places(level, keep_nine_columns_less_the_first, NULL), 2);
    assert_int_equal(level->link_count, 2);
    assert_cell(level->links[1].to, 4, 3);
    assert_non_null(level->links[1].user);
    assert_cell(level->routes[0].goal, 7, 1);
    const fp_route *mine = &level->routes[1];
    assert_int_equal(mine->goal_count, 0);
    assert_cell(mine->goal, 7, 3);
    assert_cell(mine->blocked[1], 0, 1);
    fp_level_destroy(level);
}

static void a_copy_is_measured_and_compared_with_its_lists(void **state) {
    (void)state;
    fp_level *level = load(EVERY_KEY);
    fp_level *copy = NULL;
    assert_int_equal(fp_level_copy(level, &copy), FP_OK);
    const fp_unit_def before = fp_level_unit_def(level, 0);
    const fp_unit_def after = fp_level_unit_def(copy, 0);
    assert_true(fp_same_unit_def(&before, &after));
    copy->links[0].two_way = true;
    assert_false(fp_same_unit_def(&before, &after));
    for (int32_t i = 0; i < 1000; i++) {
        assert_true(fp_level_add_link(copy, &copy->links[0]));
        assert_true(fp_route_list_add(&copy->routes[0], FP_CELLS_HALT, &(fp_extra){{0, 0}, 0}, 1));
    }
    assert_true(fp_level_settings_bytes(copy) >=
                fp_level_settings_bytes(level) + 1000 * (sizeof(fp_link) + sizeof(fp_cell)));
    fp_level_destroy(copy);
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removing_a_unit_moves_its_routes_to_the_first),
        cmocka_unit_test(removing_terrain_drops_its_overrides),
        cmocka_unit_test(every_free_kind_can_be_declared_and_saved),
        cmocka_unit_test(a_route_holds_as_it_expects),
        cmocka_unit_test(goal_is_always_the_first_of_the_goals),
        cmocka_unit_test(each_list_finds_and_removes_a_cell_that_it_has_twice),
        cmocka_unit_test(links_follow_the_removal_of_a_unit),
        cmocka_unit_test(places_move_or_go_with_their_cells),
        cmocka_unit_test(a_copy_is_measured_and_compared_with_its_lists),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
