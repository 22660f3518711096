/* The recipes of docs/tactics.md do what the page says. */
#include "recipes.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 16 };

/* A horseman at the left end of a corridor. */
typedef struct corridor {
    fp_map *map;
    fp_unit *unit;
    fp_occupant *bodies[3];
    size_t body_count;
    fp_range range;
} corridor;

/* In the second row, which is the corridor's, `cells` has the terrain. The others are walls. */
static fp_map *corridor_map(const char *cells) {
    fp_map *map = NULL;
    assert_int_equal(fp_map_create(FP_GRID_SQUARE, WIDTH, 3, &map), FP_OK);
    for (int32_t x = 0; x < WIDTH; x++) {
        fp_map_set(map, (fp_cell){x, 0}, FP_WALL);
        fp_map_set(map, (fp_cell){x, 1}, (uint8_t)cells[x]);
        fp_map_set(map, (fp_cell){x, 2}, FP_WALL);
    }
    return map;
}

static void add_body(corridor *at, fp_cell cell, int32_t team) {
    fp_occupant **body = &at->bodies[at->body_count++];
    assert_int_equal(fp_occupant_create(at->map, at->unit, (fp_pose){cell, 0}, body), FP_OK);
    assert_int_equal(fp_occupant_set_team(*body, team), FP_OK);
}

static corridor open_corridor(const char *cells) {
    corridor at = {.map = corridor_map(cells)};
    assert_int_equal(create_horseman(at.map, &at.unit), FP_OK);
    add_body(&at, (fp_cell){0, 1}, 3);
    return at;
}

static void close_corridor(corridor *at) {
    while (at->body_count > 0) {
        fp_occupant_destroy(at->bodies[--at->body_count]);
    }
    fp_range_free(&at->range);
    fp_unit_destroy(at->unit);
    fp_map_destroy(at->map);
}

static void assert_range(corridor *at, double spent, const char *expected) {
    uint8_t marks[3][WIDTH] = {{0}};
    char row[WIDTH + 1] = "";
    assert_int_equal(mark_range(NULL, at->unit, at->bodies[0], spent, &at->range, marks), FP_OK);
    for (size_t x = 0; x < WIDTH; x++) {
        row[x] = (char)('0' + marks[1][x]);
    }
    assert_string_equal(row, expected);
}

static void in_wesnoth_a_move_needs_its_whole_cost(void **state) {
    (void)state;
    corridor at = open_corridor(".......^........");
    assert_range(&at, 0, "1111111000000000");
    fp_query query = query_for(at.bodies[0]);
    query.goal = (fp_cell){8, 1};
    fp_path path = {0};
    assert_int_equal(fp_find_path(NULL, at.unit, &query, &path), FP_OK);
    assert_close(path.cost, 8 + 3 + 1);
    assert_true(path.stop_count == 1 && path.stops[0] == 6);
    fp_path_free(&path);
    close_corridor(&at);
}

static void a_range_passes_allies_and_ends_beside_enemies(void **state) {
    (void)state;
    corridor at = open_corridor("................");
    assert_range(&at, 0, "1111111110000000");
    assert_range(&at, 5, "1111000000000000");
    add_body(&at, (fp_cell){2, 1}, 3);
    assert_range(&at, 0, "1121111110000000");
    add_body(&at, (fp_cell){6, 0}, 0);
    assert_range(&at, 0, "1121110000000000");
    close_corridor(&at);
}

static void a_bow_needs_range_and_sight(void **state) {
    (void)state;
    static const fp_cell enemies[] = {{11, 1}, {12, 1}};
    static const char *const rows[] = {"................", "..........#....."};
    for (size_t walled = 0; walled < COUNT(rows); walled++) {
        corridor at = open_corridor(rows[walled]);
        assert_range(&at, 0, "1111111110000000");
        fp_targets targets = {0};
        assert_int_equal(bow_targets(at.unit, &at.range, enemies, 2, &targets), FP_OK);
        assert_int_equal(targets.count, !walled);
        assert_true(walled ||
                    (targets.cells[0].x == 11 && at.range.poses[targets.from[0]].cell.x == 8));
        fp_targets_free(&targets);
        close_corridor(&at);
    }
}

static void in_civilization_only_a_move_within_a_zone_ends_the_round(void **state) {
    (void)state;
    uint32_t zones[3][WIDTH] = {[1] = {0, 1, 2, 2}};
    fp_map *map = corridor_map("................");
    fp_unit_def def = fp_default_unit_def();
    def.points = 5;
    def.overspend = true;
    fp_unit *unit = NULL;
    assert_int_equal(fp_unit_create(map, &def, &unit), FP_OK);
    const fp_query query = {
        .start.cell = {0, 1}, .goal = {4, 1}, .move_rule = zone_rule, .move_rule_context = zones};
    fp_path path = {0};
    assert_int_equal(fp_find_path(NULL, unit, &query, &path), FP_OK);
    assert_close(path.cost, 5 + 1);
    assert_true(path.stop_count == 1 && path.stops[0] == 3);
    fp_path_free(&path);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void on_flat_ground_alternate_diagonals_are_exact(void **state) {
    (void)state;
    fp_map *map = NULL;
    assert_int_equal(fp_map_create(FP_GRID_SQUARE, WIDTH, WIDTH, &map), FP_OK);
    for (int speed = 5; speed <= 60; speed += 5) {
        fp_unit *unit = NULL;
        fp_range range = {0};
        bool reached[WIDTH][WIDTH] = {{false}};
        assert_int_equal(create_adventurer(map, speed, &unit), FP_OK);
        assert_int_equal(fp_find_round_range(NULL, unit, &(fp_query){.range = 0}, 1, &range),
                         FP_OK);
        for (size_t i = 0; i < range.count; i++) {
            reached[range.poses[i].cell.y][range.poses[i].cell.x] = true;
        }
        for (int i = 0; i < WIDTH * WIDTH; i++) {
            const div_t cell = div(i, WIDTH);
            int feet = 5 * abs(cell.quot - cell.rem);
            for (int diagonal = 0; diagonal < cell.quot && diagonal < cell.rem; diagonal++) {
                feet += diagonal % 2 == 0 ? 5 : 10;
            }
            assert_int_equal(reached[cell.quot][cell.rem], feet <= speed);
        }
        fp_range_free(&range);
        fp_unit_destroy(unit);
    }
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_wesnoth_a_move_needs_its_whole_cost),
        cmocka_unit_test(a_range_passes_allies_and_ends_beside_enemies),
        cmocka_unit_test(a_bow_needs_range_and_sight),
        cmocka_unit_test(in_civilization_only_a_move_within_a_zone_ends_the_round),
        cmocka_unit_test(on_flat_ground_alternate_diagonals_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
