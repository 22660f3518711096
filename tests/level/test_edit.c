#include "scratch.h"

#include <level/edit.h>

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removing_a_unit_moves_its_routes_to_the_first),
        cmocka_unit_test(removing_terrain_drops_its_overrides),
        cmocka_unit_test(every_free_kind_can_be_declared_and_saved),
        cmocka_unit_test(a_route_holds_as_it_expects),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
