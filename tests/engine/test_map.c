/* Maps and their edits, shapes, where units fit, and cells as points. */
#include "worlds.h"

static void units_follow_edits(void **state) {
    (void)state;
    uint64_t seed = 17;
    fp_search *search = new_search();
    for (int i = 0; i < scaled(250); i++) {
        const bool jumps = i % 4 == 0;
        world place = random_world(&seed, (world_options){.width = i % 2 ? 20 : 80,
                                                          .terrain = !jumps,
                                                          .turns = i % 4 == 1,
                                                          .jumpable = jumps});
        place.query.algorithm = jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
        fp_unit *unit = unit_on(place.map, &place.def);
        for (int edit = 0; edit < 40; edit++) {
            const fp_cell cell = {random_below(&seed, fp_map_width(place.map)),
                                  random_below(&seed, fp_map_height(place.map))};
            assert_int_equal(fp_map_set(place.map, cell, "....#abc"[random_below(&seed, 8)]),
                             FP_OK);
        }
        for (size_t index = 0; index < brute_pose_count(&place); index++) {
            const fp_pose pose = brute_pose(&place, index);
            assert_int_equal(fp_unit_fits(unit, pose), brute_fits(&place, pose));
        }
        double best = 0;
        assert_int_equal(solve(search, unit, &place.query), brute_solve(&place, &best));
        assert_close(fp_search_cost(search), isinf(best) ? 0 : best);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
}

static void the_longest_shapes_fit_where_they_should(void **state) {
    (void)state;
    uint64_t seed = 18;
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        world place = {.map = blank_map(grid, 140, 135), .def = fp_default_unit_def()};
        world_set_shape(&place, "65x1");
        place.offsets[place.offset_count++] = (fp_offset){32, 32};
        fp_shape_set(&place.def.shape, (fp_offset){32, 32}, true);
        fp_unit *unit = unit_on(place.map, &place.def);
        for (int i = 0; i < 100; i++) {
            fp_map_set(place.map, (fp_cell){random_below(&seed, 140), random_below(&seed, 135)},
                       FP_WALL);
        }
        for (size_t index = 0; index < brute_pose_count(&place); index += 7) {
            const fp_pose pose = brute_pose(&place, index);
            assert_int_equal(fp_unit_fits(unit, pose), brute_fits(&place, pose));
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
}

static void a_filled_block_is_that_block_alone(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 4, 3);
    fp_unit *unit = shaped_unit(map, "1x1");
    assert_int_equal(fp_map_fill(map, (fp_cell){1, 1}, 2, 2, FP_WALL), FP_OK);
    assert_int_equal(fp_map_fill(map, (fp_cell){1, 1}, INT32_MAX, 1, FP_WALL), FP_ERROR_OFF_MAP);
    assert_int_equal(fp_map_fill(map, (fp_cell){1, 1}, -1, 1, FP_WALL), FP_ERROR_OFF_MAP);
    assert_memory_equal(fp_map_cells(map), ".....##..##.", 12);
    assert_false(fp_unit_fits(unit, (fp_pose){{2, 2}, 0}));
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void writing_the_same_kind_is_no_edit(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 5, 1);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){4, 0});
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    fp_map_set(map, (fp_cell){2, 0}, FP_FLOOR);
    assert_int_equal(fp_search_advance(search, FP_ALL_STEPS), FP_STATUS_FOUND);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void units_can_be_destroyed_in_any_order(void **state) {
    (void)state;
    for (size_t first = 0; first < 4; first++) {
        fp_map *map = blank_map(FP_GRID_SQUARE, 4, 1);
        fp_unit *units[4];
        for (size_t i = 0; i < 4; i++) {
            units[i] = shaped_unit(map, "1x1");
        }
        for (int32_t gone = 0; gone < 4; gone++) {
            fp_unit **unit = &units[(first + 3 * (size_t)gone) % 4];
            fp_unit_destroy(*unit);
            *unit = NULL;
            fp_map_set(map, (fp_cell){gone, 0}, FP_WALL);
            for (size_t i = 0; i < 4; i++) {
                assert_false(units[i] != NULL && fp_unit_fits(units[i], (fp_pose){{gone, 0}, 0}));
            }
        }
        fp_map_destroy(map);
    }
}

static void bad_maps_shapes_and_units_are_refused(void **state) {
    (void)state;
    fp_map *map = NULL;
    assert_int_equal(fp_map_create(FP_GRID_SQUARE, 0, 4, &map), FP_ERROR_SIZE);
    assert_int_equal(fp_map_create(FP_GRID_SQUARE, 4, FP_MAX_SIDE + 1, &map), FP_ERROR_SIZE);
    map = blank_map(FP_GRID_SQUARE, 4, 4);
    assert_int_equal(fp_map_set(map, (fp_cell){4, 0}, FP_WALL), FP_ERROR_OFF_MAP);
    fp_unit_def def = fp_default_unit_def();
    static const char *const names[] = {"",       "0x1",  "66x1", "2x",           "disc",
                                        "disc33", "2x2 ", "x",    "99999999999x1"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_int_equal(fp_shape_named(FP_GRID_SQUARE, names[i], &def.shape), FP_ERROR_SHAPE);
    }
    assert_int_equal(fp_shape_named(FP_GRID_HEX_ODD_Q, "Disc2", &def.shape), FP_OK);
    assert_int_equal(fp_shape_offsets(&def.shape, NULL, 0), 19);
    assert_int_equal(fp_shape_named(FP_GRID_SQUARE, "4X2", &def.shape), FP_OK);
    assert_true(fp_shape_has(&def.shape, (fp_offset){-1, 0}));
    assert_true(fp_shape_has(&def.shape, (fp_offset){2, 1}));
    assert_int_equal(fp_shape_set(&def.shape, (fp_offset){0, 0}, false), FP_ERROR_SHAPE);
    fp_unit *unit = NULL;
    def.costs['a'] = 0.001;
    assert_int_equal(fp_unit_create(map, &def, &unit), FP_ERROR_COST);
    def.rules.diagonal = 2.5;
    assert_int_equal(fp_unit_create(map, &def, &unit), FP_ERROR_RULES);
    assert_null(unit);
    fp_map_destroy(map);
}

static const fp_cell_size size = {40, 24};

static void assert_point(fp_point point, double x, double y) {
    assert_close(point.x, x);
    assert_close(point.y, y);
}

static void cells_lie_where_tiled_draws_them(void **state) {
    (void)state;
    const fp_point expected[5][2] = {{{20, 12}, {140, 36}},
                                     {{20, 12}, {160, 30}},
                                     {{40, 12}, {140, 30}},
                                     {{20, 12}, {110, 48}},
                                     {{20, 24}, {110, 36}}};
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        const fp_point *at = expected[grid];
        assert_point(fp_cell_to_point(grid, size, (fp_cell){0, 0}), at[0].x, at[0].y);
        assert_point(fp_cell_to_point(grid, size, (fp_cell){3, 1}), at[1].x, at[1].y);
    }
}

/* By the cell's outline: a box, or a box with four corners cut off. */
static bool outline_holds(fp_grid grid, fp_cell cell, fp_point point) {
    const fp_point center = fp_cell_to_point(grid, size, cell);
    const double x = fabs(point.x - center.x) / size.width;
    const double y = fabs(point.y - center.y) / size.height;
    const double slant = grid == FP_GRID_SQUARE      ? 0
                         : grid >= FP_GRID_HEX_ODD_Q ? x + y / 2
                                                     : y + x / 2;
    return fmax(fmax(x, y), slant) <= 0.5 + 1e-9;
}

static void a_point_is_in_the_cell_whose_outline_holds_it(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 20000; round++) {
        const fp_grid grid = (fp_grid)(round % 5);
        const fp_point point = {random_below(&seed, 4000) / 10.0 - 200,
                                random_below(&seed, 4000) / 10.0 - 200};
        assert_true(outline_holds(grid, fp_point_to_cell(grid, size, point), point));
    }
}

static void a_point_that_is_not_finite_is_off_the_map(void **state) {
    (void)state;
    const double values[] = {NAN, INFINITY, -INFINITY, 1e300};
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        for (size_t i = 0; i < COUNT(values); i++) {
            assert_true((uint32_t)fp_point_to_cell(grid, size, (fp_point){values[i], 5}).x >
                        FP_MAX_SIDE);
            assert_true((uint32_t)fp_point_to_cell(grid, size, (fp_point){5, values[i]}).y >
                        FP_MAX_SIDE);
        }
    }
}

static void a_pose_is_drawn_at_the_middle_of_its_footprint(void **state) {
    (void)state;
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        fp_map *map = NULL;
        fp_unit *unit = NULL;
        assert_int_equal(fp_map_create(grid, 8, 8, &map), FP_OK);
        assert_int_equal(fp_unit_create_shaped(map, "4x2", &unit), FP_OK);
        if (grid == FP_GRID_SQUARE) {
            assert_point(fp_pose_to_point(unit, size, (fp_pose){{1, 0}, 0}), 80, 24);
            assert_point(fp_pose_to_point(unit, size, (fp_pose){{1, 1}, 1}), 40, 48);
        }
        for (int32_t i = 0; i < 16 * fp_grid_headings(grid); i++) {
            const fp_pose pose = {{i % 4 - 1, i / 4 % 4 - 1}, i / 16};
            const fp_point center = fp_pose_to_point(unit, size, pose);
            const fp_pose back =
                fp_point_to_pose(unit, size, (fp_point){center.x + 9, center.y + 5}, pose.heading);
            assert_memory_equal(&back, &pose, sizeof pose);
        }
        fp_unit_destroy(unit);
        fp_map_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_follow_edits),
        cmocka_unit_test(the_longest_shapes_fit_where_they_should),
        cmocka_unit_test(a_filled_block_is_that_block_alone),
        cmocka_unit_test(writing_the_same_kind_is_no_edit),
        cmocka_unit_test(units_can_be_destroyed_in_any_order),
        cmocka_unit_test(bad_maps_shapes_and_units_are_refused),
        cmocka_unit_test(cells_lie_where_tiled_draws_them),
        cmocka_unit_test(a_point_is_in_the_cell_whose_outline_holds_it),
        cmocka_unit_test(a_point_that_is_not_finite_is_off_the_map),
        cmocka_unit_test(a_pose_is_drawn_at_the_middle_of_its_footprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
