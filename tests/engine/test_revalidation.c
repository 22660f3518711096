/* Sliced searches that go on after edits. */
#include "checks.h"

#include <stdlib.h>

static void vary_query(live_world *live, uint64_t *seed) {
    fp_query *query = &live->place.query;
    query->survives_edits = true;
    query->max_cost = random_below(seed, 6) == 0 ? 2 * random_limit(live, seed) : 0;
    if (query->algorithm != FP_ALGORITHM_JPS) {
        query->algorithm = random_below(seed, 4) == 0 ? FP_ALGORITHM_DIJKSTRA : FP_ALGORITHM_ASTAR;
        query->ties = random_below(seed, 2) ? FP_TIES_NEWEST : (fp_ties)random_below(seed, 4);
        query->nearest = random_below(seed, 4) == 0;
    }
}

static void a_search_that_survives_is_still_the_cheapest(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 1;
    tally checked = {0};
    int jumps = 0;
    int partial = 0;
    for (int round = 0; round < scaled(30000); round++) {
        live_world live = random_scene(&seed);
        vary_query(&live, &seed);
        fp_query query = world_query(&live.place);
        fp_preparation *preparation = NULL;
        const fp_preparation_def def = {4, query.start.heading};
        assert_true(round % 3 > 0 || fp_prepare(live.unit, &def, &preparation) == FP_OK);
        query.preparation = preparation;
        query.prunes = round % 5 < 2;
        const live_world at_first = live; /* the same map, with the occupants as they are now */
        assert_int_equal(fp_search_begin(search, live.unit, &query), FP_OK);
        int pauses = 0;
        const int32_t slice = query.algorithm == FP_ALGORITHM_JPS ? 2 : 12;
        while (pauses <= round % 4 &&
               fp_search_advance(search, (uint64_t)random_below(&seed, slice)) ==
                   FP_STATUS_SEARCHING) {
            edit_scene(&live, &seed);
            edit_scene(&live, &seed);
            move_occupants(&live, &seed);
            pauses++;
        }
        if (fp_search_advance(search, FP_ALL_STEPS) != FP_STATUS_MAP_CHANGED && pauses > 0) {
            const world truth = world_with_occupants(&at_first);
            assert_answer(search, &truth);
            fp_map_destroy(truth.map);
            tally_add(&checked, &live);
            jumps += query.algorithm == FP_ALGORITHM_JPS;
            partial += fp_search_is_partial(search);
        }
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    assert_every_kind(&checked, 30);
    assert_true(jumps > scaled(100) && partial > scaled(100));
    fp_search_destroy(search);
}

/* Landmarks need regions larger than most scenes have. An unprepared search, which the test above
 * checks, stands in for the brute force, so that there can be many. */
static void a_prepared_search_that_survives_agrees_with_a_new_one(void **state) {
    (void)state;
    fp_search *search = new_search();
    fp_search *fresh = new_search();
    uint64_t seed = 3;
    int compared = 0;
    for (int round = 0; round < scaled(500); round++) {
        live_world live = random_live_world(&seed, 28);
        fp_preparation *preparation = NULL;
        const fp_preparation_def def = {4, live.place.query.start.heading};
        assert_int_equal(fp_prepare(live.unit, &def, &preparation), FP_OK);
        for (int sample = 0; sample < 40; sample++) {
            shuffle_world(&live, &seed);
            vary_query(&live, &seed);
            fp_query query = world_query(&live.place);
            query.preparation = preparation;
            assert_int_equal(fp_search_begin(search, live.unit, &query), FP_OK);
            const bool paused =
                fp_search_advance(search, (uint64_t)random_below(&seed, 12)) == FP_STATUS_SEARCHING;
            const fp_cell cell =
                random_pose_near(&live, fp_search_last_step(search).pose, &seed).cell;
            const fp_cell wall = {cell.x + random_below(&seed, 7) - 3, cell.y + sample % 7 - 3};
            const uint8_t kind = fp_map_get(live.place.map, wall);
            fp_map_set(live.place.map, wall, FP_WALL);
            if (paused && fp_search_advance(search, FP_ALL_STEPS) != FP_STATUS_MAP_CHANGED) {
                query.preparation = NULL;
                assert_int_equal(fp_search_status(search), solve(fresh, live.unit, &query));
                assert_close(fp_search_cost(search), fp_search_cost(fresh));
                compared++;
            }
            fp_map_set(live.place.map, wall, kind);
        }
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    assert_true(compared > scaled(1000));
    fp_search_destroy(fresh);
    fp_search_destroy(search);
}

static bool is_within(fp_cell a, fp_cell b, int32_t distance) {
    return abs(a.x - b.x) <= distance && abs(a.y - b.y) <= distance;
}

/* Every test shape lies within four cells of its anchor. */
static bool is_far_from_search(const fp_search *search, const world *place, fp_cell cell) {
    const fp_query query = world_query(place);
    bool near = is_within(cell, query.start.cell, 5);
    for (size_t i = 0; i == 0 || i < query.goal_count; i++) {
        near |= is_within(cell, query.goal_count > 0 ? query.goals[i] : query.goal, 13);
    }
    for (size_t i = 0; i < place->link_count; i++) {
        near |= is_within(cell, place->links[i].from, 5) || is_within(cell, place->links[i].to, 5);
    }
    static fp_pose closed[LONGEST_PATH];
    for (size_t i = fp_search_closed(search, closed, LONGEST_PATH); i-- > 0;) {
        near |= is_within(cell, closed[i].cell, 8);
    }
    return !near;
}

static void a_far_wall_never_stops_it(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 2;
    int walls = 0;
    for (int round = 0; round < scaled(600); round++) {
        live_world live = random_live_world_within(&seed, 80, 40);
        shuffle_world(&live, &seed);
        fp_query query = world_query(&live.place);
        query.algorithm = FP_ALGORITHM_ASTAR;
        query.survives_edits = true;
        assert_int_equal(fp_search_begin(search, live.unit, &query), FP_OK);
        for (int i = 0; i < 8 && fp_search_advance(search, 5) == FP_STATUS_SEARCHING; i++) {
            const fp_cell cell = random_pose(&live, &seed).cell;
            if (is_far_from_search(search, &live.place, cell)) {
                fp_map_set(live.place.map, cell, FP_WALL);
                assert_int_equal(fp_search_status(search), FP_STATUS_SEARCHING);
                walls++;
            }
        }
        live_world_destroy(&live);
    }
    assert_true(walls > scaled(300));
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
        for (int pause = 0; pause < 2; pause++) {
            fp_search_advance(search, 5);
            for (int edit = 0; edit < edits[i]; edit++) {
                const fp_cell far = {20, 30};
                fp_map_set(map, far, fp_map_get(map, far) == FP_WALL ? FP_FLOOR : FP_WALL);
            }
        }
        assert_int_equal(fp_search_advance(search, FP_ALL_STEPS),
                         i == 1 ? FP_STATUS_FOUND : FP_STATUS_MAP_CHANGED);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* What an edit does to a search from [2, 2] after its first step, and to a field that leads there.
 */
static void assert_edit_gives(const fp_unit_def *def, fp_cell cell, uint8_t kind,
                              fp_status of_search, fp_status of_flow) {
    fp_map *map = blank_map(FP_GRID_SQUARE, 20, 20);
    fp_unit *unit = unit_on(map, def);
    fp_search *search = new_search();
    fp_flow *flow = new_flow();
    fp_query query = fp_default_flow_query((fp_cell){2, 2});
    assert_int_equal(fp_flow_begin(flow, unit, &query), FP_OK);
    query.goal = (fp_cell){19, 19};
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    fp_search_advance(search, 1);
    fp_flow_advance(flow, 1);
    fp_map_set(map, cell, kind);
    assert_int_equal(fp_search_status(search), of_search);
    assert_int_equal(fp_flow_status(flow), of_flow);
    fp_flow_destroy(flow);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void a_far_edit_stops_it_by_a_link_a_run_or_a_new_cost(void **state) {
    (void)state;
    const fp_status goes_on = FP_STATUS_SEARCHING;
    const fp_status stops = FP_STATUS_MAP_CHANGED;
    const fp_link links[] = {{.from = {2, 2}, .to = {10, 10}}, {.from = {10, 4}, .to = {2, 2}}};
    fp_unit_def def = fp_default_unit_def();
    def.links = links;
    def.link_count = COUNT(links);
    assert_edit_gives(&def, links[0].to, FP_WALL, stops, goes_on);
    assert_edit_gives(&def, links[1].from, FP_WALL, goes_on, stops);

    def = fp_default_unit_def();
    def.costs['a'] = 1;
    def.costs['b'] = 0.5;
    assert_edit_gives(&def, (fp_cell){6, 2}, 'a', goes_on, goes_on);
    assert_edit_gives(&def, (fp_cell){6, 2}, 'b', stops, stops);
    def.turns = true;
    def.turn_run = 4;
    assert_edit_gives(&def, (fp_cell){6, 2}, FP_WALL, stops, stops);
    assert_edit_gives(&def, (fp_cell){7, 2}, FP_WALL, goes_on, goes_on);
}

/* Among occupants a search has its own bitmap, which must follow the edit in whichever word. */
static void a_search_among_occupants_meets_a_new_wall_in_any_column(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 200, 1);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_occupant *bystander = new_occupant(map, unit, (fp_cell){0, 0});
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){1, 0}, (fp_cell){199, 0});
    query.survives_edits = true;
    for (fp_cell wall = {2, 0}; wall.x < 199; wall.x++) {
        assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
        fp_map_set(map, wall, FP_WALL);
        assert_int_equal(fp_search_advance(search, FP_ALL_STEPS), FP_STATUS_NO_PATH);
        fp_map_set(map, wall, FP_FLOOR);
    }
    fp_search_destroy(search);
    fp_occupant_destroy(bystander);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void spending_takes_what_was_expanded_from_the_budget(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 20, 1);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_flow *flow = new_flow();
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){9, 0});
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    assert_int_equal(fp_flow_begin(flow, unit, &query), FP_OK);
    uint64_t budget = 4;
    assert_int_equal(fp_search_spend(search, &budget), FP_STATUS_SEARCHING);
    assert_int_equal(budget, 0);
    budget = 11;
    assert_int_equal(fp_search_spend(search, &budget), FP_STATUS_FOUND);
    assert_int_equal(budget, 5);
    assert_int_equal(fp_flow_spend(flow, &budget), FP_STATUS_SEARCHING);
    assert_int_equal(fp_flow_expanded(flow), 5);
    budget += 100;
    assert_int_equal(fp_flow_spend(flow, &budget), FP_STATUS_FOUND);
    assert_int_equal(budget, 85);
    fp_flow_destroy(flow);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_that_survives_is_still_the_cheapest),
        cmocka_unit_test(a_prepared_search_that_survives_agrees_with_a_new_one),
        cmocka_unit_test(a_far_wall_never_stops_it),
        cmocka_unit_test(only_a_query_that_asks_survives_and_not_for_ever),
        cmocka_unit_test(a_far_edit_stops_it_by_a_link_a_run_or_a_new_cost),
        cmocka_unit_test(a_search_among_occupants_meets_a_new_wall_in_any_column),
        cmocka_unit_test(spending_takes_what_was_expanded_from_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
