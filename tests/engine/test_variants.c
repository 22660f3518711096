/* Bidirectional A* and Theta*, against the brute force and against plane geometry. */
#include "checks.h"

#include <footpath/algorithm.h>
#include <stdlib.h>

enum { ALL_EDITS = EDIT_FENCES | EDIT_ONE_WAY | EDIT_HEIGHTS };

/* A scene with any kind of unit, and in half of them edges and heights. */
static live_world any_scene(uint64_t *seed, fp_algorithm algorithm) {
    const int32_t size = random_below(seed, 12);
    live_world live = size > 1 ? random_live_world(seed, 10)
                               : random_live_world_within(seed, size ? 130 : 4, size ? 4 : 130);
    if (random_below(seed, 2)) {
        world place = live.place;
        assert_int_equal(fp_map_copy(live.place.map, fp_map_grid(place.map), &place.map), FP_OK);
        live_world_destroy(&live);
        choose_edge_rules(&place, seed, random_below(seed, 2));
        live = live_world_of(&place, "1x1", random_below(seed, 2), seed);
        for (int edits = random_below(seed, 20); edits > 0; edits--) {
            edit_edges(&place, seed, ALL_EDITS);
        }
    }
    shuffle_world(&live, seed);
    fp_query *query = &live.place.query;
    query->ties = random_below(seed, 2) ? FP_TIES_NEWEST : (fp_ties)random_below(seed, 4);
    /* A long map seldom has a whole path. */
    query->nearest = size <= 1 || random_below(seed, 8) == 0;
    query->algorithm = algorithm;
    return live;
}

/* Some worlds give their unit no terrain, so the edits are of walls alone. */
static void change_scene(live_world *live, uint64_t *seed) {
    const fp_cell cell = random_pose(live, seed).cell;
    const int32_t kinds = live->place.def.costs['a'] > 0 ? 5 : 2;
    fp_map_set(live->place.map, cell, (uint8_t) "#.abc"[random_below(seed, kinds)]);
    if (fp_map_has_edges(live->place.map)) {
        edit_edges(&live->place, seed, ALL_EDITS);
    }
}

/* Bidirectional A*. */

typedef struct meetings_seen {
    int improved; /* searches whose first meeting was not on a cheapest path */
    int limited, partial, no_path;
} meetings_seen;

/* At every step, the cheapest path either has been found or costs at least the bound. */
static void step_to_the_end(fp_search *search, const world *truth, meetings_seen *seen) {
    double cheapest = INFINITY;
    const bool exists = brute_solve(truth, &cheapest) == FP_STATUS_FOUND &&
                        (truth->query.max_cost == 0 || cheapest < truth->query.max_cost);
    double first = INFINITY;
    bool backward = true;
    while (fp_search_status(search) == FP_STATUS_SEARCHING) {
        fp_search_advance(search, 1);
        const fp_meeting best = fp_search_meeting(search);
        first = isinf(first) ? best.cost : first;
        backward = !backward;
        if (exists) {
            assert_true(fmin(best.cost, best.bound) <= cheapest * (1 + 2e-6));
            assert_int_equal(fp_search_last_step(search).backward, backward);
            assert_int_equal(best.cost > best.bound,
                             fp_search_status(search) == FP_STATUS_SEARCHING);
        }
    }
    seen->improved += exists && first > cheapest * (1 + 1e-5);
}

/* A one-way link shortens the way from the start to its exit, and not to its entrance. */
static void assert_backward_estimates(const fp_search *backward, const world *truth) {
    double *costs = brute_costs(truth);
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        assert_true(fp_search_pose_estimate(backward, brute_pose(truth, i)) <=
                    costs[i] * (1 + 2e-6));
    }
    free(costs);
}

static void two_way_search_is_cheapest_for_every_kind_of_unit(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 1;
    tally checked = {0};
    meetings_seen seen = {0};
    for (int round = 0; round < scaled(1500); round++) {
        live_world live = any_scene(&seed, FP_ALGORITHM_BIDIRECTIONAL);
        fp_preparation *preparation =
            round % 3 > 0
                ? NULL
                : prepared(live.unit,
                           &(fp_preparation_def){.landmarks = 4,
                                                 .heading = live.place.query.start.heading});
        for (int edit = 0; edit < 3; edit++) {
            fp_query *asked = &live.place.query;
            asked->max_cost = random_below(&seed, 5) == 0 ? 2 * random_limit(&live, &seed) : 0;
            asked->heuristic = random_below(&seed, 4) ? FP_HEURISTIC_EXACT : FP_HEURISTIC_ZERO;
            asked->weight = random_below(&seed, 6) ? 1 : random_below(&seed, 2) / 2.0;
            fp_query query = world_query(&live.place);
            query.preparation = preparation;
            const world truth = world_with_occupants(&live);
            assert_int_equal(fp_search_begin(search, live.unit, &query), FP_OK);
            if (truth.link_count > 0 && fp_search_backward(search) != NULL) {
                assert_backward_estimates(fp_search_backward(search), &truth);
            }
            step_to_the_end(search, &truth, &seen);
            const fp_status status = assert_answer(search, &truth);
            if (status == FP_STATUS_FOUND || fp_search_is_partial(search)) {
                assert_legal_path(&truth, search);
                tally_add(&checked, &live);
            }
            seen.limited += query.max_cost > 0 && status == FP_STATUS_FOUND;
            seen.partial += fp_search_is_partial(search);
            seen.no_path += status == FP_STATUS_NO_PATH;
            fp_map_destroy(truth.map);
            change_scene(&live, &seed);
            shuffle_world(&live, &seed);
        }
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    assert_every_kind(&checked, 10);
    assert_true(seen.improved > scaled(10) && seen.limited > scaled(50));
    assert_true(seen.partial > scaled(100) && seen.no_path > scaled(100));
    fp_search_destroy(search);
}

static void two_way_search_that_survives_edits_is_still_cheapest(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 2;
    int survived = 0;
    for (int round = 0; round < scaled(12000); round++) {
        live_world live = any_scene(&seed, FP_ALGORITHM_BIDIRECTIONAL);
        live.place.query.survives_edits = true;
        const fp_query query = world_query(&live.place);
        assert_int_equal(fp_search_begin(search, live.unit, &query), FP_OK);
        if (fp_search_advance(search, (uint64_t)random_below(&seed, 40)) == FP_STATUS_SEARCHING) {
            change_scene(&live, &seed);
            if (fp_search_advance(search, FP_ALL_STEPS) != FP_STATUS_MAP_CHANGED) {
                const world truth = world_with_occupants(&live);
                survived += assert_answer(search, &truth) == FP_STATUS_FOUND;
                fp_map_destroy(truth.map);
            }
        }
        live_world_destroy(&live);
    }
    assert_true(survived > scaled(50));
    fp_search_destroy(search);
}

static void a_shut_in_goal_is_found_out_at_once(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 100, 100);
    fp_map_set(map, (fp_cell){98, 99}, FP_WALL);
    fp_map_set(map, (fp_cell){99, 98}, FP_WALL);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){99, 99});
    query.algorithm = FP_ALGORITHM_BIDIRECTIONAL;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_NO_PATH);
    assert_int_equal(fp_search_expanded(search), 2);
    const fp_node goal = fp_search_node(fp_search_backward(search), (fp_pose){query.goal, 0});
    assert_true(goal.state == FP_NODE_CLOSED && goal.g == 0);
    assert_close(goal.h, 99 * sqrt(2));

    query.algorithm = FP_ALGORITHM_ASTAR;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_NO_PATH);
    assert_null(fp_search_backward(search));
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void rounds_and_danger_are_searched_forward_alone(void **state) {
    (void)state;
    static const char *const rows[] = {".......", ".#####.", "......."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_search *search = new_search();
    for (int with_points = 0; with_points < 2; with_points++) {
        fp_unit_def def = fp_default_unit_def();
        def.points = with_points ? 2.5 : 0;
        fp_unit *unit = unit_on(map, &def);
        fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){6, 0});
        query.extra = &(fp_extra){{3, 0}, 5};
        query.extra_count = !with_points;
        query.algorithm = FP_ALGORITHM_BIDIRECTIONAL;
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        assert_close(fp_search_cost(search), with_points ? 7 : 10);
        assert_int_equal(fp_search_algorithm(search), FP_ALGORITHM_ASTAR);
        assert_null(fp_search_backward(search));
        query.algorithm = FP_ALGORITHM_THETA;
        assert_int_equal(fp_search_begin(search, unit, &query), FP_ERROR_ROUNDS_ALGORITHM);
        fp_unit_destroy(unit);
    }
    fp_search_destroy(search);
    fp_map_destroy(map);
}

/* The rule of --ties straight. */
static void straight_ties_keep_both_halves_near_the_line(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 3;
    for (int round = 0; round < scaled(1000); round++) {
        const fp_grid grid = (fp_grid)(round % 5);
        fp_map *map = blank_map(grid, 40, 40);
        fp_unit_def def = fp_default_unit_def();
        def.rules.moves = round % 2 ? 4 : 8;
        fp_unit *unit = unit_on(map, &def);
        fp_query query =
            fp_default_query((fp_cell){5 + random_below(&seed, 10), 2},
                             (fp_cell){2 + random_below(&seed, 36), 4 + random_below(&seed, 34)});
        query.algorithm = FP_ALGORITHM_BIDIRECTIONAL;
        query.ties = FP_TIES_STRAIGHT;
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        fp_pose path[100];
        const point way = between(grid, query.start.cell, query.goal);
        for (size_t i = fp_search_path(search, path, COUNT(path)); i-- > 0;) {
            const point at = between(grid, query.start.cell, path[i].cell);
            assert_true(fabs(at.x * way.y - at.y * way.x) <= length_of(way) * (1 + 1e-9));
        }
        fp_unit_destroy(unit);
        fp_map_destroy(map);
    }
    fp_search_destroy(search);
}

/* Theta*. */

/* Whether every step of a part of a path is the same, which on hexes is a slide however narrow. */
static bool is_row(fp_grid grid, const fp_move *moves, size_t first, size_t last) {
    const double length = length_of(between(grid, moves[first].to.cell, moves[last].to.cell));
    return grid != FP_GRID_SQUARE && fabs(length - (double)(last - first)) < 1e-9;
}

/* The waypoints lie along the path in order, each slide is clear, and their length is as given.
 * Returns how many slides lie along no direction of the grid. */
static int assert_slides(const world *truth, fp_search *search) {
    static fp_move moves[LONGEST_PATH];
    const fp_grid grid = fp_map_grid(truth->map);
    const size_t count = fp_search_moves(search, moves, LONGEST_PATH);
    fp_waypoints found;
    assert_int_equal(fp_search_smooth(search, &found), FP_OK);
    assert_true(same_pose(found.poses[0], truth->query.start));
    size_t at = 0;
    double length = 0;
    int slanted = 0;
    for (size_t i = 1; i < found.count; i++) {
        size_t next = at + 1;
        double stepped = 0;
        for (; next < count; next++) {
            stepped += length_of(between(grid, moves[next - 1].to.cell, moves[next].to.cell));
            if (same_pose(moves[next].to, found.poses[i])) {
                break;
            }
            assert_int_equal(moves[next].kind, FP_MOVE_STEP);
        }
        assert_true(next < count);
        const double slid = length_of(between(grid, moves[at].to.cell, moves[next].to.cell));
        if (next > at + 1 && !is_row(grid, moves, at, next)) {
            assert_int_equal(moves[next].kind, FP_MOVE_STEP);
            assert_false(isinf(sampled_slide_cost(truth, moves[at].to, moves[next].to)));
        }
        length += moves[next].kind == FP_MOVE_LINK ? 0 : slid;
        slanted += stepped > slid + 1e-9;
        at = next;
    }
    assert_int_equal(at, count - 1);
    assert_close(found.length, length);
    return slanted;
}

static void theta_finds_clear_slides_whenever_there_is_a_path(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 4;
    int slanted[2] = {0, 0}; /* on squares, and on hexes */
    int refused = 0;
    for (int round = 0; round < scaled(2500); round++) {
        live_world live = any_scene(&seed, FP_ALGORITHM_THETA);
        const fp_unit_def *def = &live.place.def;
        const bool applies = !def->facing.enabled && !(def->turns && def->turn_run > 0);
        for (int edit = 0; edit < 3; edit++) {
            const fp_query query = world_query(&live.place);
            assert_int_equal(fp_search_begin(search, live.unit, &query),
                             applies ? FP_OK : FP_ERROR_THETA_UNIT);
            if (!applies) {
                refused++;
                break;
            }
            const world truth = world_with_occupants(&live);
            double cheapest = 0;
            const fp_status status = brute_solve(&truth, &cheapest);
            assert_int_equal(fp_search_advance(search, FP_ALL_STEPS), status);
            if (status == FP_STATUS_FOUND || fp_search_is_partial(search)) {
                const fp_pose end = assert_legal_path(&truth, search);
                assert_true(status != FP_STATUS_FOUND || brute_arrives(&truth, end));
                slanted[fp_map_grid(truth.map) != FP_GRID_SQUARE] += assert_slides(&truth, search);
            }
            fp_map_destroy(truth.map);
            change_scene(&live, &seed);
            shuffle_world(&live, &seed);
        }
        live_world_destroy(&live);
    }
    assert_true(slanted[0] > scaled(50) && slanted[1] > scaled(50) && refused > scaled(100));
    fp_search_destroy(search);
}

/* Terrain and tolls are weighed: g is what the lines to the pose cost by plane geometry. */
static void theta_prices_each_line_as_a_slide(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 5;
    int checked = 0;
    for (int round = 0; round < scaled(1500); round++) {
        world place = random_world(&seed, (world_options){12, 12, .terrain = true});
        for (int kind = 0; kind < 3; kind++) {
            place.def.costs['a' + kind] = 0.5 + kind;
        }
        choose_edge_rules(&place, &seed, true);
        for (int edits = random_below(&seed, 10); edits > 0; edits--) {
            edit_edges(&place, &seed, ALL_EDITS);
        }
        fp_unit *unit = world_unit(&place);
        fp_query query = world_query(&place);
        query.algorithm = FP_ALGORITHM_THETA;
        solve(search, unit, &query);
        fp_pose closed[12 * 12];
        const size_t count = fp_search_closed(search, closed, COUNT(closed));
        for (size_t i = 0; i < count; i++) {
            const fp_node node = fp_search_node(search, closed[i]);
            if (length_of(between(fp_map_grid(place.map), node.parent.cell, closed[i].cell)) >
                1.5) {
                const double paid =
                    (node.g - fp_search_node(search, node.parent).g) / place.def.rules.straight;
                assert_true(fabs(paid / sampled_slide_cost(&place, node.parent, closed[i]) - 1) <
                            0.02);
                checked++;
            }
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(checked > scaled(400));
    fp_search_destroy(search);
}

static double length_by(fp_search *search, const fp_unit *unit, fp_query query,
                        fp_algorithm algorithm) {
    fp_waypoints found;
    query.algorithm = algorithm;
    solve(search, unit, &query);
    assert_int_equal(fp_search_smooth(search, &found), FP_OK);
    return found.length;
}

static void theta_is_shorter_than_a_smoothed_path_on_average(void **state) {
    (void)state;
    static const char *const shapes[] = {"1x1", "triangle", "disc1"};
    fp_search *search = new_search();
    uint64_t seed = 6;
    for (size_t kind = 0; kind < 2 * COUNT(shapes); kind++) {
        double theta = 0;
        double smoothed = 0;
        for (int round = 0; round < 40; round++) {
            fp_map *map = blank_map(kind % 2 ? FP_GRID_HEX_EVEN_Q : FP_GRID_SQUARE, 48, 48);
            paint_boxes(map, &seed, 16, (fp_cell){6, 6}, FP_WALL);
            fp_unit *unit = shaped_unit(map, shapes[kind / 2]);
            const fp_query query = fp_default_query((fp_cell){2, 2 + random_below(&seed, 44)},
                                                    (fp_cell){45, 2 + random_below(&seed, 44)});
            theta += length_by(search, unit, query, FP_ALGORITHM_THETA);
            smoothed += length_by(search, unit, query, FP_ALGORITHM_ASTAR);
            fp_unit_destroy(unit);
            fp_map_destroy(map);
        }
        assert_true(theta > 1000 && theta < 0.997 * smoothed);
    }
    fp_search_destroy(search);
}

static void theta_crosses_open_ground_in_one_slide_and_ends_at_an_edit(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 40, 40);
    fp_unit *unit = shaped_unit(map, "2x2");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){24, 7});
    query.arrive = FP_ARRIVE_ANCHOR;
    query.survives_edits = true;
    assert_close(length_by(search, unit, query, FP_ALGORITHM_THETA), 25);
    assert_close(fp_search_cost(search), 17 + 7 * sqrt(2));
    assert_int_equal(fp_search_path(search, NULL, 0), 25);

    query.algorithm = FP_ALGORITHM_THETA;
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    fp_search_advance(search, 3);
    fp_map_set(map, (fp_cell){39, 39}, FP_WALL);
    assert_int_equal(fp_search_advance(search, 1), FP_STATUS_MAP_CHANGED);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_way_search_is_cheapest_for_every_kind_of_unit),
        cmocka_unit_test(two_way_search_that_survives_edits_is_still_cheapest),
        cmocka_unit_test(a_shut_in_goal_is_found_out_at_once),
        cmocka_unit_test(rounds_and_danger_are_searched_forward_alone),
        cmocka_unit_test(straight_ties_keep_both_halves_near_the_line),
        cmocka_unit_test(theta_finds_clear_slides_whenever_there_is_a_path),
        cmocka_unit_test(theta_prices_each_line_as_a_slide),
        cmocka_unit_test(theta_is_shorter_than_a_smoothed_path_on_average),
        cmocka_unit_test(theta_crosses_open_ground_in_one_slide_and_ends_at_an_edit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
