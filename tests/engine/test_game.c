/* What a running game uses: searches that outlive edits, flow fields, path checks and limits. */
#include "live_world.h"

#include <stdlib.h>

/* Edits the map, and the brute force's copy unless an occupant has made the cell a wall there. */
static void edit_both(const live_world *live, const world *truth, const fp_map *walls,
                      uint64_t *seed) {
    const fp_cell cell = random_edit(live, seed, random_below(seed, 3) == 0);
    if (fp_map_get(walls, cell) != FP_WALL) {
        fp_map_set(truth->map, cell, fp_map_get(live->place.map, cell));
    }
}

/* A blank map with the occupants' walls alone. */
static fp_map *occupants_walls(const live_world *live) {
    const fp_map *map = live->place.map;
    live_world blank = *live;
    blank.place.map = blank_map(fp_map_grid(map), fp_map_width(map), fp_map_height(map));
    fp_map *walls = world_with_occupants(&blank).map;
    fp_map_destroy(blank.place.map);
    return walls;
}

static void a_search_that_survives_is_still_the_cheapest(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 1;
    int survived[2] = {0};
    int stopped = 0;
    for (int round = 0; round < 12000; round++) {
        live_world live = random_live_world(&seed, 16);
        shuffle_world(&live, &seed);
        fp_query query = world_query(&live.place);
        fp_preparation *preparation = NULL;
        const fp_preparation_def def = {4, query.start.heading};
        assert_true(round % 3 > 0 || fp_prepare(live.unit, &def, &preparation) == FP_OK);
        query.preparation = preparation;
        query.survives_edits = true;
        world truth = world_with_occupants(&live);
        fp_map *walls = occupants_walls(&live);
        assert_int_equal(fp_search_begin(search, live.unit, &query), FP_OK);
        int edits = 0;
        const int32_t slice = query.algorithm == FP_ALGORITHM_JPS ? 2 : 12;
        while (edits < 3 && fp_search_advance(search, (uint64_t)random_below(&seed, slice)) ==
                                FP_STATUS_SEARCHING) {
            edit_both(&live, &truth, walls, &seed);
            edit_both(&live, &truth, walls, &seed);
            move_occupants(&live, &seed);
            edits++;
        }
        if (fp_search_advance(search, FP_ALL_STEPS) == FP_STATUS_MAP_CHANGED) {
            stopped++;
        } else if (edits > 0) {
            assert_cheapest(search, &truth);
            survived[query.algorithm == FP_ALGORITHM_JPS]++;
        }
        fp_map_destroy(walls);
        fp_map_destroy(truth.map);
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    assert_true(survived[0] > 300 && survived[1] > 100 && stopped > 300);
    fp_search_destroy(search);
}

static void only_a_query_that_asks_survives_and_not_for_ever(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 40, 40);
    fp_unit *unit = shaped_unit(map, "2x2");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){2, 2}, (fp_cell){30, 2});
    const int edits[] = {1, FP_REMEMBERED_EDITS, FP_REMEMBERED_EDITS + 1};
    for (size_t i = 0; i < COUNT(edits); i++) {
        query.survives_edits = i > 0;
        assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
        fp_search_advance(search, 5);
        for (int edit = 0; edit < edits[i]; edit++) {
            const fp_cell far = {20, 30};
            fp_map_set(map, far, fp_map_get(map, far) == FP_WALL ? FP_FLOOR : FP_WALL);
        }
        assert_int_equal(fp_search_advance(search, FP_ALL_STEPS),
                         i == 1 ? FP_STATUS_FOUND : FP_STATUS_MAP_CHANGED);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* Returns whether the pose has a path. */
static bool check_flow_at(const fp_flow *flow, world truth, fp_pose pose) {
    truth.query.start = pose;
    double cost = 0;
    const bool found = brute_solve(&truth, &cost) == FP_STATUS_FOUND &&
                       (truth.query.max_cost == 0 || cost <= truth.query.max_cost);
    const fp_flow_node node = fp_flow_at(flow, pose);
    static fp_pose path[LONGEST_PATH];
    const size_t length = fp_flow_path(flow, pose, path, LONGEST_PATH);
    assert_int_equal(node.reached, found);
    assert_int_equal(length > 0, found);
    if (found) {
        assert_close(node.cost, cost);
        assert_close(brute_path_cost(&truth, path, length), cost);
        assert_true(brute_arrives(&truth, path[length - 1]));
        assert_true(same_pose(node.next.to, path[length > 1 ? 1 + abs(node.next.run) : 0]));
        assert_close(node.next.cost + fp_flow_at(flow, node.next.to).cost, cost);
    }
    return found;
}

static void a_flow_field_gives_every_pose_its_cheapest_path(void **state) {
    (void)state;
    fp_flow *flow = NULL;
    assert_int_equal(fp_flow_create(NULL, &flow), FP_OK);
    uint64_t seed = 2;
    int paths = 0;
    int survived = 0;
    for (int round = 0; round < 1500; round++) {
        live_world live = random_live_world(&seed, 14);
        shuffle_world(&live, &seed);
        live.place.query.max_cost = round % 5 == 0 ? 6.12345 * live.place.def.rules.straight : 0;
        fp_query query = world_query(&live.place);
        query.survives_edits = true;
        world truth = world_with_occupants(&live);
        fp_map *walls = occupants_walls(&live);
        assert_int_equal(fp_flow_begin(flow, live.unit, &query), FP_OK);
        fp_flow_advance(flow, (uint64_t)random_below(&seed, 20));
        for (int edits = round % 3; edits > 0; edits--) {
            edit_both(&live, &truth, walls, &seed);
        }
        while (fp_flow_advance(flow, 7) == FP_STATUS_SEARCHING) {
            move_occupants(&live, &seed);
        }
        assert_true(fp_flow_is_current(flow) || round % 3 > 0);
        for (int sample = 0; sample < 4 && fp_flow_is_current(flow); sample++) {
            fp_pose pose = random_pose(&live, &seed);
            pose.heading = truth.def.turns ? pose.heading : query.start.heading;
            const bool found = check_flow_at(flow, truth, pose);
            assert_true(!found || fp_flow_status(flow) == FP_STATUS_FOUND);
            paths += found;
            survived += found && round % 3 > 0;
        }
        fp_map_destroy(walls);
        fp_map_destroy(truth.map);
        live_world_destroy(&live);
    }
    assert_true(paths > 600 && survived > 200);
    fp_flow_destroy(flow);
}

static void a_path_check_names_the_first_bad_pose(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 3;
    int bad_moves = 0;
    for (int round = 0; round < 12000; round++) {
        live_world live = random_live_world(&seed, 14);
        live.place.query.blocked_count = 0;
        shuffle_world(&live, &seed);
        const fp_query query = world_query(&live.place);
        solve(search, live.unit, &query);
        static fp_pose path[LONGEST_PATH];
        const size_t length = fp_search_path(search, path, LONGEST_PATH);
        assert_int_equal(fp_path_check(live.unit, path, length, &query.avoid), length);
        move_occupants(&live, &seed);
        random_edit(&live, &seed, true);
        if (length > 2 && round % 4 == 0) {
            path[2] = random_pose(&live, &seed);
        }
        world truth = world_with_occupants(&live);
        size_t good = length > 0 && brute_fits(&truth, path[0]);
        while (good > 0 && good < length &&
               (same_pose(path[good - 1], path[good]) ||
                brute_move_cost(&truth, path[good - 1], path[good]) >= 0)) {
            good++;
        }
        assert_int_equal(fp_path_check(live.unit, path, length, &query.avoid), good);
        bad_moves += good < length && brute_fits(&truth, path[good]);
        fp_map_destroy(truth.map);
        live_world_destroy(&live);
    }
    assert_true(bad_moves > 100);
    fp_search_destroy(search);
}

static void a_limited_flood_closes_just_the_poses_within_it(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 4;
    size_t total = 0;
    for (int round = 0; round < 500; round++) {
        live_world live = random_live_world(&seed, 16);
        shuffle_world(&live, &seed);
        fp_query query = world_query(&live.place);
        query.flood = true;
        query.max_cost = (1 + random_below(&seed, 8)) * live.place.def.rules.straight;
        world truth = world_with_occupants(&live);
        if (solve(search, live.unit, &query) == FP_STATUS_NO_PATH) {
            double *costs = brute_costs(&truth);
            static fp_pose closed[LONGEST_PATH];
            const size_t count = fp_search_closed(search, closed, LONGEST_PATH);
            assert_int_equal(fp_search_expanded(search), count);
            for (size_t i = 0; i < count; i++) {
                double *cost = &costs[brute_index(&truth, closed[i])];
                assert_close(fp_search_node(search, closed[i]).g, *cost);
                assert_true(*cost <= query.max_cost * (1 + 2e-6));
                *cost = INFINITY;
            }
            for (size_t i = 0; i < brute_pose_count(&truth); i++) {
                assert_true(costs[i] > query.max_cost * (1 + 1e-9));
            }
            total += count;
            free(costs);
        }
        fp_map_destroy(truth.map);
        live_world_destroy(&live);
    }
    assert_true(total > 5000);
    fp_search_destroy(search);
}

static void occupants_refuse_bad_poses_and_leave_no_trace(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 9, 3);
    fp_map *other = blank_map(FP_GRID_SQUARE, 9, 3);
    fp_unit *unit = shaped_unit(map, "3x3");
    fp_occupant *occupant = NULL;
    const fp_pose middle = {{4, 1}, 0};
    assert_int_equal(fp_occupant_create(other, unit, middle, &occupant), FP_ERROR_OPTION);
    assert_int_equal(fp_occupant_create(map, unit, middle, &occupant), FP_OK);
    assert_int_equal(fp_occupant_move(occupant, (fp_pose){{9, 0}, 0}), FP_ERROR_OFF_MAP);
    assert_int_equal(fp_occupant_reserve(occupant, (fp_pose){{0, 0}, 4}), FP_ERROR_HEADING);
    assert_non_null(fp_map_occupant_at(map, (fp_cell){5, 2}, NULL));
    assert_null(fp_map_occupant_at(map, (fp_cell){5, 2}, occupant));
    assert_null(fp_map_occupant_at(map, (fp_cell){5, 3}, NULL));

    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){1, 1}, (fp_cell){8, 1});
    assert_int_equal(solve(search, unit, &query), FP_STATUS_NO_PATH);
    fp_explanation why;
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.status, FP_STATUS_FOUND);
    fp_explanation_free(&why);
    fp_occupant_destroy(occupant);
    assert_null(fp_map_occupant_at(map, (fp_cell){5, 2}, NULL));
    query.algorithm = FP_ALGORITHM_JPS;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    fp_pose closed[2];
    assert_int_equal(fp_search_closed(search, closed, 2), 2);
    assert_int_equal(closed[0].cell.x + closed[1].cell.x, 1 + 7);
    query.max_cost = -1;
    assert_int_equal(fp_search_begin(search, unit, &query), FP_ERROR_OPTION);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    fp_map_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_that_survives_is_still_the_cheapest),
        cmocka_unit_test(only_a_query_that_asks_survives_and_not_for_ever),
        cmocka_unit_test(a_flow_field_gives_every_pose_its_cheapest_path),
        cmocka_unit_test(a_path_check_names_the_first_bad_pose),
        cmocka_unit_test(a_limited_flood_closes_just_the_poses_within_it),
        cmocka_unit_test(occupants_refuse_bad_poses_and_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
