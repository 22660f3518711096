/* Floods and searches with a cost limit, among occupants and edits. */
#include "scenes.h"

#include <stdlib.h>

static size_t check_flood(const fp_search *search, const world *truth) {
    double *costs = brute_costs(truth);
    static fp_pose closed[LONGEST_PATH];
    const size_t count = fp_search_closed(search, closed, LONGEST_PATH);
    assert_int_equal(fp_search_expanded(search), count);
    for (size_t i = 0; i < count; i++) {
        double *cost = &costs[brute_index(truth, closed[i])];
        assert_close(fp_search_node(search, closed[i]).g, *cost);
        assert_true(*cost <= truth->query.max_cost * (1 + 2e-6));
        *cost = INFINITY;
    }
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        assert_true(costs[i] > truth->query.max_cost * (1 + 1e-9));
    }
    free(costs);
    return count;
}

/* The limits are whole numbers of steps, so many poses cost just that. */
static void a_limited_flood_closes_just_the_poses_within_it(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 4;
    tally checked = {0};
    for (int round = 0; round < 3000; round++) {
        live_world live = random_scene(&seed);
        live.place.query.max_cost = (1 + random_below(&seed, 8)) * live.place.def.rules.straight;
        fp_query query = world_query(&live.place);
        query.flood = query.survives_edits = true;
        assert_int_equal(fp_search_begin(search, live.unit, &query), FP_OK);
        if (fp_search_advance(search, 3) == FP_STATUS_SEARCHING) {
            edit_scene(&live, &seed);
        }
        const fp_status status = fp_search_advance(search, FP_ALL_STEPS);
        const world truth = world_with_occupants(&live);
        if (status != FP_STATUS_MAP_CHANGED) {
            assert_int_equal(status, brute_fits(&truth, query.start) ? FP_STATUS_NO_PATH
                                                                     : FP_STATUS_START_BLOCKED);
        }
        if (status == FP_STATUS_NO_PATH && check_flood(search, &truth) > 3) {
            tally_add(&checked, &live);
        }
        fp_map_destroy(truth.map);
        live_world_destroy(&live);
    }
    assert_every_kind(&checked, 15);
    fp_search_destroy(search);
}

static void a_limited_search_finds_the_cheapest_path_or_none(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 5;
    tally checked = {0};
    for (int round = 0; round < 5000; round++) {
        live_world live = random_scene(&seed);
        edit_scene(&live, &seed);
        live.place.query.max_cost = random_limit(&live, &seed) * (round % 4 == 0 ? 8 : 1);
        live.place.query.nearest = live.place.query.algorithm != FP_ALGORITHM_JPS && round % 5 == 0;
        const fp_query query = world_query(&live.place);
        solve(search, live.unit, &query);
        const world truth = world_with_occupants(&live);
        if (assert_answer(search, &truth) == FP_STATUS_FOUND) {
            tally_add(&checked, &live);
        }
        fp_map_destroy(truth.map);
        live_world_destroy(&live);
    }
    assert_every_kind(&checked, 10);
    fp_search_destroy(search);
}

static void a_long_unit_meets_an_occupant_beyond_its_anchors_range(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 40, 1);
    fp_unit *unit = shaped_unit(map, "9x1");
    fp_occupant *ahead = new_occupant(map, unit, (fp_cell){21, 0});
    fp_search *search = new_search();
    const fp_query query = {.start.cell = {10, 0}, .flood = true, .max_cost = 3};
    assert_int_equal(solve(search, unit, &query), FP_STATUS_NO_PATH);
    assert_int_equal(fp_search_closed(search, NULL, 0), 3 + 1 + 2);
    fp_search_destroy(search);
    fp_occupant_destroy(ahead);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void bad_limits_are_refused(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 9, 3);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_occupant *bystander = new_occupant(map, unit, (fp_cell){4, 1});
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 1}, (fp_cell){8, 1});
    const double limits[] = {-1, NAN};
    for (size_t i = 0; i < COUNT(limits); i++) {
        query.max_cost = limits[i];
        assert_int_equal(fp_search_begin(search, unit, &query), FP_ERROR_OPTION);
    }
    query.max_cost = INFINITY;
    query.avoid.within = INT32_MAX;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_close(fp_search_cost(search), 6 + 2 * sqrt(2));
    query.avoid.within = -1;
    assert_int_equal(fp_search_begin(search, unit, &query), FP_ERROR_OPTION);
    fp_search_destroy(search);
    fp_occupant_destroy(bystander);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limited_flood_closes_just_the_poses_within_it),
        cmocka_unit_test(a_limited_search_finds_the_cheapest_path_or_none),
        cmocka_unit_test(a_long_unit_meets_an_occupant_beyond_its_anchors_range),
        cmocka_unit_test(bad_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
