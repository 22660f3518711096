/* Paths and ranges in one call, against the brute force. */
#include "worlds.h"

#include <stdlib.h>

static world any_world(uint64_t *seed, int round) {
    return random_world(seed, (world_options){.terrain = round & 1,
                                              .turns = round & 2,
                                              .links = round & 4,
                                              .facing = (round & 10) == 10,
                                              .goals = round & 16,
                                              .blocked = round & 32});
}

static void a_path_is_the_cheapest_whatever_search_the_query_names(void **state) {
    (void)state;
    uint64_t seed = 1;
    fp_search *kept = NULL;
    assert_int_equal(fp_search_create(&kept), FP_OK);
    fp_path path = {0};
    int found = 0;
    for (int round = 0; round < scaled(400); round++) {
        const world place = any_world(&seed, round);
        const fp_unit_def def = world_def(&place);
        fp_unit *unit = NULL;
        assert_int_equal(fp_unit_create(place.map, &def, &unit), FP_OK);
        fp_query query = world_query(&place);
        query.algorithm = FP_ALGORITHM_GREEDY;
        query.heuristic = FP_HEURISTIC_MANHATTAN;
        query.weight = 5;
        query.flood = true;
        query.nearest = false;
        assert_int_equal(fp_find_path(round % 3 ? kept : NULL, unit, &query, &path), FP_OK);

        double cost = 0;
        assert_int_equal(path.status, brute_solve(&place, &cost));
        assert_int_equal(path.length > 0, path.status == FP_STATUS_FOUND);
        if (path.length > 0) {
            assert_close(path.cost, cost);
            assert_close(brute_path_cost(&place, path.poses, path.length), cost);
            assert_true(brute_arrives(&place, path.poses[path.length - 1]));
            found++;
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_in_range(found, scaled(50), scaled(390));
    fp_path_free(&path);
    fp_search_destroy(kept);
}

static void check_range(const world *place, const double *costs, double limit,
                        const fp_range *range) {
    size_t within = 0;
    for (size_t i = 0; i < brute_pose_count(place); i++) {
        within += isfinite(costs[i]) && costs[i] <= limit * (1 + 1e-6);
    }
    assert_int_equal(range->count, brute_fits(place, place->query.start) ? within : 0);
    for (size_t i = 0; i < range->count; i++) {
        assert_close(range->costs[i], costs[brute_index(place, range->poses[i])]);
    }
}

static void a_range_has_each_pose_within_the_limit(void **state) {
    (void)state;
    uint64_t seed = 2;
    fp_range range = {0};
    size_t poses = 0;
    for (int round = 0; round < scaled(200); round++) {
        const world place = any_world(&seed, round);
        const fp_unit_def def = world_def(&place);
        fp_unit *unit = NULL;
        assert_int_equal(fp_unit_create(place.map, &def, &unit), FP_OK);
        const fp_query query = world_query(&place);
        double *costs = brute_costs(&place);
        const double limits[] = {0, 3 * def.rules.straight, INFINITY};
        for (size_t i = 0; i < COUNT(limits); i++) {
            assert_int_equal(fp_find_range(NULL, unit, &query, limits[i], &range), FP_OK);
            check_range(&place, costs, limits[i], &range);
            poses += range.count;
        }
        free(costs);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(poses > scaled(2000));
    fp_range_free(&range);
}

typedef struct heap {
    int allocations, held;
    int failing; /* the allocation that fails, from 1; or 0 */
} heap;

static void *allocate(void *context, size_t size) {
    heap *from = context;
    if (++from->allocations == from->failing) {
        return NULL;
    }
    from->held++;
    return malloc(size);
}

static void deallocate(void *context, void *block) {
    ((heap *)context)->held--;
    free(block);
}

/* A 2x2 tank on an open map of 20 x 10. */
typedef struct yard {
    heap memory;
    fp_map *map;
    fp_unit *tank;
    fp_query query;
    fp_path path;
    fp_range range;
} yard;

static void open_yard(yard *place) {
    *place = (yard){.query = {.start.cell = {0, 0}, .goal = {19, 0}}};
    const fp_allocator allocator = {allocate, deallocate, &place->memory};
    assert_int_equal(fp_map_create_with(&allocator, FP_GRID_SQUARE, 20, 10, &place->map), FP_OK);
    assert_int_equal(fp_unit_create_shaped(place->map, "2x2", &place->tank), FP_OK);
}

static void close_yard(yard *place) {
    fp_unit_destroy(place->tank);
    fp_map_destroy(place->map);
    fp_path_free(&place->path);
    fp_range_free(&place->range);
    assert_int_equal(place->memory.held, 0);
}

static void a_kept_search_allocates_nothing_and_leads_to_the_range(void **state) {
    (void)state;
    yard place;
    open_yard(&place);
    fp_search *search = NULL;
    const fp_allocator allocator = {allocate, deallocate, &place.memory};
    assert_int_equal(fp_search_create_with(&allocator, &search), FP_OK);
    for (int pass = 0; pass < 2; pass++) {
        place.memory.allocations = 0;
        assert_int_equal(fp_find_path(search, place.tank, &place.query, &place.path), FP_OK);
        assert_int_equal(fp_find_range(search, place.tank, &place.query, 2, &place.range), FP_OK);
        assert_int_equal(place.memory.allocations > 0, pass == 0);
    }
    assert_int_equal(place.path.length, 19);
    assert_int_equal(place.range.count, 6);
    assert_int_equal(fp_search_path_to(search, (fp_pose){{2, 0}, 0}, NULL, 0), 3);
    fp_search_destroy(search);
    close_yard(&place);
}

static void a_range_goes_round_the_occupants_that_the_query_avoids(void **state) {
    (void)state;
    yard place;
    open_yard(&place);
    fp_occupant *self = NULL;
    fp_occupant *other = NULL;
    assert_int_equal(fp_occupant_create(place.map, place.tank, place.query.start, &self), FP_OK);
    assert_int_equal(fp_occupant_create(place.map, place.tank, (fp_pose){{2, 0}, 0}, &other),
                     FP_OK);
    place.query.avoid.self = self;
    assert_int_equal(fp_find_range(NULL, place.tank, &place.query, 2, &place.range), FP_OK);
    assert_int_equal(place.range.count, 3);
    fp_occupant_destroy(other);
    fp_occupant_destroy(self);
    close_yard(&place);
}

static void an_error_empties_the_result(void **state) {
    (void)state;
    yard place;
    open_yard(&place);
    fp_unit *none = NULL;
    assert_int_equal(fp_unit_create_shaped(place.map, "2y2", &none), FP_ERROR_SHAPE);
    const double bad_limits[] = {-1, NAN};
    for (size_t i = 0; i < COUNT(bad_limits); i++) {
        assert_int_equal(fp_find_range(NULL, place.tank, &place.query, 2, &place.range), FP_OK);
        assert_int_equal(fp_find_range(NULL, place.tank, &place.query, bad_limits[i], &place.range),
                         FP_ERROR_OPTION);
        assert_int_equal(place.range.count, 0);
    }
    assert_int_equal(fp_find_path(NULL, place.tank, &place.query, &place.path), FP_OK);
    place.query.goal.x = 20;
    assert_int_equal(fp_find_path(NULL, place.tank, &place.query, &place.path), FP_ERROR_OFF_MAP);
    assert_int_equal(place.path.status, FP_STATUS_IDLE);
    assert_int_equal(place.path.length, 0);
    close_yard(&place);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    bool failed = true;
    for (int failing = 1; failed; failing++) {
        yard place;
        open_yard(&place);
        place.memory.failing = place.memory.allocations + failing;
        const fp_error of_path = fp_find_path(NULL, place.tank, &place.query, &place.path);
        const fp_error of_range = fp_find_range(NULL, place.tank, &place.query, 2, &place.range);
        failed = place.memory.allocations >= place.memory.failing;
        assert_int_equal(of_path | of_range, failed ? FP_ERROR_MEMORY : FP_OK);
        assert_int_equal(place.path.length, of_path == FP_OK ? 19 : 0);
        assert_int_equal(place.range.count, of_range == FP_OK ? 6 : 0);
        close_yard(&place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_the_cheapest_whatever_search_the_query_names),
        cmocka_unit_test(a_range_has_each_pose_within_the_limit),
        cmocka_unit_test(a_kept_search_allocates_nothing_and_leads_to_the_range),
        cmocka_unit_test(a_range_goes_round_the_occupants_that_the_query_avoids),
        cmocka_unit_test(an_error_empties_the_result),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
