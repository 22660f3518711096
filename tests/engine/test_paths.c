/* Reading a path: its poses and moves, straight ties, and waypoints. */
#include "checks.h"

static world_options mixed_options(int round) {
    return (world_options){.width = 9,
                           .height = 9,
                           .terrain = round % 2 == 0,
                           .turns = round % 3 == 0,
                           .links = round % 5 > 0,
                           .facing = round % 7 > 2};
}

static void a_found_path_keeps_its_cost_after_an_edit(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 5, 1);
    fp_unit_def def = fp_default_unit_def();
    def.costs[','] = 9;
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){4, 0});
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    fp_map_set(map, (fp_cell){2, 0}, ',');
    assert_int_equal(fp_search_status(search), FP_STATUS_FOUND);
    assert_close(fp_search_cost(search), 4);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void a_short_buffer_gets_the_start_of_the_path(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 9, 1);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){8, 0});
    for (int jumps = 0; jumps < 2; jumps++) {
        query.algorithm = jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        fp_pose poses[4] = {[3] = {{-1, -1}, -1}};
        assert_int_equal(fp_search_path(search, poses, 3), 9);
        assert_int_equal(poses[2].cell.x, 2);
        assert_int_equal(poses[3].cell.x, -1);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* The path's moves are legal and add up to its cost. Returns how many are links. */
static int check_path(const world *place, fp_search *search) {
    enum { LONGEST = 1024 };
    fp_move moves[LONGEST];
    const size_t length = fp_search_moves(search, moves, LONGEST);
    assert_in_range(length, 1, LONGEST);
    assert_true(same_pose(moves[0].to, place->query.start));
    assert_int_equal(moves[0].kind, FP_MOVE_NONE);
    assert_true(brute_arrives(place, moves[length - 1].to));
    double cost = 0;
    int links = 0;
    for (size_t i = 1; i < length; i++) {
        assert_true(brute_move_cost(place, moves[i - 1].to, moves[i].to) >= 0);
        cost += moves[i].cost;
        if (moves[i].kind == FP_MOVE_LINK) {
            assert_close(moves[i].cost, place->links[moves[i].link].cost);
            links++;
        }
    }
    assert_close(fp_search_cost(search), cost);
    return links;
}

static void paths_take_links_and_say_so(void **state) {
    (void)state;
    uint64_t seed = 2;
    fp_search *search = new_search();
    int links = 0;
    for (int i = 0; i < scaled(4000); i++) {
        world place = random_world(&seed, mixed_options(i));
        fp_unit *unit = world_unit(&place);
        double cost = 0;
        const fp_status status = brute_solve(&place, &cost);
        for (fp_algorithm algorithm = 0; algorithm <= FP_ALGORITHM_BFS; algorithm++) {
            place.query.algorithm = algorithm;
            place.query.ties = algorithm == FP_ALGORITHM_ASTAR ? FP_TIES_NEWEST : i % 3;
            assert_int_equal(solve(search, unit, &place.query), status);
            links += status == FP_STATUS_FOUND ? check_path(&place, search) : 0;
            if (status == FP_STATUS_FOUND && algorithm <= FP_ALGORITHM_DIJKSTRA) {
                assert_close(fp_search_cost(search), cost);
            }
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(links > scaled(500));
    fp_search_destroy(search);
}

static bool has_a_link(const world *place) {
    bool any = false;
    for (size_t i = 0; i < place->link_count; i++) {
        const fp_link *link = &place->links[i];
        any |= link->units == NULL;
        for (size_t at = 0; link->units != NULL && at < link->unit_count; at++) {
            any |= link->units[at] == place->def.id;
        }
    }
    return any;
}

static void jumps_are_read_out_as_steps(void **state) {
    (void)state;
    uint64_t seed = 3;
    fp_search *search = new_search();
    for (int i = 0; i < scaled(300); i++) {
        world place = random_world(&seed, (world_options){.jumpable = true, .links = i % 10 == 0});
        place.query.algorithm = FP_ALGORITHM_JPS;
        fp_unit *unit = world_unit(&place);
        if (has_a_link(&place)) {
            assert_int_equal(fp_search_begin(search, unit, &place.query), FP_ERROR_JPS_LINKS);
        } else if (solve(search, unit, &place.query) == FP_STATUS_FOUND) {
            check_path(&place, search);
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
}

static void straight_ties_keep_to_the_line(void **state) {
    (void)state;
    uint64_t seed = 1;
    fp_search *search = new_search();
    for (int i = 0; i < scaled(1500); i++) {
        const fp_grid grid = (fp_grid)(i % 2 * (1 + random_below(&seed, 4)));
        fp_map *map = blank_map(grid, 30, 30);
        fp_unit_def def = fp_default_unit_def();
        def.rules.moves = random_below(&seed, 3) ? 8 : 4;
        def.rules.diagonal = (double[]){1, sqrt(2), 2}[random_below(&seed, 3)];
        fp_unit *unit = unit_on(map, &def);
        fp_query query =
            fp_default_query((fp_cell){random_below(&seed, 30), random_below(&seed, 30)},
                             (fp_cell){random_below(&seed, 30), random_below(&seed, 30)});
        query.ties = FP_TIES_STRAIGHT;
        query.algorithm = i % 3 == 0 ? FP_ALGORITHM_DIJKSTRA : FP_ALGORITHM_ASTAR;
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        fp_pose path[64];
        const point line = between(grid, query.start.cell, query.goal);
        for (size_t left = fp_search_path(search, path, COUNT(path)); left-- > 0;) {
            const point at = between(grid, query.start.cell, path[left].cell);
            assert_true(fabs(at.x * line.y - at.y * line.x) <= 0.99 * length_of(line));
        }
        fp_unit_destroy(unit);
        fp_map_destroy(map);
    }
    fp_search_destroy(search);
}

enum { SIDE = 14 };

static void slides_fit_cost_no_more_and_leave_none_spare(void **state) {
    (void)state;
    uint64_t seed = 2;
    fp_search *search = new_search();
    int slides = 0;
    for (int i = 0; i < scaled(4000); i++) {
        world place = random_world(&seed, (world_options){.width = SIDE,
                                                          .height = SIDE,
                                                          .terrain = i % 3 == 0,
                                                          .turns = i % 4 == 0,
                                                          .links = i % 5 == 0,
                                                          .blocked = i % 7 == 0});
        for (int kind = 0; i % 3 == 0 && kind < 3; kind++) {
            place.def.costs['a' + kind] = 0.5 + kind;
        }
        place.def.turn_run = i % 8 == 0 ? 1 + i / 8 % 3 : 0;
        place.def.facing = (fp_facing){.enabled = i % 17 == 0, .veer = 1};
        fp_unit *unit = world_unit(&place);
        fp_query query = world_query(&place);
        query.nearest = true;
        if (solve(search, unit, &query) != FP_STATUS_START_BLOCKED) {
            slides += assert_waypoints(&place, search);
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(slides > scaled(500));
    fp_search_destroy(search);
}

/* Two diagonal steps end in line with their start, but do not lie along that line. */
static void a_way_round_a_wall_is_not_a_slide_through_it(void **state) {
    (void)state;
    static const char *const rows[] = {"...", ".#."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_unit_def def = fp_default_unit_def();
    def.rules.corners = FP_CORNERS_ALWAYS;
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    const fp_query query = fp_default_query((fp_cell){0, 1}, (fp_cell){2, 1});
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    fp_waypoints found;
    assert_int_equal(fp_search_smooth(search, &found), FP_OK);
    assert_int_equal(found.count, 3);
    assert_close(found.length, 2 * sqrt(2));
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_found_path_keeps_its_cost_after_an_edit),
        cmocka_unit_test(a_short_buffer_gets_the_start_of_the_path),
        cmocka_unit_test(paths_take_links_and_say_so),
        cmocka_unit_test(jumps_are_read_out_as_steps),
        cmocka_unit_test(straight_ties_keep_to_the_line),
        cmocka_unit_test(slides_fit_cost_no_more_and_leave_none_spare),
        cmocka_unit_test(a_way_round_a_wall_is_not_a_slide_through_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
