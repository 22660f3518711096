/* The shortcuts that a long path is drawn by, against visiting each of its steps. */
#include "layers/scene.h"
#include "testing.h"

#include <stdlib.h>

enum { SIDE = 160, INK = 0xFFFFFF };

/* It wanders about (0, 0), with straight stretches of up to five steps. */
static pose_list random_walk(fp_grid grid, size_t count, uint64_t *seed) {
    pose_list way = {.poses = calloc(count, sizeof(fp_pose)), .count = count};
    assert_non_null(way.poses);
    int32_t side = 0;
    for (size_t i = 1; i < count; i++) {
        if (i % 5 == 0 || random_below(seed, 2) == 0) {
            side = random_below(seed, fp_grid_headings(grid));
        }
        way.poses[i].cell = fp_grid_neighbour(grid, way.poses[i - 1].cell, side);
    }
    pose_list_sample(&way);
    assert_non_null(way.samples);
    return way;
}

/* With a random pose of the path in the middle of a blank target. */
static scene scene_on(const surface *target, fp_grid grid, double size, pose_list way,
                      uint64_t *seed) {
    scene view = {.target = target, .density = 1, .path = way};
    const fp_cell middle = way.poses[random_below(seed, (int32_t)way.count)].cell;
    const camera on = {{middle.x, middle.y}, size, SIDE, SIDE, false, false};
    view.projection = camera_projection(&on, grid);
    view.visible = cells_between(&view.projection, (point){0, 0}, (point){SIDE, SIDE});
    surface_fill(target, target->clip, 0, OPAQUE);
    return view;
}

static void assert_finds_the_cells(const scene *view) {
    const cell_box box = view->visible;
    const size_t count = visible_index(view, (fp_cell){box.right, box.bottom}) + 1;
    bool *wanted = calloc(count, sizeof *wanted);
    bool *found = find_path_cells(view);
    assert_true(wanted != NULL && found != NULL);
    for (size_t i = 0; wanted != NULL && i < view->path.count; i++) {
        if (is_visible(view, view->path.poses[i].cell)) {
            wanted[visible_index(view, view->path.poses[i].cell)] = true;
        }
    }
    assert_memory_equal(found, wanted, count);
    free(wanted);
    free(found);
}

static void draw_each_step(const scene *view, const surface *target, double width) {
    surface_fill(target, target->clip, 0, OPAQUE);
    for (size_t i = 1; i < view->path.count; i++) {
        const fp_pose *poses = &view->path.poses[i - 1];
        surface_line(target, vertex_of(cell_centre(&view->projection, poses[0].cell)),
                     vertex_of(cell_centre(&view->projection, poses[1].cell)), width, INK);
    }
}

static void assert_covers(const surface *wide, const surface *narrow) {
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        assert_true(narrow->pixels[i] == 0 || (wide->pixels[i] & 0xFF) > 0xF0);
    }
}

/* Edges are blended in another order, so the line is held between a thinner and a wider one. */
static void a_long_path_shows_wherever_it_goes(void **state) {
    (void)state;
    uint64_t seed = 1;
    surface drawn;
    surface wanted;
    assert_true(surface_create(&drawn, SIDE, SIDE));
    assert_true(surface_create(&wanted, SIDE, SIDE));
    for (int grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        const pose_list way = random_walk((fp_grid)grid, 20000, &seed);
        for (int size = MARK_ROOM; size < 80; size += 3) {
            const scene view = scene_on(&drawn, (fp_grid)grid, size, way, &seed);
            assert_finds_the_cells(&view);
            draw_path_with_links(&view, &way, 5, INK);
            draw_each_step(&view, &wanted, 2.5);
            assert_covers(&drawn, &wanted);
            draw_each_step(&view, &wanted, 7.5);
            assert_covers(&wanted, &drawn);
        }
        free(way.poses);
        free(way.samples);
    }
    free(drawn.pixels);
    free(wanted.pixels);
}

static void samples_do_not_move_the_dots(void **state) {
    (void)state;
    uint64_t seed = 2;
    surface sampled;
    surface plain;
    assert_true(surface_create(&sampled, SIDE, SIDE));
    assert_true(surface_create(&plain, SIDE, SIDE));
    const pose_list way = random_walk(FP_GRID_HEX_ODD_Q, (size_t)12 * LONG_PATH, &seed);
    for (int eighths = 1; eighths < 20; eighths++) {
        scene view = scene_on(&sampled, FP_GRID_HEX_ODD_Q, eighths / 8.0, way, &seed);
        draw_path_with_links(&view, &way, 2, INK);
        view.target = &plain;
        surface_fill(&plain, plain.clip, 0, OPAQUE);
        draw_path_with_links(&view, &(pose_list){.poses = way.poses, .count = way.count}, 2, INK);
        assert_memory_equal(sampled.pixels, plain.pixels, sizeof(rgb) * SIDE * SIDE);
        rgb near_middle = 0;
        for (int i = 0; i < 7 * 7; i++) {
            near_middle |= surface_row(&sampled, SIDE / 2 - 3 + i / 7)[SIDE / 2 - 3 + i % 7];
        }
        assert_int_equal(near_middle, INK);
    }
    free(way.poses);
    free(way.samples);
    free(sampled.pixels);
    free(plain.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_long_path_shows_wherever_it_goes),
                                       cmocka_unit_test(samples_do_not_move_the_dots)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
