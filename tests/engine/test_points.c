/* Between cells and points, on all five grids. */
#include "testing.h"

#include <footpath/footpath.h>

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
        cmocka_unit_test(cells_lie_where_tiled_draws_them),
        cmocka_unit_test(a_point_is_in_the_cell_whose_outline_holds_it),
        cmocka_unit_test(a_point_that_is_not_finite_is_off_the_map),
        cmocka_unit_test(a_pose_is_drawn_at_the_middle_of_its_footprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
