/* Facing, goals, links and blocked cells in random mixes, against the brute force. */
#include "world_unit.h"

#include <stdlib.h>

enum { LONGEST = 4096 };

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

/* The path is legal, and its moves say what it does. Returns its last pose. */
static fp_pose check_path(const world *place, const fp_search *search) {
    fp_pose path[LONGEST];
    fp_move *moves = malloc(LONGEST * sizeof *moves);
    const size_t length = fp_search_path(search, path, LONGEST);
    assert_in_range(length, 1, LONGEST);
    assert_int_equal(fp_search_moves(search, moves, LONGEST), length);
    assert_true(same_pose(path[0], place->query.start));
    const double least = brute_path_cost(place, path, length);
    assert_true(least >= 0 && least <= fp_search_cost(search) * (1 + 1e-9));
    double cost = 0;
    for (size_t i = 1; i < length; i++) {
        const fp_move_kind kind = moves[i].kind;
        const int headings = fp_grid_headings(fp_map_grid(place->map));
        const int turn = (path[i].heading - path[i - 1].heading + headings) % headings;
        assert_true(same_pose(moves[i].to, path[i]));
        assert_int_equal(kind == FP_MOVE_TURN_RIGHT, turn == 1);
        assert_int_equal(kind == FP_MOVE_TURN_LEFT, turn == headings - 1);
        if (place->def.facing.enabled && kind != FP_MOVE_LINK) {
            assert_int_equal((kind == FP_MOVE_STEP) - (kind == FP_MOVE_REVERSE),
                             brute_gear(place, path[i - 1], path[i]));
        }
        cost += moves[i].cost;
    }
    assert_close(cost, fp_search_cost(search));
    free(moves);
    return path[length - 1];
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
    const fp_pose end = check_path(place, search);
    assert_int_equal(brute_distance(place, end), distance);
    assert_int_equal(fp_search_distance(search, end), distance);
    assert_close(fp_search_cost(search), cost);
}

static void check_cheapest(uint64_t seed, int worlds, bool jumps) {
    fp_search *search = new_search();
    int found = 0;
    int partial = 0;
    for (int i = 0; i < worlds; i++) {
        world place = mixed_world(&seed, jumps);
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
                assert_true(brute_arrives(&place, check_path(&place, search)));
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
    assert_true(found > worlds / 2 && (jumps || partial > worlds / 10));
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
    for (int i = 0; i < 1500; i++) {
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
            assert_int_equal(brute_arrives(&place, check_path(&place, search)),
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
    for (int i = 0; i < 300; i++) {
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
    for (int i = 0; i < 1500; i++) {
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
    assert_true(guided > 10000);
    fp_search_destroy(search);
}

/* A game's own search over fp_unit_moves gets the brute force's cost for every pose. */
static void listed_moves_reach_all_that_the_unit_can(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (int i = 0; i < 600; i++) {
        world place = mixed_world(&seed, false);
        place.query.blocked_count = 0;
        fp_unit *unit = world_unit(&place);
        double *costs = brute_costs(&place);
        bool *supported = calloc(brute_pose_count(&place), sizeof *supported);
        supported[brute_index(&place, place.query.start)] = true;
        const bool fits = brute_fits(&place, place.query.start);
        for (size_t at = 0; fits && at < brute_pose_count(&place); at++) {
            fp_move moves[2 * MOST_LINKS + 12];
            size_t left = isinf(costs[at])
                              ? 0
                              : fp_unit_moves(unit, brute_pose(&place, at), moves, COUNT(moves));
            while (left-- > 0) {
                const size_t to = brute_index(&place, moves[left].to);
                assert_true(costs[to] <= (costs[at] + moves[left].cost) * (1 + 1e-9));
                supported[to] |= costs[to] >= (costs[at] + moves[left].cost) * (1 - 1e-9);
            }
        }
        for (size_t at = 0; fits && at < brute_pose_count(&place); at++) {
            assert_int_equal(supported[at], !isinf(costs[at]));
        }
        free(supported);
        free(costs);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_gives_the_cheapest_path_or_the_nearest),
        cmocka_unit_test(jump_points_take_goals_and_blocked_cells),
        cmocka_unit_test(every_algorithm_gives_a_legal_path),
        cmocka_unit_test(breadth_first_counts_each_step_of_a_run),
        cmocka_unit_test(the_estimate_never_overestimates),
        cmocka_unit_test(listed_moves_reach_all_that_the_unit_can),
        cmocka_unit_test(links_and_goals_leave_the_estimate_useful),
        cmocka_unit_test(bad_values_and_unfit_algorithms_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
