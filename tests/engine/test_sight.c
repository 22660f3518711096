/* Line of sight, fields of view, and goals that must be seen. */
#include "checks.h"

#include <stdlib.h>

/* Makes 'a' opaque though it may be passable, and lays walls, doors and windows along edges. */
static void add_cover(world *place, uint64_t *seed, int most_edges) {
    place->def.opacity.cells['a'] = random_below(seed, 2);
    place->def.opacity.edges['p'] = place->def.opacity.edges[FP_NO_EDGE] = true;
    for (int left = random_below(seed, 2) * random_below(seed, most_edges); left > 0; left--) {
        edit_edges(place, seed, EDIT_FENCES | EDIT_ONE_WAY);
    }
}

static fp_cell any_cell(const fp_map *map, uint64_t *seed) {
    const int32_t x = random_below(seed, fp_map_width(map));
    return (fp_cell){x, random_below(seed, fp_map_height(map))};
}

static void lines_agree_with_plane_geometry_both_ways(void **state) {
    (void)state;
    uint64_t seed = 1;
    int answers[FP_GRID_HEX_EVEN_Q + 1][2] = {{0}};
    for (int round = 0; round < scaled(1500); round++) {
        world place = random_world(&seed, (world_options){12, 12, .terrain = round % 4 == 0});
        add_cover(&place, &seed, 40);
        for (int pair = 0; pair < 60; pair++) {
            const fp_cell a = any_cell(place.map, &seed);
            const fp_cell b = any_cell(place.map, &seed);
            const bool sees = brute_sees(&place, a, b);
            assert_int_equal(fp_line_of_sight(place.map, &place.def.opacity, a, b), sees);
            assert_int_equal(fp_line_of_sight(place.map, &place.def.opacity, b, a), sees);
            answers[fp_map_grid(place.map)][sees]++;
        }
        fp_map_destroy(place.map);
    }
    for (size_t grid = 0; grid < COUNT(answers); grid++) {
        assert_true(answers[grid][0] > scaled(2000) && answers[grid][1] > scaled(2000));
    }
}

/* Returns how many cells are in view. */
static size_t assert_view(const fp_map *map, const fp_opacity *opacity, fp_cell from,
                          int32_t radius) {
    const int32_t width = fp_map_width(map);
    const size_t area = (size_t)width * (size_t)fp_map_height(map);
    fp_cell *cells = malloc(area * sizeof *cells);
    int *listed = calloc(area, sizeof *listed);
    const size_t count = fp_field_of_view(map, opacity, from, radius, cells, area);
    assert_in_range(count, 1, area);
    assert_true(cells[0].x == from.x && cells[0].y == from.y);
    for (size_t i = 0; i < count; i++) {
        assert_true(fp_map_contains(map, cells[i]));
        listed[cells[i].y * width + cells[i].x]++;
    }
    const fp_grid grid = fp_map_grid(map);
    for (int32_t i = 0; i < (int32_t)area; i++) {
        const fp_cell cell = {i % width, i / width};
        assert_int_equal(listed[i],
                         fp_grid_ring(grid, fp_grid_between(grid, from, cell)) <= radius &&
                             fp_line_of_sight(map, opacity, from, cell));
    }
    free(cells);
    free(listed);
    return count;
}

static void a_field_of_view_lists_once_each_cell_with_a_clear_line(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < scaled(3000); round++) {
        const int32_t side = round % 10 == 0 ? 70 : 16;
        world place = random_world(&seed, (world_options){side, side, .terrain = round % 8 == 1});
        add_cover(&place, &seed, 60);
        for (int view = 0; view < 4; view++) {
            const fp_cell from = any_cell(place.map, &seed);
            assert_view(place.map, &place.def.opacity, from,
                        view == 0 ? INT32_MAX : random_below(&seed, side));
        }
        fp_map_destroy(place.map);
    }
}

/* Each pillar cuts a beam in two, far more often than beams can wait. */
static void a_long_view_through_many_pillars(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        fp_map *map = blank_map(grid, 300, 300);
        for (int32_t x = 0; x < 300; x += 2) {
            fp_map_set(map, (fp_cell){x, 200}, FP_WALL);
            fp_map_set(map, any_cell(map, &seed), FP_WALL);
        }
        assert_true(assert_view(map, NULL, (fp_cell){150, 1}, 1000) > 30000);
        fp_map_destroy(map);
    }
}

static void a_line_grazes_one_corner_but_not_two_and_stays_on_the_map(void **state) {
    (void)state;
    static const char *const rows[] = {".#..", "....", ".#..", "...."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    assert_true(fp_line_of_sight(map, NULL, (fp_cell){0, 0}, (fp_cell){1, 1}));
    assert_true(fp_line_of_sight(map, NULL, (fp_cell){0, 0}, (fp_cell){1, 0}));
    assert_false(fp_line_of_sight(map, NULL, (fp_cell){0, 0}, (fp_cell){2, 2}));
    assert_true(fp_line_of_sight(map, &(fp_opacity){0}, (fp_cell){0, 0}, (fp_cell){2, 2}));
    assert_false(fp_line_of_sight(map, NULL, (fp_cell){4, 0}, (fp_cell){4, 0}));
    assert_int_equal(fp_field_of_view(map, NULL, (fp_cell){-1, 0}, 3, NULL, 0), 0);
    assert_int_equal(fp_field_of_view(map, NULL, (fp_cell){3, 3}, -1, NULL, 0), 0);
    fp_cell cells[3] = {[2] = {7, 7}};
    assert_int_equal(fp_field_of_view(map, NULL, (fp_cell){3, 3}, 1, cells, 2), 4);
    assert_int_equal(cells[2].x, 7);
    fp_map_destroy(map);

    /* The line runs between the wall and a hex that is off the map. */
    map = blank_map(FP_GRID_HEX_ODD_R, 2, 3);
    assert_true(fp_line_of_sight(map, NULL, (fp_cell){0, 0}, (fp_cell){0, 2}));
    fp_map_set(map, (fp_cell){0, 1}, FP_WALL);
    assert_false(fp_line_of_sight(map, NULL, (fp_cell){0, 0}, (fp_cell){0, 2}));
    fp_map_destroy(map);
}

/* Without occupants, which the brute force would take for walls and so for cover. */
static live_world sighted_world(uint64_t *seed) {
    const bool jumps = random_below(seed, 4) == 0;
    const int32_t features = jumps ? 0 : random_below(seed, 128);
    world place = random_world(
        seed, (world_options){13, 13, .jumpable = jumps, .terrain = features & 1,
                              .turns = (features & 6) == 2, .links = (features & 24) == 8,
                              .facing = (features & 96) == 32, .goals = true, .blocked = true});
    if (!jumps) {
        choose_edge_rules(&place, seed, false);
        add_cover(&place, seed, 25);
    }
    place.query.algorithm = jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
    place.query.goal_count %= 4;
    place.query.range = random_below(seed, 9);
    place.query.sight = true;
    paint_boxes(place.map, seed, 2, (fp_cell){1, 9}, FP_WALL);
    if (random_below(seed, 5) == 0) {
        /* Deep in a wall, the goal is hidden from all that is in range. */
        const fp_cell goal = place.query.goal;
        for (int32_t i = 0; i < 9; i++) {
            fp_map_set(place.map, (fp_cell){goal.x + i % 3 - 1, goal.y + i / 3 - 1}, FP_WALL);
        }
        place.query.goal_count = 0;
    }
    return live_world_of(&place, "1x1", true, seed);
}

static void every_search_ends_where_it_first_sees_a_goal(void **state) {
    (void)state;
    static const fp_algorithm others[] = {FP_ALGORITHM_DIJKSTRA, FP_ALGORITHM_BIDIRECTIONAL,
                                          FP_ALGORITHM_GREEDY, FP_ALGORITHM_BFS,
                                          FP_ALGORITHM_THETA};
    fp_search *search = new_search();
    uint64_t seed = 4;
    int changed[FP_STATUS_GOAL_BLOCKED + 1] = {0};
    for (int round = 0; round < scaled(4000); round++) {
        live_world live = sighted_world(&seed);
        fp_query query = world_query(&live.place);
        fp_preparation *preparation =
            prepared(live.unit, &(fp_preparation_def){4, query.start.heading});
        query.preparation = round % 2 == 0 ? preparation : NULL;
        solve(search, live.unit, &query);
        const fp_status status = assert_cheapest(search, &live.place);
        const double cost = fp_search_cost(search);

        query.algorithm = others[(size_t)round % COUNT(others)];
        if (fp_search_begin(search, live.unit, &query) != FP_ERROR_THETA_UNIT) {
            assert_int_equal(fp_search_advance(search, FP_ALL_STEPS), status);
            assert_true(status != FP_STATUS_FOUND ||
                        brute_arrives(&live.place, assert_legal_path(&live.place, search)));
        }

        query.algorithm = FP_ALGORITHM_ASTAR;
        query.nearest = live.place.query.nearest = true;
        solve(search, live.unit, &query);
        assert_answer(search, &live.place);

        query.sight = query.nearest = false;
        changed[status] +=
            solve(search, live.unit, &query) != status || fp_search_cost(search) < cost;
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    assert_true(changed[FP_STATUS_FOUND] > scaled(50) && changed[FP_STATUS_NO_PATH] > scaled(30) &&
                changed[FP_STATUS_GOAL_BLOCKED] > scaled(50));
    fp_search_destroy(search);
}

static void a_flow_field_leads_to_a_clear_line(void **state) {
    (void)state;
    fp_flow *flow = new_flow();
    uint64_t seed = 5;
    int paths = 0;
    for (int round = 0; round < scaled(1000); round++) {
        live_world live = sighted_world(&seed);
        live.place.query.nearest = round % 2 == 0;
        const fp_query query = world_query(&live.place);
        assert_int_equal(fp_flow_begin(flow, live.unit, &query), FP_OK);
        world truth = live.place;
        assert_int_equal(fp_flow_advance(flow, FP_ALL_STEPS), flow_status_of(&truth));
        paths += assert_flow_at(flow, truth, query.start);
        live_world_destroy(&live);
    }
    assert_true(paths > scaled(150));
    fp_flow_destroy(flow);
}

/* The wall is nowhere near the poses that have been closed. */
static void an_edit_that_changes_a_line_stops_a_search_that_survives_edits(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 60, 9);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 4}, (fp_cell){30, 4});
    query.range = 20;
    query.sight = query.survives_edits = true;
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    fp_search_advance(search, 2);
    fp_map_set(map, (fp_cell){55, 4}, FP_WALL);
    assert_int_equal(fp_search_advance(search, 2), FP_STATUS_SEARCHING);
    fp_map_set(map, (fp_cell){20, 4}, FP_WALL);
    assert_int_equal(fp_search_advance(search, 2), FP_STATUS_MAP_CHANGED);

    /* Occupants block the way, and not the view. */
    fp_map_set(map, (fp_cell){20, 4}, FP_FLOOR);
    fp_occupant *bystander = new_occupant(map, unit, (fp_cell){20, 4});
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_close(fp_search_cost(search), 10);
    fp_occupant_destroy(bystander);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_agree_with_plane_geometry_both_ways),
        cmocka_unit_test(a_field_of_view_lists_once_each_cell_with_a_clear_line),
        cmocka_unit_test(a_long_view_through_many_pillars),
        cmocka_unit_test(a_line_grazes_one_corner_but_not_two_and_stays_on_the_map),
        cmocka_unit_test(every_search_ends_where_it_first_sees_a_goal),
        cmocka_unit_test(a_flow_field_leads_to_a_clear_line),
        cmocka_unit_test(an_edit_that_changes_a_line_stops_a_search_that_survives_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
