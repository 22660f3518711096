/* Edges and heights through undo, the selection, the clipboard, resizing and the generators. */
#include "desk.h"

#include "edits/generators.h"
#include "edits/map.h"
#include "edits/routes.h"
#include "tools/copy_paste.h"
#include "update/update.h"

#include <level/edit.h>

#include <stdlib.h>
#include <string.h>

enum { GRIDS = 5, WIDTH = 21, HEIGHT = 20 };

static const fp_map *map_of(const desk *at) {
    return at->ed->doc.level->map;
}

static fp_map *copy_of(const desk *at) {
    fp_map *copy = NULL;
    assert_int_equal(fp_map_copy(map_of(at), fp_map_grid(map_of(at)), &copy), FP_OK);
    return copy;
}

static void assert_map_is(const desk *at, const fp_map *wanted) {
    assert_memory_equal(fp_map_cells(map_of(at)), fp_map_cells(wanted), map_area(wanted));
    assert_same_edges(map_of(at), wanted);
}

/* Walls, rivers, one-way edges and heights in and round a box, as one undo step. */
static void scatter(desk *at, cell_box box, uint64_t *seed) {
    static const uint8_t kinds[] = {FP_NO_EDGE, FP_NO_EDGE, FP_WALL, 'r'};
    document *doc = &at->ed->doc;
    fp_level *level = document_edit_settings(doc);
    if (fp_level_edge_terrain(level, 'r') == NULL) {
        fp_level_add_edge_terrain(level, 'r', "river")->cost = 2;
    }
    for (int32_t y = box.top; y <= box.bottom; y++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            const cell_side edge = {{x, y},
                                    random_below(seed, fp_grid_headings(fp_map_grid(level->map)))};
            const uint8_t out = kinds[random_below(seed, 4)];
            document_set_edge(doc, edge, out,
                              random_below(seed, 2) ? out : kinds[random_below(seed, 4)]);
            document_fill_plane(doc, PLANE_HEIGHTS, edge.cell, 1,
                                (uint8_t)(random_below(seed, 3) * random_below(seed, 128)));
        }
    }
    document_commit(doc);
}

static void select_box(desk *at, cell_box box) {
    press(at, 'm', 0);
    drag(at, box.left, box.top, box.right, box.bottom);
}

static void every_step_is_undone_exactly_and_copies_follow(void **state) {
    (void)state;
    static const char keys[] = "qzhhm";
    enum { STEPS = 24 };
    desk *at = desk_open(NULL);
    for (uint64_t round = 0; round < 2 * (uint64_t)GRIDS; round++) {
        uint64_t seed = round + 1;
        new_level(at, (fp_grid)(round % GRIDS), WIDTH, HEIGHT);
        fp_level *copy = NULL;
        uint64_t revision = 0;
        fp_map *maps[STEPS + 1] = {copy_of(at)};
        for (size_t done = 0; done < STEPS; done = at->ed->doc.history.applied) {
            const fp_cell from = {1 + random_below(&seed, 15), 1 + random_below(&seed, 15)};
            const int key = (unsigned char)keys[random_below(&seed, sizeof keys - 1)];
            at->ed->edge_brush.one_way = random_below(&seed, 2) == 0;
            at->ed->height_mode = (height_mode)random_below(&seed, 3);
            press(at, key, key == 'h' ? WITH_SHIFT : 0);
            drag(at, from.x, from.y, from.x + random_below(&seed, 5),
                 from.y + random_below(&seed, 5));
            if (selection_exists(&at->ed->selection)) {
                press(at, 'r', WITH_CTRL);
                editor_settle(at->ed);
            }
            if (at->ed->doc.history.applied > done) {
                maps[done + 1] = copy_of(at);
            }
            assert_true(document_update_copy(&at->ed->doc, &copy, &revision));
            assert_map_is(at, copy->map);
        }
        assert_true(fp_map_has_edges(map_of(at)) && fp_map_has_heights(map_of(at)));
        for (size_t step = STEPS; step-- > 0;) {
            press(at, 'z', WITH_CTRL);
            assert_map_is(at, maps[step]);
        }
        for (size_t step = 0; step <= STEPS; step++) {
            assert_map_is(at, maps[step]);
            press(at, 'y', WITH_CTRL);
            fp_map_destroy(maps[step]);
        }
        fp_level_destroy(copy);
    }
    desk_close(at);
}

static void full_turns_and_two_flips_restore_edges(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    for (uint64_t round = 0; round < 3 * (uint64_t)GRIDS; round++) {
        uint64_t seed = round + 1;
        const fp_grid grid = (fp_grid)(round % GRIDS);
        const cell_box box = {7, 7, 10 + random_below(&seed, 4), 10 + random_below(&seed, 4)};
        new_level(at, grid, WIDTH, HEIGHT);
        scatter(at, map_box(map_of(at)), &seed);
        fp_map *first = copy_of(at);
        select_box(at, box);
        const int keys[] = {'h', 'v', 'r'};
        for (size_t i = 0; i < COUNT(keys); i++) {
            for (int32_t left = keys[i] == 'r' ? fp_grid_headings(grid) : 2; left > 0; left--) {
                press(at, keys[i], keys[i] == 'r' ? WITH_CTRL : 0);
                assert_int_equal(same_maps(map_of(at), first), left == 1);
            }
            assert_map_is(at, first);
        }
        fp_map_destroy(first);
    }
    desk_close(at);
}

/* Two marked cells keep the one-way edge between them, wherever they go. */
static void an_edge_stays_between_its_cells(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    for (int32_t round = 0; round < GRIDS * 6 * 3; round++) {
        const fp_grid grid = (fp_grid)(round % GRIDS);
        const cell_side edge = {{9, 9}, round / GRIDS % fp_grid_headings(grid)};
        const int key = (unsigned char)"hvr"[round / (GRIDS * 6)];
        new_level(at, grid, WIDTH, HEIGHT);
        document *doc = &at->ed->doc;
        document_fill_plane(doc, PLANE_HEIGHTS, edge.cell, 1, 7);
        document_paint(doc, other_side(grid, edge).cell, 1, FP_WALL);
        document_set_edge(doc, edge, FP_WALL, FP_NO_EDGE);
        select_box(at, (cell_box){8, 8, 12, 11});
        press(at, key, key == 'r' ? WITH_CTRL : 0);
        const uint8_t *heights = fp_map_heights(map_of(at));
        const int32_t index =
            (int32_t)((const uint8_t *)memchr(heights, 7, map_area(map_of(at))) - heights);
        const fp_cell high = {index % WIDTH, index / WIDTH};
        assert_int_equal(fp_map_edge_count(map_of(at), FP_WALL), 1);
        for (int32_t side = 0; side < fp_grid_headings(grid); side++) {
            assert_int_equal(fp_map_edge(map_of(at), high, side),
                             fp_map_get(map_of(at), fp_grid_neighbour(grid, high, side)));
        }
    }
    desk_close(at);
}

static void paste_at(desk *at, fp_cell cell) {
    point_at(at, INPUT_MOVE, BUTTON_LEFT, cell.x, cell.y);
    press(at, 'v', WITH_CTRL);
    editor_settle(at->ed);
}

static void a_cut_comes_back_whole_in_this_window_or_another(void **state) {
    (void)state;
    const cell_box box = {4, 6, 10, 12};
    for (uint64_t round = 0; round < GRIDS; round++) {
        uint64_t seed = round + 1;
        desk *at = desk_open(NULL);
        new_level(at, (fp_grid)round, WIDTH, HEIGHT);
        scatter(at, box, &seed);
        fp_map *first = copy_of(at);
        select_box(at, box);
        press(at, 'x', WITH_CTRL);
        assert_false(fp_map_has_edges(map_of(at)) || fp_map_has_heights(map_of(at)));
        for (int from_text = 0; from_text < 2; from_text++) {
            paste_at(at, middle_of(box));
            assert_map_is(at, first);
            press(at, 'z', WITH_CTRL);
            /* As if another window had made the copy. */
            at->ed->selection.copied_text[0] = '\0';
        }
        fp_map_destroy(first);
        desk_close(at);
    }
}

static void a_paste_brings_its_edge_terrain_or_says_what_it_drops(void **state) {
    (void)state;
    uint64_t seed = 1;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 9, 9);
    scatter(at, map_box(map_of(at)), &seed);
    const size_t rivers = fp_map_edge_count(map_of(at), 'r');
    press(at, 'c', WITH_CTRL);
    new_level(at, FP_GRID_SQUARE, 9, 9);
    fp_level_add_edge_terrain(at->ed->doc.level, 'r', "railing")->cost = FP_SHUT;
    paste_at(at, (fp_cell){4, 4});
    const fp_terrain *added = &at->ed->doc.level->edge_terrains[1];
    assert_string_equal(added->name, "river");
    assert_int_equal(fp_map_edge_count(map_of(at), added->kind), rivers);

    new_level(at, FP_GRID_HEX_ODD_R, 9, 9);
    paste_at(at, (fp_cell){4, 4});
    assert_contains(at->ed->notice.text.text, "without its edges");
    assert_true(fp_map_has_heights(map_of(at)) && !fp_map_has_edges(map_of(at)));

    const char *const bad[] = {"..\n\theights\n1 256\n",
                               "..\n\theights\n1 1 1\n",
                               "..\n\theights\n1\n1\n",
                               "..\n\theights\nx\n",
                               "..\n\tedges of a square grid, leaving by side 0\n?\n",
                               "..\n\tother\n"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        const patch piece = patch_from_text(at->ed->doc.level, FP_GRID_SQUARE, bad[i]);
        assert_false(patch_exists(&piece));
    }
    desk_close(at);
}

static void resizing_keeps_edges_and_another_grid_says_that_it_drops_them(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 8, 8);
    press(at, 'z', 0);
    drag(at, 2, 2, 4, 3);
    press(at, 'h', WITH_SHIFT);
    click(at, 3, 3);
    change_size(at->ed, 11, 12, (fp_cell){2, 2});
    assert_int_equal(count_edges(map_of(at)), 10);
    assert_int_equal(fp_map_edge(map_of(at), (fp_cell){5, 6}, 2), FP_WALL);
    assert_int_equal(fp_map_height_at(map_of(at), (fp_cell){6, 7}), 1);
    fp_map *before = copy_of(at);
    change_grid(at->ed, FP_GRID_HEX_EVEN_Q);
    assert_contains(at->ed->notice.text.text, "Dropped 10 edges");
    assert_int_equal(fp_map_height_at(map_of(at), (fp_cell){6, 7}), 1);
    press(at, 'z', WITH_CTRL);
    assert_map_is(at, before);
    fp_map_destroy(before);
    desk_close(at);
}

static void a_fill_stays_in_its_room(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    for (int grid = 0; grid < GRIDS; grid++) {
        new_level(at, (fp_grid)grid, 12, 12);
        press(at, 'z', 0);
        drag(at, 3, 2, 7, 5);
        press(at, 'f', 0);
        click(at, 4, 4);
        assert_int_equal(wall_count(at), 5 * 4);
        press(at, 'z', WITH_CTRL);
        click(at, 9, 4);
        assert_int_equal(wall_count(at), 12 * 12 - 5 * 4);
    }
    desk_close(at);
}

static void the_eraser_removes_only_the_edges_that_it_crosses(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    new_level(at, FP_GRID_SQUARE, 12, 12);
    press(at, 'z', 0);
    drag(at, 3, 2, 7, 5);
    press(at, 'e', 0);
    drag(at, 1, 2, 5, 2);
    assert_int_equal(count_edges(map_of(at)), 17);
    assert_int_equal(fp_map_edge(map_of(at), (fp_cell){3, 2}, 2), FP_NO_EDGE);
    desk_close(at);
}

/* A tree has one opening fewer than it has cells, and a fill of it reaches them all. */
static void a_thin_maze_is_perfect_and_hills_keep_it(void **state) {
    (void)state;
    desk *at = desk_open(NULL);
    for (int grid = 0; grid < GRIDS; grid++) {
        new_level(at, (fp_grid)grid, WIDTH, HEIGHT);
        run_command(at, "Thin-walled maze");
        editor_confirm_dialog(at->ed);
        const int32_t inner = 2 * WIDTH * HEIGHT - WIDTH - HEIGHT +
                              (grid == FP_GRID_SQUARE ? 0 : (WIDTH - 1) * (HEIGHT - 1));
        assert_int_equal(inner - (int32_t)count_edges(map_of(at)), WIDTH * HEIGHT - 1);
        run_command(at, "Hills");
        editor_confirm_dialog(at->ed);
        assert_true(fp_map_has_heights(map_of(at)));
        assert_int_equal(inner - (int32_t)count_edges(map_of(at)), WIDTH * HEIGHT - 1);
        press(at, 'f', 0);
        click(at, 10, 10);
        assert_int_equal(wall_count(at), WIDTH * HEIGHT);
        run_command(at, "Caves");
        assert_false(fp_map_has_edges(map_of(at)) || fp_map_has_heights(map_of(at)));
        editor_close_dialog(at->ed);
    }
    desk_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_is_undone_exactly_and_copies_follow),
        cmocka_unit_test(full_turns_and_two_flips_restore_edges),
        cmocka_unit_test(an_edge_stays_between_its_cells),
        cmocka_unit_test(a_cut_comes_back_whole_in_this_window_or_another),
        cmocka_unit_test(a_paste_brings_its_edge_terrain_or_says_what_it_drops),
        cmocka_unit_test(resizing_keeps_edges_and_another_grid_says_that_it_drops_them),
        cmocka_unit_test(the_eraser_removes_only_the_edges_that_it_crosses),
        cmocka_unit_test(a_fill_stays_in_its_room),
        cmocka_unit_test(a_thin_maze_is_perfect_and_hills_keep_it),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
