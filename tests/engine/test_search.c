/* Every algorithm against the brute force, on random levels: plain, then with facing, goals, links,
 * blocked cells and limits on cost. */
#include "checks.h"

#include <stdlib.h>

/* Returns what the path costs by the brute force's rules. */
static double check_path(const world *place, const fp_search *search) {
    static fp_pose path[LONGEST_PATH];
    assert_true(brute_arrives(place, assert_legal_path(place, search)));
    const double cost = brute_path_cost(place, path, fp_search_path(search, path, LONGEST_PATH));
    assert_close(fp_search_cost(search), cost);
    return cost;
}

typedef void vary_fn(world *place, uint64_t *seed);

/* `slack` is how many times the best cost a path may be. */
static void check_worlds(uint64_t seed, int count, world_options options, vary_fn *vary,
                         double slack) {
    fp_search *search = new_search();
    int found = 0;
    for (int i = 0; i < scaled(count); i++) {
        world place = random_world(&seed, options);
        place.query.ties = random_below(&seed, 2) ? FP_TIES_NEWEST : random_below(&seed, 3);
        place.query.prunes = i % 2 == 1;
        vary(&place, &seed);
        fp_unit *unit = unit_on(place.map, &place.def);
        double best = 0;
        const fp_status expected = brute_solve(&place, &best);
        assert_int_equal(solve(search, unit, &place.query), expected);
        if (expected == FP_STATUS_FOUND) {
            found++;
            const double cost = check_path(&place, search);
            if (cost > best * slack * (1 + 1e-6) || cost < best * (1 - 1e-9)) {
                fail_msg("level %d: cost %.9g, best %.9g", i, cost, best);
            }
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(found > scaled(count) / 8);
    fp_search_destroy(search);
}

static void astar_or_dijkstra(world *place, uint64_t *seed) {
    place->query.algorithm = random_below(seed, 4) ? FP_ALGORITHM_ASTAR : FP_ALGORITHM_DIJKSTRA;
}

static void astar_and_dijkstra_are_cheapest_on_floor(void **state) {
    (void)state;
    check_worlds(1, 2500, (world_options){0}, astar_or_dijkstra, 1);
    check_worlds(2, 150, (world_options){.width = 150, .height = 12}, astar_or_dijkstra, 1);
}

static void pruning_leaves_out_steps_only_when_asked(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 9, 9);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){2, 4}, (fp_cell){8, 4});
    for (int prunes = 1; prunes >= 0; prunes--) {
        query.prunes = prunes;
        assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
        fp_search_advance(search, 2);
        assert_int_equal(fp_search_last_step(search).successor_count, prunes ? 1 : 8);
        assert_int_equal(fp_search_open(search, NULL, 0), prunes ? 8 : 10);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void they_are_cheapest_over_terrain(void **state) {
    (void)state;
    check_worlds(3, 2000, (world_options){.terrain = true}, astar_or_dijkstra, 1);
    check_worlds(4, 100, (world_options){.width = 150, .height = 12, .terrain = true},
                 astar_or_dijkstra, 1);
}

static void they_are_cheapest_for_units_that_turn(void **state) {
    (void)state;
    check_worlds(5, 500, (world_options){.turns = true}, astar_or_dijkstra, 1);
    check_worlds(6, 400, (world_options){.turns = true, .terrain = true}, astar_or_dijkstra, 1);
}

static void jump(world *place, uint64_t *seed) {
    place->query.algorithm = FP_ALGORITHM_JPS;
    place->query.heuristic = random_below(seed, 4) ? FP_HEURISTIC_EXACT : FP_HEURISTIC_CHEBYSHEV;
}

static void jump_point_search_is_cheapest(void **state) {
    (void)state;
    check_worlds(7, 3000, (world_options){.jumpable = true}, jump, 1);
    check_worlds(8, 150, (world_options){.width = 150, .height = 20, .jumpable = true}, jump, 1);
    check_worlds(9, 150, (world_options){.width = 20, .height = 150, .jumpable = true}, jump, 1);
}

static void underestimate(world *place, uint64_t *seed) {
    place->def.rules.diagonal = place->def.rules.straight * sqrt(2);
    const bool square = fp_map_grid(place->map) == FP_GRID_SQUARE;
    static const fp_heuristic choices[] = {FP_HEURISTIC_EUCLIDEAN, FP_HEURISTIC_CHEBYSHEV,
                                           FP_HEURISTIC_ZERO, FP_HEURISTIC_OCTILE};
    place->query.heuristic = choices[random_below(seed, square ? 4 : 3)];
    place->query.weight = random_below(seed, 2) ? 1 : 0.6;
}

static void heuristics_that_underestimate_stay_cheapest(void **state) {
    (void)state;
    check_worlds(10, 1200, (world_options){.terrain = true}, underestimate, 1);
    check_worlds(11, 1200, (world_options){0}, underestimate, 1);
}

static void double_weight(world *place, uint64_t *seed) {
    place->query.weight = 1 + random_below(seed, 11) / 10.0;
}

static void weighted_astar_stays_within_its_weight(void **state) {
    (void)state;
    check_worlds(12, 1200, (world_options){.terrain = true}, double_weight, 2);
}

static void anything(world *place, uint64_t *seed) {
    place->query.algorithm = random_below(seed, FP_ALGORITHM_JPS);
    place->query.heuristic = random_below(seed, FP_HEURISTIC_ZERO + 1);
    place->query.weight = random_below(seed, 2) ? 1 : FP_MAX_WEIGHT;
}

static void every_setting_gives_a_legal_path(void **state) {
    (void)state;
    check_worlds(13, 1200, (world_options){.terrain = true}, anything, 1e12);
    check_worlds(14, 250, (world_options){.turns = true}, anything, 1e12);
}

static void equal_moves(world *place, uint64_t *seed) {
    place->query.algorithm = FP_ALGORITHM_BFS;
    place->def.rules.diagonal = place->def.turn_cost = place->def.rules.straight;
    place->def.turns = random_below(seed, 4) == 0;
}

static void breadth_first_makes_fewest_moves(void **state) {
    (void)state;
    check_worlds(15, 800, (world_options){0}, equal_moves, 1);
}

static void flood_gives_every_cost(void **state) {
    (void)state;
    uint64_t seed = 16;
    fp_search *search = new_search();
    for (int i = 0; i < scaled(300); i++) {
        world place = random_world(&seed, (world_options){.terrain = true, .turns = i % 3 == 0});
        place.query.flood = true;
        fp_unit *unit = unit_on(place.map, &place.def);
        if (solve(search, unit, &place.query) == FP_STATUS_NO_PATH) {
            double *costs = brute_costs(&place);
            for (size_t index = 0; index < brute_pose_count(&place); index++) {
                const fp_node node = fp_search_node(search, brute_pose(&place, index));
                assert_int_equal(node.state, isinf(costs[index]) ? FP_NODE_UNSEEN : FP_NODE_CLOSED);
                /* A turn that costs less than any step is held less exactly than the steps are. */
                assert_true(isinf(costs[index]) ||
                            fabs(node.g - costs[index]) <= 1e-6 * (costs[index] + 1));
            }
            free(costs);
        } else {
            assert_false(brute_fits(&place, place.query.start));
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
}

static world mixed_world(uint64_t *seed, bool jumpable) {
    const int mix = random_below(seed, 256);
    return random_world(seed, (world_options){.width = 12,
                                              .height = 12,
                                              .terrain = !jumpable && mix & 1,
                                              .turns = !jumpable && mix & 2,
                                              .links = !jumpable && mix & 4,
                                              .facing = !jumpable && mix & 8,
                                              .goals = mix & 48,
                                              .blocked = mix & 64,
                                              .jumpable = jumpable});
}

static void edit_at_random(const world *place, uint64_t *seed) {
    for (int i = 0; i < 6; i++) {
        const fp_cell cell = {random_below(seed, fp_map_width(place->map)),
                              random_below(seed, fp_map_height(place->map))};
        fp_map_set(place->map, cell, i % 3 == 0 ? FP_WALL : FP_FLOOR);
    }
}

static void check_partial(const world *place, const fp_search *search) {
    double *costs = brute_costs(place);
    int distance = INT32_MAX;
    double cost = INFINITY;
    for (size_t i = 0; i < brute_pose_count(place); i++) {
        const int away = isinf(costs[i]) ? INT32_MAX : brute_distance(place, brute_pose(place, i));
        if (away < distance || (away == distance && costs[i] < cost)) {
            distance = away;
            cost = costs[i];
        }
    }
    free(costs);
    const fp_pose end = assert_legal_path(place, search);
    assert_int_equal(brute_distance(place, end), distance);
    assert_int_equal(fp_search_distance(search, end), distance);
    assert_close(fp_search_cost(search), cost);
}

static void check_cheapest(uint64_t seed, int worlds, bool jumps) {
    fp_search *search = new_search();
    int found = 0;
    int partial = 0;
    for (int i = 0; i < scaled(worlds); i++) {
        world place = mixed_world(&seed, jumps);
        place.query.prunes = i % 2 == 1;
        fp_unit *unit = world_unit(&place);
        for (int round = 0; round < 2; round++, edit_at_random(&place, &seed)) {
            fp_query query = world_query(&place);
            query.algorithm = jumps ? FP_ALGORITHM_JPS : random_below(&seed, 5) == 0;
            query.ties = jumps || random_below(&seed, 2) ? FP_TIES_NEWEST : random_below(&seed, 4);
            query.heuristic = random_below(&seed, 6) ? FP_HEURISTIC_EXACT : FP_HEURISTIC_CHEBYSHEV;
            query.nearest = !jumps && random_below(&seed, 2);
            double cost = 0;
            const fp_status status = brute_solve(&place, &cost);
            assert_int_equal(solve(search, unit, &query), status);
            assert_int_equal(fp_search_is_partial(search), query.nearest &&
                                                               status != FP_STATUS_FOUND &&
                                                               status != FP_STATUS_START_BLOCKED);
            if (status == FP_STATUS_FOUND) {
                assert_true(brute_arrives(&place, assert_legal_path(&place, search)));
                assert_close(fp_search_cost(search), cost);
                found++;
            } else if (fp_search_is_partial(search)) {
                check_partial(&place, search);
                partial++;
            } else {
                assert_int_equal(fp_search_path(search, NULL, 0), 0);
            }
        }
        /* The blocked cells have left no trace in the unit. */
        place.query.blocked_count = 0;
        for (size_t at = 0; at < brute_pose_count(&place); at++) {
            const fp_pose pose = brute_pose(&place, at);
            assert_int_equal(fp_unit_fits(unit, pose), brute_fits(&place, pose));
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(found > scaled(worlds) / 2 && (jumps || partial > scaled(worlds) / 10));
    fp_search_destroy(search);
}

static void any_mix_gives_the_cheapest_path_or_the_nearest(void **state) {
    (void)state;
    check_cheapest(1, 4000, false);
}

static void jump_points_take_goals_and_blocked_cells(void **state) {
    (void)state;
    check_cheapest(2, 1500, true);
}

static void every_algorithm_gives_a_legal_path(void **state) {
    (void)state;
    uint64_t seed = 3;
    fp_search *search = new_search();
    for (int i = 0; i < scaled(1500); i++) {
        world place = mixed_world(&seed, false);
        fp_unit *unit = world_unit(&place);
        fp_query query = world_query(&place);
        query.algorithm = random_below(&seed, FP_ALGORITHM_JPS);
        query.heuristic = random_below(&seed, FP_HEURISTIC_ZERO + 1);
        query.ties = random_below(&seed, FP_TIES_STRAIGHT + 1);
        query.weight = 1 + random_below(&seed, 3);
        query.nearest = true;
        double cost = 0;
        const fp_status status = brute_solve(&place, &cost);
        assert_int_equal(solve(search, unit, &query), status);
        if (status != FP_STATUS_START_BLOCKED) {
            assert_int_equal(brute_arrives(&place, assert_legal_path(&place, search)),
                             status == FP_STATUS_FOUND);
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
}

static void breadth_first_counts_each_step_of_a_run(void **state) {
    (void)state;
    uint64_t seed = 4;
    fp_search *search = new_search();
    for (int i = 0; i < scaled(300); i++) {
        world place =
            random_world(&seed, (world_options){.width = 10, .height = 10, .turns = true});
        place.def.rules.straight = place.def.rules.diagonal = place.def.turn_cost = 1;
        place.def.facing = (fp_facing){.enabled = true, .veer = i % 2, .reverse = 1};
        place.def.turn_run = 1 + i % 3;
        place.query.algorithm = FP_ALGORITHM_BFS;
        fp_unit *unit = world_unit(&place);
        double cost = 0;
        assert_int_equal(solve(search, unit, &place.query), brute_solve(&place, &cost));
        assert_close(fp_search_cost(search), isinf(cost) ? 0 : cost);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
}

/* It is 0 where the unit arrives and no move lowers it by more than the move costs, so it never
 * overestimates from any pose. */
static void the_estimate_never_overestimates(void **state) {
    (void)state;
    uint64_t seed = 5;
    fp_search *search = new_search();
    int guided = 0;
    for (int i = 0; i < scaled(1500); i++) {
        world place = mixed_world(&seed, false);
        place.query.blocked_count = 0;
        fp_unit *unit = world_unit(&place);
        const fp_query query = world_query(&place);
        assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
        const bool searching = fp_search_status(search) == FP_STATUS_SEARCHING;
        for (size_t at = 0; searching && at < brute_pose_count(&place); at++) {
            const fp_pose pose = brute_pose(&place, at);
            if (!brute_fits(&place, pose) ||
                (!place.def.turns && pose.heading != query.start.heading)) {
                continue;
            }
            const double h = fp_search_pose_estimate(search, pose);
            assert_true(h == 0 || !brute_arrives(&place, pose));
            assert_true(fp_search_estimate(search, pose.cell) <= h);
            fp_move moves[2 * MOST_LINKS + 12];
            for (size_t left = fp_unit_moves(unit, pose, moves, COUNT(moves)); left-- > 0;) {
                const double onward = fp_search_pose_estimate(search, moves[left].to);
                assert_true(h <= (moves[left].cost + onward) * (1 + 1e-6) + 1e-6);
            }
            guided += h > 0;
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(guided > scaled(10000));
    fp_search_destroy(search);
}

static uint64_t expansions(fp_map *map, const fp_unit_def *def, const fp_query *query) {
    fp_unit *unit = unit_on(map, def);
    fp_search *search = new_search();
    assert_int_equal(solve(search, unit, query), FP_STATUS_FOUND);
    const uint64_t count = fp_search_expanded(search);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    return count;
}

static void links_and_goals_leave_the_estimate_useful(void **state) {
    (void)state;
    enum { SIDE = 200 };
    fp_map *map = blank_map(FP_GRID_SQUARE, SIDE, SIDE);
    fp_unit_def def = fp_default_unit_def();
    fp_query query = fp_default_query((fp_cell){20, 100}, (fp_cell){120, 100});
    fp_link links[SIDE] = {{.from = {199, 199}, .to = {199, 0}, .two_way = true}};
    def.links = links;
    def.link_count = 1;
    assert_int_equal(expansions(map, &def, &query), 101);

    fp_cell goals[100];
    for (int32_t i = 0; i < 100; i++) {
        goals[i] = (fp_cell){120, 2 * i};
    }
    query.goals = goals;
    query.goal_count = COUNT(goals);
    assert_int_equal(expansions(map, &def, &query), 101);

    for (int32_t y = 0; y < SIDE; y++) {
        links[y] = (fp_link){.from = {0, y}, .to = {SIDE - 1, y}, .cost = 1, .two_way = true};
    }
    def.link_count = SIDE;
    query = fp_default_query((fp_cell){20, 100}, (fp_cell){180, 100});
    assert_in_range(expansions(map, &def, &query), 41, 200);

    def.link_count = 0;
    fp_map_set(map, query.goal, FP_WALL);
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    query.nearest = true;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_GOAL_BLOCKED);
    assert_int_equal(fp_search_expanded(search), 160);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void bad_values_and_unfit_algorithms_are_named(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 5, 5);
    const fp_cell off_map = {5, 0};
    const fp_link links[] = {{.to = off_map}, {.cost = -1}};
    fp_unit *unit = NULL;
    fp_unit_def def = fp_default_unit_def();
    for (size_t i = 0; i < COUNT(links); i++) {
        def.links = &links[i];
        def.link_count = 1;
        assert_int_equal(fp_unit_create(map, &def, &unit), FP_ERROR_LINK);
    }
    def.link_count = 0;
    def.turn_run = FP_MAX_TURN_RUN + 1;
    assert_int_equal(fp_unit_create(map, &def, &unit), FP_ERROR_FACING);
    def.turn_run = 0;
    def.facing = (fp_facing){.enabled = true, .veer = 0.5};
    assert_int_equal(fp_unit_create(map, &def, &unit), FP_ERROR_FACING);
    const struct {
        fp_query query;
        fp_error error;
    } cases[] = {
        {{.range = -1}, FP_ERROR_GOALS},
        {{.range = FP_MAX_RANGE}, FP_OK},
        {{.goals = &off_map, .goal_count = 1}, FP_ERROR_OFF_MAP},
        {{.blocked = &off_map, .blocked_count = 1}, FP_ERROR_OFF_MAP},
        {{.has_goal_heading = true, .goal_heading = 4}, FP_ERROR_HEADING},
        {{.algorithm = FP_ALGORITHM_JPS}, FP_ERROR_JPS_FACING},
        {{.algorithm = FP_ALGORITHM_JPS, .nearest = true}, FP_ERROR_JPS_NEAREST},
        {{.algorithm = FP_ALGORITHM_JPS, .ties = FP_TIES_STRAIGHT}, FP_ERROR_JPS_STRAIGHT}};
    def.facing.veer = 1;
    unit = unit_on(map, &def);
    fp_search *search = new_search();
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(fp_search_begin(search, unit, &cases[i].query), cases[i].error);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* The limits are whole numbers of steps, so many poses cost just that. */
static void a_limited_flood_closes_just_the_poses_within_it(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 14;
    tally checked = {0};
    for (int round = 0; round < scaled(3000); round++) {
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
        if (status == FP_STATUS_NO_PATH && assert_flood(search, &truth) > 3) {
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
    for (int round = 0; round < scaled(10000); round++) {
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
        cmocka_unit_test(astar_and_dijkstra_are_cheapest_on_floor),
        cmocka_unit_test(pruning_leaves_out_steps_only_when_asked),
        cmocka_unit_test(they_are_cheapest_over_terrain),
        cmocka_unit_test(they_are_cheapest_for_units_that_turn),
        cmocka_unit_test(jump_point_search_is_cheapest),
        cmocka_unit_test(heuristics_that_underestimate_stay_cheapest),
        cmocka_unit_test(weighted_astar_stays_within_its_weight),
        cmocka_unit_test(every_setting_gives_a_legal_path),
        cmocka_unit_test(breadth_first_makes_fewest_moves),
        cmocka_unit_test(flood_gives_every_cost),
        cmocka_unit_test(any_mix_gives_the_cheapest_path_or_the_nearest),
        cmocka_unit_test(jump_points_take_goals_and_blocked_cells),
        cmocka_unit_test(every_algorithm_gives_a_legal_path),
        cmocka_unit_test(breadth_first_counts_each_step_of_a_run),
        cmocka_unit_test(the_estimate_never_overestimates),
        cmocka_unit_test(links_and_goals_leave_the_estimate_useful),
        cmocka_unit_test(bad_values_and_unfit_algorithms_are_named),
        cmocka_unit_test(a_limited_flood_closes_just_the_poses_within_it),
        cmocka_unit_test(a_limited_search_finds_the_cheapest_path_or_none),
        cmocka_unit_test(a_long_unit_meets_an_occupant_beyond_its_anchors_range),
        cmocka_unit_test(bad_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
