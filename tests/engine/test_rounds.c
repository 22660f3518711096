/* Points, zones of control, allies, danger and a game's rule: against a brute force, and in cases
 * that random battles seldom reach. */
#include "battles.h"

#include <stdlib.h>

static battle *any_battle(uint64_t *seed) {
    const int32_t choice = random_below(seed, 10);
    return choice < 2 ? random_battle(seed, choice ? 150 : 5, choice ? 5 : 150, true)
                      : random_battle(seed, 14, 14, true);
}

/* The way to a pose is legal, and costs no more than its node says. Returns that cost. */
static double assert_way_to(const battle *fight, const fp_search *search, fp_pose pose) {
    static fp_pose path[LONGEST_PATH];
    static size_t stops[LONGEST_PATH];
    const size_t length = fp_search_path_to(search, pose, path, COUNT(path));
    const size_t stop_count = fp_search_stops_to(search, pose, stops, COUNT(stops));
    assert_in_range(length, 1, COUNT(path));
    assert_true(same_pose(path[0], fight->query.start) && same_pose(path[length - 1], pose));
    const double cost = brute_replay(fight, path, length, stops, stop_count);
    const fp_node node = fp_search_node(search, pose);
    assert_true(cost >= 0 && cost <= node.g * (1 + 1e-6));
    assert_int_equal(node.round, fight->truth.def.points > 0 ? stop_count + 1 : 0);
    assert_int_equal(node.pass_only, brute_passes_only(fight, &fight->truth, pose));
    return cost;
}

static fp_pose path_end(const fp_search *search) {
    static fp_move moves[LONGEST_PATH];
    const size_t length = fp_search_moves(search, moves, COUNT(moves));
    assert_in_range(length, 1, COUNT(moves));
    return moves[length - 1].to;
}

static void assert_nearest(const battle *fight, const fp_search *search) {
    const world *truth = &fight->truth;
    brute_reach *reach = brute_rounds(fight, truth);
    int least = INT32_MAX;
    double cost = fight->query.spent;
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        const fp_pose pose = brute_pose(truth, i);
        if (!isinf(reach[i].cost) && !brute_passes_only(fight, truth, pose)) {
            const int distance = brute_distance(truth, pose);
            cost = distance < least   ? reach[i].cost
                   : distance > least ? cost
                                      : fmin(cost, reach[i].cost);
            least = distance < least ? distance : least;
        }
    }
    free(reach);
    assert_true(fp_search_is_partial(search));
    assert_close(fp_search_cost(search), cost);
    assert_close(assert_way_to(fight, search, path_end(search)), cost);
    assert_true(least == INT32_MAX ? fp_search_path(search, NULL, 0) == 1
                                   : brute_distance(truth, path_end(search)) == least);
}

static fp_status assert_outcome(const battle *fight, const fp_search *search, bool cheapest) {
    double cost = 0;
    const fp_status status = brute_battle(fight, &fight->truth, &cost);
    assert_int_equal(fp_search_status(search), status);
    if (status == FP_STATUS_FOUND) {
        const fp_pose end = path_end(search);
        assert_true(brute_arrives(&fight->truth, end));
        assert_false(brute_passes_only(fight, &fight->truth, end));
        const double replayed = assert_way_to(fight, search, end);
        assert_close(fp_search_cost(search), cheapest ? cost : fp_search_node(search, end).g);
        assert_true(replayed >= cost * (1 - 1e-6));
    } else if (fight->query.nearest && status != FP_STATUS_START_BLOCKED) {
        assert_nearest(fight, search);
    }
    return status;
}

static void paths_are_the_cheapest_by_rounds(void **state) {
    (void)state;
    uint64_t seed = 23;
    fp_search *search = new_search();
    tally checked = {0};
    int several_rounds = 0;
    for (int i = 0; i < scaled(6000); i++) {
        battle *fight = any_battle(&seed);
        fp_query *query = &fight->query;
        static const fp_algorithm cheapest[] = {FP_ALGORITHM_ASTAR, FP_ALGORITHM_FASTEST,
                                                FP_ALGORITHM_DIJKSTRA};
        query->algorithm = cheapest[i % 3];
        query->ties = (fp_ties)(random_below(&seed, 2) ? 0 : random_below(&seed, 4));
        query->nearest = random_below(&seed, 4) == 0;
        query->max_cost = random_below(&seed, 8) == 0 ? random_limit(&fight->live, &seed) : 0;
        query->max_rounds = fight->truth.def.points > 0 && i % 7 == 0 ? random_below(&seed, 4) : 0;
        fp_preparation *preparation = i % 5 == 0 ? prepared(fight->live.unit, NULL) : NULL;
        query->preparation = preparation;
        solve(search, fight->live.unit, query);
        if (assert_outcome(fight, search, true) == FP_STATUS_FOUND && fp_search_cost(search) > 0) {
            tally_add(&checked, &fight->live);
            several_rounds += fp_search_stops(search, NULL, 0) > 1;
        }
        fp_preparation_destroy(preparation);
        battle_destroy(fight);
    }
    assert_every_kind(&checked, 10);
    assert_true(several_rounds > scaled(200));
    fp_search_destroy(search);
}

static void hasty_searches_find_a_path_whenever_there_is_one(void **state) {
    (void)state;
    uint64_t seed = 24;
    fp_search *search = new_search();
    for (int i = 0; i < scaled(1500); i++) {
        battle *fight = any_battle(&seed);
        static const fp_algorithm hasty[] = {FP_ALGORITHM_ASTAR, FP_ALGORITHM_GREEDY,
                                             FP_ALGORITHM_BFS};
        fight->query.algorithm = hasty[i % 3];
        fight->query.weight = i % 2 ? 3 : FP_MAX_WEIGHT;
        fight->query.heuristic = (fp_heuristic)random_below(&seed, FP_HEURISTIC_ZERO);
        fight->query.ties = (fp_ties)random_below(&seed, 4);
        solve(search, fight->live.unit, &fight->query);
        assert_outcome(fight, search, false);
        battle_destroy(fight);
    }
    fp_search_destroy(search);
}

/* Each target has the cheapest pose from which it can be attacked, and no cell is left out. */
static void assert_targets(const battle *fight, const fp_range *range, const fp_query *attack,
                           const fp_targets *targets) {
    world place = fight->truth;
    place.query =
        (fp_query){.range = attack->range, .sight = attack->sight, .arrive = attack->arrive};
    size_t expected = 0;
    for (int32_t at = 0; at < fp_map_width(place.map) * fp_map_height(place.map); at++) {
        place.query.goal = brute_pose(&place, (size_t)at).cell;
        bool asked = attack->goal_count == 0;
        for (size_t i = 0; i < attack->goal_count; i++) {
            asked |= memcmp(&attack->goals[i], &place.query.goal, sizeof(fp_cell)) == 0;
        }
        double least = INFINITY;
        for (size_t i = 0; asked && i < range->count; i++) {
            if (range->costs[i] < least && !range->pass_only[i] &&
                brute_arrives(&place, range->poses[i])) {
                least = range->costs[i];
            }
        }
        expected += !isinf(least);
        size_t listed = 0;
        for (size_t i = 0; i < targets->count; i++) {
            if (memcmp(&targets->cells[i], &place.query.goal, sizeof(fp_cell)) == 0) {
                const size_t from = targets->from[i];
                assert_true(range->costs[from] == least && !range->pass_only[from]);
                assert_true(brute_arrives(&place, range->poses[from]));
                listed++;
            }
        }
        assert_int_equal(listed, !isinf(least));
    }
    assert_int_equal(targets->count, expected);
}

static void assert_range(const battle *fight, const fp_search *search, const fp_range *range) {
    const world *truth = &fight->truth;
    brute_reach *reach = brute_rounds(fight, truth);
    size_t count = 0;
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        count += !isinf(reach[i].cost);
    }
    assert_int_equal(range->count, count);
    for (size_t i = 0; i < count; i++) {
        const brute_reach expected = reach[brute_index(truth, range->poses[i])];
        assert_close(range->costs[i], expected.cost);
        assert_close(assert_way_to(fight, search, range->poses[i]), expected.cost);
        assert_int_equal(range->rounds[i], truth->def.points > 0 ? expected.round : 0);
        assert_int_equal(range->pass_only[i], brute_passes_only(fight, truth, range->poses[i]));
    }
    free(reach);
}

static void a_range_has_its_rounds_stops_paths_and_targets(void **state) {
    (void)state;
    uint64_t seed = 25;
    fp_search *search = new_search();
    fp_range range = {0};
    fp_targets targets = {0};
    tally checked = {0};
    for (int i = 0; i < scaled(1200); i++) {
        battle *fight = any_battle(&seed);
        const fp_unit *unit = fight->live.unit;
        fp_query query = fight->query;
        if (fight->truth.def.points > 0 && i % 4 > 0) {
            fight->query.max_rounds = i % 4;
            assert_int_equal(fp_find_round_range(search, unit, &query, i % 4, &range), FP_OK);
        } else {
            fight->query.max_cost = random_limit(&fight->live, &seed);
            assert_int_equal(fp_find_range(search, unit, &query, fight->query.max_cost, &range),
                             FP_OK);
        }
        if (brute_fits(&fight->truth, query.start)) {
            assert_range(fight, search, &range);
            tally_add(&checked, &fight->live);
        }
        query.range = random_below(&seed, 5);
        query.sight = random_below(&seed, 2);
        assert_int_equal(fp_find_targets(unit, &query, &range, &targets), FP_OK);
        if (range.count < 40) {
            assert_targets(fight, &range, &query, &targets);
        }
        battle_destroy(fight);
    }
    assert_every_kind(&checked, 10);
    fp_targets_free(&targets);
    fp_range_free(&range);
    fp_search_destroy(search);
}

/* Checks a step against the nodes as they were before it, and brings those up to date. */
static bool assert_step(const battle *fight, fp_search *search, fp_node *nodes, double *last_f) {
    const world *truth = &fight->truth;
    const fp_step step = fp_search_last_step(search);
    fp_node *taken = &nodes[brute_index(truth, step.pose)];
    assert_int_equal(taken->state, step.again ? FP_NODE_CLOSED : FP_NODE_OPEN);
    const fp_node way = step.again ? step.way : *taken;
    assert_true(!step.again || (way.pass_only && way.points_left > taken->points_left));
    assert_true(way.f >= *last_f * (1 - 1e-6));
    *last_f = way.f;
    taken->state = FP_NODE_CLOSED;
    for (size_t i = 0; i < step.successor_count; i++) {
        const fp_successor *next = &step.successors[i];
        fp_node *known = &nodes[brute_index(truth, next->pose)];
        const fp_node now = fp_search_node(search, next->pose);
        if (next->outcome == FP_OUTCOME_OPENED || next->outcome == FP_OUTCOME_IMPROVED) {
            assert_int_equal(known->state,
                             next->outcome == FP_OUTCOME_OPENED ? FP_NODE_UNSEEN : FP_NODE_OPEN);
            assert_true(next->outcome == FP_OUTCOME_OPENED || next->previous_g >= now.g);
            assert_true(same_pose(now.parent, step.pose));
            assert_int_equal(now.round, way.round + now.begins_round);
            assert_true(!now.halted || now.points_left == 0);
            *known = now;
        }
        assert_true(next->outcome != FP_OUTCOME_KEPT_TOO || now.pass_only);
    }
    for (size_t i = 0; i < step.successor_count; i++) {
        const fp_pose pose = step.successors[i].pose;
        assert_int_equal(fp_search_node(search, pose).state, nodes[brute_index(truth, pose)].state);
        assert_close(fp_search_node(search, pose).g, nodes[brute_index(truth, pose)].g);
    }
    return step.again;
}

static void each_step_says_what_it_changed(void **state) {
    (void)state;
    uint64_t seed = 26;
    fp_search *search = new_search();
    int again = 0;
    for (int i = 0; i < scaled(3000); i++) {
        battle *fight = any_battle(&seed);
        const fp_status status = solve(search, fight->live.unit, &fight->query);
        const uint64_t expanded = fp_search_expanded(search);
        assert_int_equal(fp_search_begin(search, fight->live.unit, &fight->query), FP_OK);
        fp_node *nodes = calloc(brute_pose_count(&fight->truth), sizeof *nodes);
        nodes[brute_index(&fight->truth, fight->query.start)] =
            fp_search_node(search, fight->query.start);
        double last_f = 0;
        while (fp_search_advance(search, 1) == FP_STATUS_SEARCHING) {
            again += assert_step(fight, search, nodes, &last_f);
        }
        assert_int_equal(fp_search_status(search), status);
        assert_int_equal(fp_search_expanded(search), expanded);
        assert_true(status != FP_STATUS_FOUND || last_f <= fp_search_cost(search) * (1 + 1e-6));
        free(nodes);
        battle_destroy(fight);
    }
    assert_true(again > scaled(200));
    fp_search_destroy(search);
}

/* These run in the main loop, on prices, unless those would disagree with costs about what fits. */
static void points_alone_on_even_squares_are_exact(void **state) {
    (void)state;
    static const double points[] = {1, 2, 3, 4, 4.5, 5, 7, 8};
    static const double diagonals[] = {1, 1.4142135623730951, 1.5, 1.4999999, 1.5000001, 2};
    uint64_t seed = 27;
    fp_search *search = new_search();
    for (int i = 0; i < scaled(1500); i++) {
        world place =
            random_world(&seed, (world_options){24, 24, .jumpable = true, .goals = i % 2});
        place.def.rules.diagonal =
            diagonals[random_below(&seed, COUNT(diagonals))] * place.def.rules.straight;
        place.def.points = points[random_below(&seed, COUNT(points))] * place.def.rules.straight *
                           place.def.costs[FP_FLOOR];
        place.def.overspend = i % 3 == 0;
        battle *fight = calloc(1, sizeof *fight);
        fight->live = live_world_of(&place, "1x1", i % 4 != 0, &seed);
        shuffle_world(&fight->live, &seed);
        fight->query = world_query(&fight->live.place);
        fight->query.algorithm = FP_ALGORITHM_ASTAR;
        fight->query.nearest = i % 5 == 0;
        battle_refresh(fight);
        assert_int_equal(fp_search_begin(search, fight->live.unit, &fight->query), FP_OK);
        fp_node *nodes = calloc(brute_pose_count(&fight->truth), sizeof *nodes);
        nodes[brute_index(&fight->truth, fight->query.start)] =
            fp_search_node(search, fight->query.start);
        for (double last_f = 0; fp_search_advance(search, 1) == FP_STATUS_SEARCHING;) {
            assert_step(fight, search, nodes, &last_f);
        }
        assert_outcome(fight, search, true);
        free(nodes);
        battle_destroy(fight);
    }
    fp_search_destroy(search);
}

static void a_search_that_survives_an_edit_is_right_for_the_new_map(void **state) {
    (void)state;
    uint64_t seed = 27;
    fp_search *search = new_search();
    int survived = 0;
    for (int i = 0; i < scaled(4000); i++) {
        battle *fight = any_battle(&seed);
        fight->query.survives_edits = true;
        assert_int_equal(fp_search_begin(search, fight->live.unit, &fight->query), FP_OK);
        if (fp_search_advance(search, (uint64_t)random_below(&seed, 6)) == FP_STATUS_SEARCHING) {
            edit_scene(&fight->live, &seed);
            if (fp_search_advance(search, FP_ALL_STEPS) != FP_STATUS_MAP_CHANGED) {
                battle_refresh(fight);
                assert_outcome(fight, search, true);
                survived++;
            }
        }
        battle_destroy(fight);
    }
    assert_true(survived > scaled(200));
    fp_search_destroy(search);
}

/* The cost from corner to corner of an empty map, or -1. Its path has `*stops` of them. */
static double cost_across(fp_unit_def def, int32_t width, int32_t height, size_t *stops) {
    fp_map *map = blank_map(FP_GRID_SQUARE, width, height);
    fp_unit *unit = unit_on(map, &def);
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){width - 1, height - 1});
    fp_path path = {0};
    assert_int_equal(fp_find_path(NULL, unit, &query, &path), FP_OK);
    const double cost = path.status == FP_STATUS_FOUND ? path.cost : -1;
    *stops = path.stop_count;
    fp_path_free(&path);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    return cost;
}

static void rounding_never_decides_whether_a_move_fits(void **state) {
    (void)state;
    const double root = sqrt(2);
    const struct {
        double terrain, diagonal, points;
        bool overspend;
        int32_t width, height;
        double cost;
        size_t stops;
    } cases[] = {{0.1, 1, 0.3, false, 7, 1, 0.6, 1},
                 {0.1, 1, 800, false, 8001, 1, 800, 0},
                 /* Ten tenths add up to just under 1, which must not leave any points. */
                 {0.1, 1, 1, true, 12, 1, 1.1, 1},
                 {1.0 / 3, 1, 1, false, 7, 1, 2, 1},
                 {1, 1.5, 3, false, 5, 5, 6, 1},
                 {1, root, 3 * root, false, 4, 4, 3 * root, 0},
                 {1, root, 4.2426406, false, 4, 4, 4.2426406 + 1, 1},
                 /* 985 diagonals cost 1393.00036. */
                 {1, root, 1393, false, 986, 986, 1394, 1},
                 {1000, 1, 1e6, false, 1001, 1, 1e6, 0},
                 {1000.0001, 1, 1e6, false, 1001, 1, 1e6 + 1000.0001, 1},
                 {1e6, 1, 1e6, false, 4, 1, 3e6, 2},
                 {1e6, 1, 999999.9, false, 2, 1, -1, 0},
                 {1e6, 1, 0.001, true, 4, 1, 0.003, 2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        fp_unit_def def = fp_default_unit_def();
        def.costs[FP_FLOOR] = cases[i].terrain;
        def.rules.diagonal = cases[i].diagonal;
        def.points = cases[i].points;
        def.overspend = cases[i].overspend;
        size_t stops = 0;
        const double cost = cost_across(def, cases[i].width, cases[i].height, &stops);
        assert_true(fabs(cost - cases[i].cost) <= 1e-9 * fabs(cost));
        assert_int_equal(stops, cases[i].stops);
    }
}

static void a_plane_of_floats_counts_as_the_decimals_that_it_stands_for(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 4, 1);
    fp_unit_def def = fp_default_unit_def();
    def.points = 1003.3;
    fp_unit *unit = unit_on(map, &def);
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){3, 0});
    fp_search *search = new_search();
    const float planes[][4] = {
        {0, 0.1F, 0.1F, 1000.1F}, {0, 0, 0.1F, 1000.2F}, {0, 1e-5F, 0.1F, 1000.2F}};
    for (size_t i = 0; i < COUNT(planes); i++) {
        query.extra_plane = planes[i];
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        assert_int_equal(fp_search_stops(search, NULL, 0), i == 2);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void a_unit_waits_before_allies_that_it_could_not_get_past(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 5, 1);
    fp_unit_def def = fp_default_unit_def();
    def.points = 3;
    fp_unit *unit = unit_on(map, &def);
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){4, 0});
    query.pass = (const fp_cell[]){{2, 0}, {3, 0}};
    query.pass_count = 2;
    fp_search *search = new_search();
    fp_path path = {0};
    assert_int_equal(fp_find_path(search, unit, &query, &path), FP_OK);
    assert_close(path.cost, 6);
    assert_int_equal(path.stop_count, 1);
    assert_int_equal(path.stops[0], 1);
    assert_close(fp_search_node(search, (fp_pose){query.pass[1], 0}).g, 3);

    fp_waypoints waypoints;
    assert_int_equal(fp_search_smooth(search, &waypoints), FP_OK);
    assert_int_equal(waypoints.count, 5);
    assert_close(waypoints.length, 4);

    /* The step into a zone spends all that is left. */
    query.pass_count = 0;
    query.halt = query.pass;
    query.halt_count = 1;
    query.spent = 0.5;
    fp_move moves[5];
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_int_equal(fp_search_moves(search, moves, COUNT(moves)), 5);
    assert_close(moves[1].cost, 1);
    assert_close(moves[2].cost, 1.5);
    assert_close(moves[3].cost, 1);
    assert_true(fp_search_node(search, moves[2].to).halted);
    fp_path_free(&path);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void only_teams_that_block_spoil_a_path(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 3, 1);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_occupant *other = new_occupant(map, unit, (fp_cell){1, 0});
    assert_int_equal(fp_occupant_set_team(other, 7), FP_OK);
    assert_int_equal(fp_occupant_set_team(other, FP_MAX_TEAMS), FP_ERROR_OPTION);
    assert_int_equal(fp_occupant_set_team(other, -1), FP_ERROR_OPTION);
    const fp_pose path[] = {{{0, 0}, 0}, {{1, 0}, 0}, {{2, 0}, 0}};
    assert_int_equal(fp_path_check(unit, path, 3, &(fp_avoid){.passed_teams = FP_TEAM(6)}), 1);
    assert_int_equal(fp_path_check(unit, path, 3, &(fp_avoid){.passed_teams = FP_TEAM(7)}), 3);
    assert_int_equal(fp_path_check(unit, path, 3, &(fp_avoid){.ignored_teams = FP_TEAM(7)}), 3);
    fp_occupant_destroy(other);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static double constant_rule(void *context, const fp_pose *from, const fp_move *move) {
    assert_int_equal(move->kind, FP_MOVE_STEP);
    assert_int_equal(move->to.cell.x, from->cell.x + 1);
    assert_close(move->cost, 1);
    return *(const double *)context;
}

static void values_out_of_range_in_a_plane_or_from_a_rule_are_harmless(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 4, 1);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){3, 0});
    query.extra_plane = (const float[]){5, NAN, -5, INFINITY};
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_true(fp_search_cost(search) == 3 + FP_MAX_LENGTH);
    query.extra_plane = NULL;
    query.move_rule = constant_rule;
    double answers[] = {FP_MAX_LENGTH, FP_SHUT, NAN, INFINITY, 2 * FP_MAX_LENGTH};
    for (size_t i = 0; i < COUNT(answers); i++) {
        query.move_rule_context = &answers[i];
        assert_int_equal(solve(search, unit, &query), i == 0 ? FP_STATUS_FOUND : FP_STATUS_NO_PATH);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void what_does_not_apply_is_refused(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 4, 4);
    fp_unit_def def = fp_default_unit_def();
    fp_unit *units[2] = {unit_on(map, &def)};
    const double bad_points[] = {-1, 1e-4, 1e6 + 1, NAN, 3};
    for (size_t i = 0; i < COUNT(bad_points); i++) {
        def.points = bad_points[i];
        def.turn_run = def.points == 3;
        def.turns = true;
        assert_int_equal(fp_unit_create(map, &def, &units[1]), FP_ERROR_POINTS);
    }
    def.turn_run = 0;
    units[1] = unit_on(map, &def);
    const fp_cell cells[] = {{1, 1}, {4, 0}};
    const fp_extra extras[] = {{{1, 1}, 1}, {{1, 1}, NAN}, {{1, 1}, -1}, {{0, -1}, 1}};
    const struct {
        size_t unit;
        fp_query query;
        fp_error error;
    } cases[] = {{0, {.halt = cells, .halt_count = 1}, FP_ERROR_NEEDS_POINTS},
                 {0, {.avoid.halting_teams = 1}, FP_ERROR_NEEDS_POINTS},
                 {0, {.max_rounds = 1}, FP_ERROR_NEEDS_POINTS},
                 {0, {.spent = 1}, FP_ERROR_NEEDS_POINTS},
                 {1, {.spent = 3.5}, FP_ERROR_OPTION},
                 {1, {.spent = NAN}, FP_ERROR_OPTION},
                 {1, {.max_rounds = -1}, FP_ERROR_OPTION},
                 {1, {.halt = cells, .halt_count = 2}, FP_ERROR_OFF_MAP},
                 {0, {.pass_count = 1}, FP_ERROR_OFF_MAP},
                 {0, {.extra = extras, .extra_count = 2}, FP_ERROR_EXTRA},
                 {0, {.extra = &extras[2], .extra_count = 1}, FP_ERROR_EXTRA},
                 {0, {.extra = &extras[3], .extra_count = 1}, FP_ERROR_OFF_MAP}};
    fp_search *search = new_search();
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(fp_search_begin(search, units[cases[i].unit], &cases[i].query),
                         cases[i].error);
    }
    fp_query query = {.extra = extras, .extra_count = 1};
    for (query.algorithm = 0; (int)query.algorithm < FP_ALGORITHM_COUNT; query.algorithm++) {
        assert_int_equal(fp_search_begin(search, units[0], &query),
                         fp_algorithm_describe(query.algorithm)->counts_rounds
                             ? FP_OK
                             : FP_ERROR_ROUNDS_ALGORITHM);
    }
    assert_int_equal(fp_fastest_algorithm(units[0], &query), FP_ALGORITHM_ASTAR);
    fp_flow *flow = new_flow();
    assert_int_equal(fp_flow_begin(flow, units[0], &query), FP_ERROR_ROUNDS_FLOW);
    assert_int_equal(fp_flow_begin(flow, units[1], &(fp_query){0}), FP_ERROR_ROUNDS_FLOW);
    fp_range range = {0};
    assert_int_equal(fp_find_round_range(search, units[0], &query, 1, &range),
                     FP_ERROR_NEEDS_POINTS);
    assert_int_equal(fp_find_round_range(search, units[1], &query, 0, &range), FP_ERROR_OPTION);
    assert_int_equal(fp_find_targets(units[1], &(fp_query){.range = -1}, &range, &(fp_targets){0}),
                     FP_ERROR_GOALS);
    fp_flow_destroy(flow);
    fp_search_destroy(search);
    fp_unit_destroy(units[0]);
    fp_unit_destroy(units[1]);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_the_cheapest_by_rounds),
        cmocka_unit_test(hasty_searches_find_a_path_whenever_there_is_one),
        cmocka_unit_test(a_range_has_its_rounds_stops_paths_and_targets),
        cmocka_unit_test(each_step_says_what_it_changed),
        cmocka_unit_test(points_alone_on_even_squares_are_exact),
        cmocka_unit_test(a_search_that_survives_an_edit_is_right_for_the_new_map),
        cmocka_unit_test(rounding_never_decides_whether_a_move_fits),
        cmocka_unit_test(a_plane_of_floats_counts_as_the_decimals_that_it_stands_for),
        cmocka_unit_test(a_unit_waits_before_allies_that_it_could_not_get_past),
        cmocka_unit_test(only_teams_that_block_spoil_a_path),
        cmocka_unit_test(values_out_of_range_in_a_plane_or_from_a_rule_are_harmless),
        cmocka_unit_test(what_does_not_apply_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
