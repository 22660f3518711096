/* Edges and heights against the brute force. Only moves/ knows what a legal move is, so every user
 * of moves must obey them: each algorithm, prepared or not, smoothing, ranges, flow fields, path
 * checks, claims, searches that go on after edits, and explanations. Add any new user of moves to
 * check_every_consumer. */
#include "checks.h"
#include "moves/unit.h"

#include <stdlib.h>

/* How often the checks had something to judge. */
typedef struct coverage {
    int found, no_path, partial, slides, guided, certain, survived, steered, refused_steps;
    int current_flows, loose, stale;
    uint32_t causes;
} coverage;

/* Whether any crossing stops or slows the unit. */
static bool edges_matter(const world *place) {
    for (size_t i = 0; i < brute_pose_count(place); i++) {
        const fp_pose side = brute_pose(place, i);
        if (brute_crossing(place, side.cell, side.heading) > 0) {
            return true;
        }
    }
    return false;
}

/* Whether jump point search would surely apply if there were no edges. */
static bool could_jump(const world *place) {
    const fp_unit_def *def = &place->def;
    return (fp_map_grid(place->map) != FP_GRID_SQUARE || def->rules.moves == 4 ||
            def->rules.corners == FP_CORNERS_NEVER) &&
           !def->turns && !def->facing.enabled && place->link_count == 0 && def->costs['a'] == 0 &&
           !place->query.nearest;
}

static void check_step_crossing(const live_world *live, fp_pose from, fp_pose to) {
    const world *place = &live->place;
    const fp_offset step = fp_grid_between(fp_map_grid(place->map), from.cell, to.cell);
    const fp_crossing crossing = fp_unit_step_crossing(live->unit, from, step);
    const double toll = brute_toll(place, from, to.cell);
    const double own = brute_crossing(place, crossing.cell, crossing.side);
    if (!isinf(toll)) {
        assert_int_equal(crossing.state, FP_CROSSING_OPEN);
        assert_close(crossing.cost, toll);
        assert_true(own <= toll && 2 * own >= toll);
    } else if (crossing.state != FP_CROSSING_OPEN) {
        assert_true(isinf(own));
    } else {
        /* Then it is no step, or a pose beside it does not fit. */
        const fp_grid grid = fp_map_grid(place->map);
        const bool diagonal = grid == FP_GRID_SQUARE && step.a != 0 && step.b != 0;
        assert_true(
            fp_grid_ring(grid, step) != 1 ||
            (diagonal && (place->def.rules.moves == 4 ||
                          !brute_fits(place, (fp_pose){{to.cell.x, from.cell.y}, to.heading}) ||
                          !brute_fits(place, (fp_pose){{from.cell.x, to.cell.y}, to.heading}))));
    }
}

/* The unit fits and moves at a pose just as the brute force does. */
static void check_pose(const live_world *live, fp_pose from) {
    world place = live->place;
    place.query.blocked_count = 0;
    assert_int_equal(fp_unit_fits(live->unit, from), brute_fits(&place, from));
    fp_move moves[2 * MOST_LINKS + 16];
    const size_t count = fp_unit_moves(live->unit, from, moves, COUNT(moves));
    const int headings = fp_grid_headings(fp_map_grid(place.map));
    for (int i = 0; brute_fits(&place, from) && place.def.turn_run == 0 && i < 11; i++) {
        const fp_pose to =
            i < 9 ? (fp_pose){{from.cell.x + i % 3 - 1, from.cell.y + i / 3 - 1}, from.heading}
                  : (fp_pose){from.cell, (from.heading + (i == 9 ? 1 : headings - 1)) % headings};
        double least = INFINITY;
        for (size_t at = 0; at < count; at++) {
            least = same_pose(moves[at].to, to) ? fmin(least, moves[at].cost) : least;
        }
        assert_close(isinf(least) ? -1 : least, brute_move_cost(&place, from, to));
        if (i < 9 && live->place.query.blocked_count == 0 && brute_fits(&place, to)) {
            check_step_crossing(live, from, to);
        }
    }
}

static void check_algorithm(const live_world *live, const world *truth, fp_query query,
                            fp_search *search, coverage *seen) {
    const fp_algorithm_info *algorithm = fp_algorithm_describe(query.algorithm);
    if (algorithm->jumps && !could_jump(truth) &&
        fp_search_begin(search, live->unit, &query) != FP_OK) {
        return;
    }
    if ((algorithm->jumps && edges_matter(truth)) ||
        (algorithm->slides &&
         (truth->def.facing.enabled || (truth->def.turns && truth->def.turn_run > 0)))) {
        assert_int_not_equal(fp_search_begin(search, live->unit, &query), FP_OK);
        return;
    }
    const fp_status status = solve(search, live->unit, &query);
    double cost = 0;
    assert_int_equal(status, algorithm->relaxes && !algorithm->slides ? assert_answer(search, truth)
                                                                      : brute_solve(truth, &cost));
    if (status == FP_STATUS_FOUND || fp_search_is_partial(search)) {
        assert_legal_path(truth, search);
        seen->slides += query.algorithm == FP_ALGORITHM_ASTAR ? assert_waypoints(truth, search) : 0;
    }
    if (query.algorithm == FP_ALGORITHM_ASTAR && truth->def.turn_run == 0 &&
        status == FP_STATUS_FOUND) {
        assert_closed_at_cheapest(search, truth);
    }
    seen->found += status == FP_STATUS_FOUND;
    seen->no_path += status == FP_STATUS_NO_PATH;
    seen->partial += fp_search_is_partial(search);
}

static void check_searches(const live_world *live, world truth, const fp_preparation *preparation,
                           fp_search *search, coverage *seen) {
    uint64_t expanded[2] = {0, 0};
    for (int setting = 0; setting < FP_ALGORITHM_COUNT + 1; setting++) {
        truth.query.nearest = setting == FP_ALGORITHM_COUNT;
        fp_query query = world_query(&truth);
        query.algorithm = (fp_algorithm)(setting % FP_ALGORITHM_COUNT);
        query.ties = setting == FP_ALGORITHM_COUNT ? FP_TIES_STRAIGHT : query.ties;
        for (size_t prepared = 0; prepared < 2; prepared++) {
            query.preparation = prepared ? preparation : NULL;
            check_algorithm(live, &truth, query, search, seen);
            expanded[prepared] +=
                fp_search_status(search) == FP_STATUS_FOUND ? fp_search_expanded(search) : 0;
        }
    }
    seen->guided += expanded[0] != expanded[1];

    truth.query.nearest = false;
    const fp_query query = world_query(&truth);
    fp_path path = {0};
    assert_int_equal(fp_find_path(search, live->unit, &query, &path), FP_OK);
    assert_int_equal(path.status, assert_cheapest(search, &truth));
    fp_path_free(&path);

    fp_range range = {0};
    truth.query.max_cost = 9.12345 * truth.def.rules.straight;
    assert_int_equal(fp_find_range(search, live->unit, &query, truth.query.max_cost, &range),
                     FP_OK);
    assert_int_equal(range.count,
                     brute_fits(&truth, query.start) ? assert_flood(search, &truth) : 0);
    fp_range_free(&range);
}

static void check_regions(const live_world *live, const fp_preparation *preparation,
                          coverage *seen) {
    world simple = live->place;
    const fp_query *query = &live->place.query;
    simple.query = (fp_query){.start = query->start, .goal = query->goal, .arrive = query->arrive};
    const fp_reach_answer answer =
        fp_can_reach(preparation, query->start, query->goal, query->arrive);
    double cost = 0;
    if (answer != FP_REACH_UNKNOWN) {
        assert_int_equal(answer == FP_REACH_YES, brute_solve(&simple, &cost) == FP_STATUS_FOUND);
        seen->certain++;
    }
}

static void check_flow_field(const live_world *live, const world *truth, uint64_t *seed,
                             coverage *seen) {
    fp_flow *flow = new_flow();
    fp_query query = world_query(truth);
    world goal = *truth;
    assert_int_equal(fp_flow_begin(flow, live->unit, &query), FP_OK);
    assert_int_equal(fp_flow_advance(flow, FP_ALL_STEPS), flow_status_of(&goal));
    assert_flow_at(flow, goal, query.start);
    assert_flow_at(flow, goal, (fp_pose){random_pose(live, seed).cell, query.start.heading});

    /* Steering knows no blocked cells. It goes round the occupants, which this field ignores. */
    goal.query.blocked_count = query.blocked_count = 0;
    query.avoid.nobody = true;
    assert_int_equal(fp_flow_begin(flow, live->unit, &query), FP_OK);
    fp_flow_advance(flow, FP_ALL_STEPS);
    seen->steered += assert_steering(flow, live, &goal);
    fp_flow_destroy(flow);
}

static void check_moves_one_by_one(live_world live, world truth, uint64_t *seed, coverage *seen) {
    live.place.query.blocked_count = truth.query.blocked_count = 0;
    world unfenced = truth;
    memset(unfenced.def.edge_costs, 0, sizeof unfenced.def.edge_costs);
    unfenced.def.climb = unfenced.def.drop = FP_MAX_HEIGHT;
    for (int i = 0; i < 40; i++) {
        fp_pose path[2] = {truth.query.start};
        /* Which occupants count depends on the path's first pose, if `within` is set. */
        path[0].cell = truth.query.avoid.within == 0 ? random_pose(&live, seed).cell : path[0].cell;
        check_pose(&live, path[0]);
        path[1] = random_pose_near(&live, path[0], seed);
        seen->refused_steps += assert_path_check(&live, &truth, path, 2) == 1 &&
                               brute_move_cost(&unfenced, path[0], path[1]) >= 0;
    }
    for (int i = 0; i < 12 && live.occupant_count > 0; i++) {
        assert_claim(&live, random_pose_near(&live, live.held[0][0], seed));
        fp_occupant_move(live.occupants[0], live.held[0][0]);
        live.held[0][1] = live.held[0][0];
    }
}

static void check_explanations(const live_world *live, coverage *seen) {
    const fp_query query = world_query(&live->place);
    fp_explanation why;
    assert_int_equal(fp_explain(live->unit, &query, NULL, NULL, &why), FP_OK);
    assert_explanation(&live->place, &why);
    seen->causes |= 1U << why.cause;
    fp_explanation_free(&why);
}

/* The state is the worst of what the edits since `before` did to any cell or crossing. */
static void check_state(const fp_preparation *preparation, const world *before, const world *now,
                        coverage *seen) {
    bool cheaper = false;
    bool dearer = false;
    for (size_t i = 0; i < brute_pose_count(now); i++) {
        const fp_pose side = brute_pose(now, i);
        const world *places[2] = {before, now};
        double crossings[2];
        double cells[2];
        for (size_t at = 0; at < 2; at++) {
            crossings[at] = brute_crossing(places[at], side.cell, side.heading);
            cells[at] = now->def.costs[fp_map_get(places[at]->map, side.cell)];
            cells[at] = cells[at] == FP_IMPASSABLE
                            ? INFINITY
                            : cells[at] * fp_map_cost(places[at]->map, side.cell);
        }
        cheaper |= crossings[1] < crossings[0] || cells[1] < cells[0];
        dearer |= crossings[1] > crossings[0] || cells[1] > cells[0];
    }
    assert_int_equal(fp_preparation_status(preparation), cheaper  ? FP_PREPARATION_STALE
                                                         : dearer ? FP_PREPARATION_LOOSE
                                                                  : FP_PREPARATION_CURRENT);
    seen->stale += cheaper;
    seen->loose += dearer && !cheaper;
}

/* Edits a cell, an edge or a height under a search and a flow field. */
static void check_edit(const live_world *live, const fp_preparation *preparation, fp_search *search,
                       uint64_t *seed, coverage *seen) {
    fp_query query = world_query(&live->place);
    query.survives_edits = true;
    query.preparation = random_below(seed, 2) ? preparation : NULL;
    query.algorithm = fp_fastest_algorithm(live->unit, &query);
    fp_flow *flow = new_flow();
    assert_int_equal(fp_flow_begin(flow, live->unit, &query), FP_OK);
    assert_int_equal(fp_search_begin(search, live->unit, &query), FP_OK);
    const bool flowing = fp_flow_advance(flow, 2) == FP_STATUS_SEARCHING;
    const bool paused = fp_search_advance(search, 2) == FP_STATUS_SEARCHING;
    if (random_below(seed, 4) == 0) {
        edit_scene(live, seed);
    } else {
        edit_edges(&live->place, seed, EDIT_FENCES | EDIT_ONE_WAY | EDIT_HEIGHTS);
    }
    const world truth = world_with_occupants(live);
    if (paused && fp_search_advance(search, FP_ALL_STEPS) != FP_STATUS_MAP_CHANGED) {
        assert_cheapest(search, &truth);
        seen->survived++;
    }
    if (flowing && fp_flow_advance(flow, FP_ALL_STEPS) != FP_STATUS_MAP_CHANGED) {
        seen->current_flows += assert_flow_at(flow, truth, query.start);
    }
    query.preparation = preparation;
    query.survives_edits = false;
    query.algorithm = fp_fastest_algorithm(live->unit, &query);
    solve(search, live->unit, &query);
    assert_cheapest(search, &truth);
    check_regions(live, preparation, seen);
    fp_flow_destroy(flow);
    fp_map_destroy(truth.map);
}

static void check_every_consumer(const live_world *live, uint64_t *seed, coverage *seen) {
    fp_search *search = new_search();
    const fp_preparation_def def = {FP_MAX_LANDMARKS, live->place.query.start.heading};
    fp_preparation *preparation = prepared(live->unit, &def);
    const world truth = world_with_occupants(live);
    check_searches(live, truth, preparation, search, seen);
    check_regions(live, preparation, seen);
    check_flow_field(live, &truth, seed, seen);
    /* Explanations are slow to check, but a corner is seldom the cause, so none is missed. */
    const fp_rules *rules = &live->place.def.rules;
    if (random_below(seed, 4) == 0 || (fp_map_grid(truth.map) == FP_GRID_SQUARE &&
                                       rules->moves == 8 && rules->corners != FP_CORNERS_ALWAYS)) {
        check_explanations(live, seen);
    }
    world before = live->place;
    assert_int_equal(fp_map_copy(live->place.map, fp_map_grid(before.map), &before.map), FP_OK);
    for (int edit = 0; edit < 3; edit++) {
        check_edit(live, preparation, search, seed, seen);
        check_state(preparation, &before, &live->place, seen);
    }
    fp_map_destroy(before.map);
    fp_map_destroy(truth.map);

    const world edited = world_with_occupants(live);
    check_moves_one_by_one(*live, edited, seed, seen);
    fp_map_destroy(edited.map);
    fp_preparation_destroy(preparation);
    fp_search_destroy(search);
}

typedef enum fence_kind { WITH_GAP, SEALED, SHUT_EASTWARD, SHUT_WESTWARD, FENCE_KINDS } fence_kind;

enum { GAP_ROWS = 4 };

/* A fence down the map, east of this column. The gap, if it has one, is at the bottom. */
static void fence_after(const world *place, int32_t column, fence_kind kind) {
    const int32_t end = fp_map_height(place->map) - (kind == WITH_GAP ? GAP_ROWS : 0);
    for (int32_t i = 0; i < 2 * end; i++) {
        const fp_cell cell = {column + i % 2, i / 2};
        for (int side = 0; side < fp_grid_headings(fp_map_grid(place->map)); side++) {
            const bool eastward = cell.x == column;
            if ((brute_neighbour(place, cell, side).x > column) == eastward &&
                kind != (eastward ? SHUT_WESTWARD : SHUT_EASTWARD)) {
                assert_int_equal(fp_map_set_edge(place->map, cell, side, FP_WALL,
                                                 kind <= SEALED ? FP_BOTH_WAYS : FP_ONE_WAY),
                                 FP_OK);
            }
        }
    }
}

/* An empty map, and a route from west to east along its top. */
static world field(fp_grid grid, int32_t width, int32_t height, const char *shape) {
    world place = {.map = blank_map(grid, width, height),
                   .def = fp_default_unit_def(),
                   .query = fp_default_query((fp_cell){2, 2}, (fp_cell){width - 3, 2})};
    world_set_shape(&place, shape);
    return place;
}

static void check_fence(world place, fence_kind kind, uint64_t *seed, coverage *seen) {
    double direct = 0;
    assert_int_equal(brute_solve(&place, &direct), FP_STATUS_FOUND);
    fence_after(&place, fp_map_width(place.map) / 2 - 1, kind);
    live_world live = live_world_of(&place, "1x1", false, seed);
    live.place.query.avoid.nobody = true;
    move_occupants(&live, seed);

    fp_path path = {0};
    assert_int_equal(fp_find_path(NULL, live.unit, &live.place.query, &path), FP_OK);
    assert_int_equal(path.status, kind == WITH_GAP || kind == SHUT_WESTWARD ? FP_STATUS_FOUND
                                                                            : FP_STATUS_NO_PATH);
    assert_true(path.status != FP_STATUS_FOUND || (path.cost > direct + 0.5) == (kind == WITH_GAP));
    fp_path_free(&path);
    check_every_consumer(&live, seed, seen);
    live_world_destroy(&live);
}

static void a_fence_with_a_gap_sealed_or_one_way_is_obeyed_on_every_grid(void **state) {
    (void)state;
    static const char *const shapes[] = {"1x1", "2x2", "triangle"};
    uint64_t seed = 1;
    coverage seen = {0};
    /* After the five grids come squares with the other rules for corners, and with 4 moves. */
    for (int rules = 0; rules < 8; rules++) {
        for (size_t i = 0; i < COUNT(shapes) * FENCE_KINDS; i++) {
            world place =
                field(rules < 5 ? (fp_grid)rules : FP_GRID_SQUARE, 12, 11, shapes[i / FENCE_KINDS]);
            place.def.rules.corners = rules == 5   ? FP_CORNERS_ONE
                                      : rules == 6 ? FP_CORNERS_ALWAYS
                                                   : FP_CORNERS_NEVER;
            place.def.rules.moves = rules == 7 ? 4 : 8;
            check_fence(place, (fence_kind)(i % FENCE_KINDS), &seed, &seen);
        }
    }
    assert_true(seen.slides > 100 && seen.guided > 10 && seen.survived > 20 &&
                seen.refused_steps > 20);
}

/* The fence lies between two words of the bitmaps, or next to that place. */
static void a_fence_is_obeyed_where_floods_cross_words(void **state) {
    (void)state;
    uint64_t seed = 2;
    coverage seen = {0};
    for (int i = 0; i < scaled(15) * FENCE_KINDS; i++) {
        const int32_t width = 2 * (62 + i / FENCE_KINDS % 3);
        world place = field((fp_grid)(i % 5), width, 9, "1x1");
        place.query.start.cell.x = width / 2 - 3;
        place.query.goal.x = width / 2 + 2;
        place.def.rules.corners = i % 2 ? FP_CORNERS_ALWAYS : FP_CORNERS_NEVER;
        check_fence(place, (fence_kind)(i % FENCE_KINDS), &seed, &seen);
    }
    assert_true(seen.found > 0 && seen.no_path > 0);
}

static void jump_point_search_says_that_it_cannot_take_fences(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 4, 4);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){3, 0});
    query.algorithm = FP_ALGORITHM_JPS;
    assert_int_equal(fp_map_set_edge(map, (fp_cell){1, 0}, 0, FP_WALL, FP_ONE_WAY), FP_OK);
    assert_int_equal(fp_search_begin(search, unit, &query), FP_ERROR_JPS_EDGES);
    assert_false(has_traits(unit, TRAIT_SYMMETRIC));
    assert_int_equal(fp_map_set_edge(map, (fp_cell){2, 0}, 2, FP_WALL, FP_ONE_WAY), FP_OK);
    assert_true(has_traits(unit, TRAIT_SYMMETRIC));
    assert_int_equal(fp_map_set_edge(map, (fp_cell){1, 0}, 0, FP_NO_EDGE, FP_BOTH_WAYS), FP_OK);
    assert_int_equal(fp_map_set_height_at(map, (fp_cell){1, 0}, 1), FP_OK);
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_int_equal(fp_map_set_height_at(map, (fp_cell){1, 0}, 2), FP_OK);
    assert_int_equal(fp_search_begin(search, unit, &query), FP_ERROR_JPS_EDGES);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* The map is large enough for a brief explanation to take its shortcuts. A thick wall hides the end
 * of the fence, and the gap in it. */
static void a_brief_explanation_opens_one_edge_and_not_two_cells(void **state) {
    (void)state;
    enum { WIDTH = 200, HEIGHT = 200, COLUMN = 99 };
    uint64_t seed = 3;
    for (fence_kind kind = WITH_GAP; kind <= SHUT_EASTWARD; kind++) {
        world place = field(FP_GRID_SQUARE, WIDTH, HEIGHT, "1x1");
        fp_map_fill(place.map, (fp_cell){COLUMN, HEIGHT - 70}, 2, 70, FP_WALL);
        fence_after(&place, COLUMN, kind);
        live_world live = live_world_of(&place, "1x1", true, &seed);
        fp_explanation why;
        assert_int_equal(fp_explain_briefly(live.unit, &place.query, NULL, NULL, &why), FP_OK);
        assert_int_equal(why.status, FP_STATUS_NO_PATH);
        assert_int_equal(why.clear.count, 0);
        assert_int_equal(why.clear_edges.count, 1);
        assert_int_equal(why.clear_edges.edges[0].cell.x, COLUMN);
        fp_explanation_free(&why);
        live_world_destroy(&live);
    }
}

/* One way round the diagonal is fenced and an occupant stands on the other, though either would do.
 */
static void a_claim_needs_the_way_round_that_has_no_fence(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 2, 2);
    fp_unit_def def = fp_default_unit_def();
    def.rules.corners = FP_CORNERS_ONE;
    def.edge_costs['r'] = 3;
    fp_unit *unit = unit_on(map, &def);
    assert_int_equal(fp_map_set_edge(map, (fp_cell){0, 0}, 0, FP_WALL, FP_ONE_WAY), FP_OK);
    fp_occupant *self = new_occupant(map, unit, (fp_cell){0, 0});
    fp_occupant *other = new_occupant(map, unit, (fp_cell){0, 1});
    const fp_pose corner = {{1, 1}, 0};
    fp_occupant *blocker = NULL;
    assert_int_equal(fp_occupant_claim(self, corner).kind, FP_MOVE_NONE);
    assert_int_equal(fp_occupant_blockers(self, corner, &blocker, 1), 1);
    assert_ptr_equal(blocker, other);
    assert_int_equal(fp_occupant_move(other, (fp_pose){{1, 0}, 0}), FP_OK);
    assert_int_equal(fp_occupant_claim(self, corner).kind, FP_MOVE_STEP);

    /* Now the free way has a river, and the claim pays for it. */
    assert_int_equal(fp_map_set_edge(map, (fp_cell){0, 0}, 0, FP_NO_EDGE, FP_ONE_WAY), FP_OK);
    assert_int_equal(fp_map_set_edge(map, (fp_cell){0, 0}, 1, 'r', FP_ONE_WAY), FP_OK);
    assert_close(fp_occupant_claim(self, corner).cost, sqrt(2) + 3);
    fp_occupant_destroy(other);
    fp_occupant_destroy(self);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void a_larger_unit_may_cover_a_goal_that_a_small_one_cannot_get_to(void **state) {
    (void)state;
    uint64_t seed = 6;
    world place = field(FP_GRID_SQUARE, 6, 6, "1x1");
    fence_after(&place, place.query.start.cell.x, SHUT_EASTWARD);
    live_world live = live_world_of(&place, "1x1", true, &seed);
    fp_explanation why;
    assert_int_equal(fp_explain(live.unit, &place.query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.status, FP_STATUS_NO_PATH);
    assert_int_equal(why.largest, 6);
    fp_explanation_free(&why);
    live_world_destroy(&live);
}

static world any_world(uint64_t *seed) {
    const int mix = random_below(seed, 1 << 10);
    const world_options options = {.width = 11,
                                   .height = 11,
                                   .terrain = (mix & 3) == 0,
                                   .turns = (mix & 12) == 0,
                                   .facing = (mix & 48) == 0,
                                   .links = (mix & 192) == 0,
                                   .goals = mix & 256,
                                   .blocked = mix & 512};
    world place = random_world(seed, options);
    while (fp_map_width(place.map) * fp_map_height(place.map) < (mix % 5 == 0 ? 81 : 12)) {
        fp_map_destroy(place.map);
        place = random_world(seed, options);
    }
    for (int kind = 0; options.terrain && kind < 3; kind++) {
        place.def.costs['a' + kind] = 0.5 + kind;
    }
    return place;
}

static void random_edges_and_heights_are_obeyed_by_every_kind_of_unit(void **state) {
    (void)state;
    static const int sorts[] = {EDIT_FENCES, EDIT_FENCES | EDIT_ONE_WAY, EDIT_HEIGHTS,
                                EDIT_FENCES | EDIT_ONE_WAY | EDIT_HEIGHTS};
    uint64_t seed = 4;
    coverage seen = {0};
    for (int round = 0; round < scaled(3000); round++) {
        world place = any_world(&seed);
        choose_edge_rules(&place, &seed, random_below(&seed, 2));
        const int flags = sorts[round % COUNT(sorts)];
        const int area = fp_map_width(place.map) * fp_map_height(place.map);
        const int edits = random_below(&seed, 2 + area / 2 / (int)place.offset_count);

        /* Some edits come before the unit, and some after. */
        const int early = random_below(&seed, 2) ? random_below(&seed, edits + 1) : 0;
        for (int i = 0; i < early; i++) {
            edit_edges(&place, &seed, flags);
        }
        live_world live = live_world_of(&place, "1x1", round % 3 == 0, &seed);
        for (int i = early; i < edits; i++) {
            edit_edges(&place, &seed, flags);
        }
        shuffle_world(&live, &seed);
        check_every_consumer(&live, &seed, &seen);
        live_world_destroy(&live);
    }
    assert_true(seen.current_flows > scaled(100) && seen.loose > scaled(500) &&
                seen.stale > scaled(500));
    assert_true(seen.found > scaled(5000) && seen.no_path > scaled(1000) &&
                seen.partial > scaled(500));
    assert_true(seen.slides > scaled(1000) && seen.guided > scaled(40) &&
                seen.certain > scaled(1000));
    assert_true(seen.survived > scaled(200) && seen.steered > scaled(5) &&
                seen.refused_steps > scaled(1000));
    const uint32_t wanted = 1U << FP_CAUSE_CORNERS | 1U << FP_CAUSE_CANNOT_TURN |
                            1U << FP_CAUSE_TOO_BIG | 1U << FP_CAUSE_NO_WAY;
    assert_int_equal(seen.causes & wanted, wanted);
}

/* Wide maps and long shapes, so that runs and edits cross the words of the bitmaps. */
static void tables_follow_edits_for_long_shapes_on_wide_maps(void **state) {
    (void)state;
    static const char *const shapes[] = {"65x1", "1x40", "40x3", "disc2", "1x1"};
    uint64_t seed = 7;
    int fitting = 0;
    for (int round = 0; round < scaled(250); round++) {
        const char *shape = shapes[round / 5 % COUNT(shapes)];
        world place =
            field((fp_grid)(round % 5), 200, shape[2] == '4' || round % 5 > 2 ? 45 : 7, shape);
        place.def.rules.corners = (fp_corners)random_below(&seed, 3);
        choose_edge_rules(&place, &seed, true);
        live_world live = live_world_of(&place, "1x1", true, &seed);
        const int area = fp_map_width(place.map) * fp_map_height(place.map);
        for (int i = 0; i < area / 4 / (int)place.offset_count; i++) {
            edit_edges(&place, &seed, EDIT_FENCES | EDIT_ONE_WAY | EDIT_HEIGHTS);
        }
        for (int i = 0; i < 60; i++) {
            const fp_pose pose = {random_pose(&live, &seed).cell, 0};
            check_pose(&live, pose);
            fitting += fp_unit_fits(live.unit, pose);
        }
        live_world_destroy(&live);
    }
    assert_true(fitting > scaled(3000));
}

/* The brute force reads the map's storage, so this holds the storage to plain arrays. */
static void a_map_keeps_what_is_written_and_so_do_its_copies(void **state) {
    (void)state;
    enum { WIDTH = 5, HEIGHT = 4, AREA = WIDTH * HEIGHT };
    uint64_t seed = 8;
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        const world place = field(grid, WIDTH, HEIGHT, "1x1");
        const int sides = fp_grid_headings(grid);
        uint8_t kinds[6][AREA];
        uint8_t levels[AREA] = {0};
        memset(kinds, FP_NO_EDGE, sizeof kinds);
        for (int i = 0; i < 100; i++) {
            const fp_cell corner = {random_below(&seed, WIDTH - 1),
                                    random_below(&seed, HEIGHT - 1)};
            const int side = random_below(&seed, sides);
            const fp_ways ways = (fp_ways)random_below(&seed, 2);
            uint8_t block[4];
            for (int at = 0; at < 4; at++) {
                const fp_cell cell = {corner.x + at % 2, corner.y + at / 2};
                const fp_cell beyond = brute_neighbour(&place, cell, side);
                block[at] = levels[cell.y * WIDTH + cell.x] =
                    (uint8_t) ".#r"[random_below(&seed, 3)];
                if (fp_map_contains(place.map, beyond)) {
                    uint8_t *back = &kinds[(side + sides / 2) % sides][beyond.y * WIDTH + beyond.x];
                    kinds[side][cell.y * WIDTH + cell.x] = block[at];
                    *back = ways == FP_BOTH_WAYS ? block[at] : *back;
                }
            }
            assert_int_equal(fp_map_write_edges(place.map, corner, 2, 2, side, block, ways), FP_OK);
            assert_int_equal(fp_map_write_heights(place.map, corner, 2, 2, block), FP_OK);
        }
        fp_map *copy = NULL;
        assert_int_equal(fp_map_copy(place.map, grid, &copy), FP_OK);
        size_t rivers = 0;
        for (int i = 0; i < sides * AREA; i++) {
            const fp_cell cell = {i % WIDTH, i % AREA / WIDTH};
            assert_int_equal(fp_map_edge(copy, cell, i / AREA), kinds[i / AREA][i % AREA]);
            assert_int_equal(fp_map_edges(place.map, i / AREA)[i % AREA],
                             kinds[i / AREA][i % AREA]);
            assert_int_equal(fp_map_height_at(copy, cell), levels[i % AREA]);
            rivers += kinds[i / AREA][i % AREA] == 'r';
        }
        assert_int_equal(fp_map_edge_count(copy, 'r'), rivers);
        fp_map_destroy(copy);

        assert_int_equal(fp_map_copy(place.map, (fp_grid)((grid + 1) % 5), &copy), FP_OK);
        assert_false(fp_map_has_edges(copy));
        assert_memory_equal(fp_map_heights(copy), levels, AREA);
        fp_map_destroy(copy);
        fp_map_destroy(place.map);
    }
}

static void bad_edits_and_bad_rules_are_refused(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 3, 3);
    const fp_cell cell = {1, 1};
    const uint8_t block[3] = {1, 1, 1};
    assert_int_equal(fp_map_set_edge(map, cell, 4, FP_WALL, FP_BOTH_WAYS), FP_ERROR_HEADING);
    assert_int_equal(fp_map_set_edge(map, cell, -1, FP_WALL, FP_BOTH_WAYS), FP_ERROR_HEADING);
    assert_int_equal(fp_map_set_edge(map, cell, 0, FP_WALL, (fp_ways)2), FP_ERROR_OPTION);
    assert_int_equal(fp_map_write_edges(map, cell, 3, 1, 0, block, FP_ONE_WAY), FP_ERROR_OFF_MAP);
    assert_int_equal(fp_map_write_heights(map, cell, 1, 3, block), FP_ERROR_OFF_MAP);
    assert_true(fp_map_edges(map, 0) == NULL && fp_map_heights(map) == NULL);
    for (int i = 0; i < 5; i++) {
        fp_unit_def def = fp_default_unit_def();
        def.edge_costs['r'] = i == 0 ? -0.5 : i == 1 ? NAN : 0;
        def.climb = i == 2 ? FP_MAX_HEIGHT + 1 : 1;
        def.drop = i == 3 ? -1 : 1;
        def.climb_cost = i == 4 ? INFINITY : 0;
        fp_unit *unit = NULL;
        assert_int_equal(fp_unit_create(map, &def, &unit), FP_ERROR_EDGE_RULES);
    }
    fp_map_destroy(map);
}

/* The door is the only edge, and it is open when the search and the field begin. */
static void a_door_that_closes_far_ahead_stops_no_search_and_is_obeyed(void **state) {
    (void)state;
    world place = field(FP_GRID_SQUARE, 30, 5, "1x1");
    const fp_cell door = {15, 2};
    place.def.edge_costs['o'] = 0;
    place.query.survives_edits = true;
    fp_unit *unit = world_unit(&place);
    assert_int_equal(fp_map_set_edge(place.map, door, 0, 'o', FP_BOTH_WAYS), FP_OK);
    fp_preparation *preparation = prepared(unit, NULL);
    place.query.preparation = preparation;
    fp_search *search = new_search();
    fp_flow *flow = new_flow();
    assert_int_equal(fp_search_begin(search, unit, &place.query), FP_OK);
    assert_int_equal(fp_flow_begin(flow, unit, &place.query), FP_OK);
    fp_search_advance(search, 3);
    fp_flow_advance(flow, 3);
    assert_int_equal(fp_map_set_edge(place.map, door, 0, FP_WALL, FP_BOTH_WAYS), FP_OK);
    assert_int_equal(fp_preparation_status(preparation), FP_PREPARATION_LOOSE);
    assert_int_equal(fp_search_advance(search, FP_ALL_STEPS), FP_STATUS_FOUND);
    assert_cheapest(search, &place);
    assert_int_equal(fp_flow_advance(flow, FP_ALL_STEPS), FP_STATUS_FOUND);
    assert_true(assert_flow_at(flow, place, place.query.start));
    assert_int_equal(fp_map_set_edge(place.map, door, 0, 'o', FP_BOTH_WAYS), FP_OK);
    assert_int_equal(fp_preparation_status(preparation), FP_PREPARATION_CURRENT);
    assert_false(fp_flow_is_current(flow));
    fp_flow_destroy(flow);
    fp_search_destroy(search);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_map_destroy(place.map);
}

/* Each algorithm begins as if the map had no edges, on the unit itself or on its masked copy. */
static void a_search_that_began_without_edges_never_crosses_a_new_fence(void **state) {
    (void)state;
    fp_search *search = new_search();
    for (int setting = 0; setting < 4; setting++) {
        world place = field(FP_GRID_SQUARE, 60, 9, "1x1");
        place.query.survives_edits = true;
        place.query.algorithm = setting / 2 ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
        place.query.blocked_count = (size_t)setting % 2;
        fp_unit *unit = world_unit(&place);
        const fp_query query = world_query(&place);
        assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
        fp_search_advance(search, 1);
        assert_int_equal(fp_map_set_edge(place.map, (fp_cell){30, 2}, 0, FP_WALL, FP_BOTH_WAYS),
                         FP_OK);
        assert_int_equal(fp_search_advance(search, FP_ALL_STEPS), FP_STATUS_MAP_CHANGED);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
}

static void a_preparation_counts_a_river_and_gives_up_its_regions_when_a_door_opens(void **state) {
    (void)state;
    world place = field(FP_GRID_SQUARE, 20, 9, "1x1");
    place.def.edge_costs['r'] = 50;
    fence_after(&place, 9, SEALED);
    fp_unit *unit = world_unit(&place);
    fp_search *search = new_search();
    fp_preparation *preparation = prepared(unit, NULL);
    fp_query query = place.query;
    query.preparation = preparation;
    assert_int_equal(fp_can_reach(preparation, query.start, query.goal, query.arrive), FP_REACH_NO);
    assert_int_equal(fp_map_set_edge(place.map, (fp_cell){9, 2}, 0, 'r', FP_BOTH_WAYS), FP_OK);
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_close(fp_search_cost(search), 65);

    assert_int_equal(fp_preparation_restart(preparation), FP_OK);
    fp_preparation_advance(preparation, FP_ALL_STEPS);
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_true(fp_search_pose_estimate(search, query.start) > 50);
    fp_search_destroy(search);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_map_destroy(place.map);
}

/* Large enough for landmarks, with hills that cost more one way than the other. */
static void prepared_searches_are_cheapest_among_hills_and_rivers(void **state) {
    (void)state;
    uint64_t seed = 9;
    fp_search *search = new_search();
    for (int round = 0; round < scaled(200); round++) {
        world place = field((fp_grid)(round % 5), 20, 16, "1x1");
        choose_edge_rules(&place, &seed, round % 4 > 0);
        place.def.climb = round % 2 ? place.def.climb : place.def.drop;
        live_world live = live_world_of(&place, "1x1", true, &seed);
        fp_preparation *preparation = prepared(live.unit, NULL);
        for (int i = 0; i < 100; i++) {
            edit_edges(&place, &seed, EDIT_FENCES | EDIT_HEIGHTS);
        }
        /* A third keep the preparation of the empty map, by which steps could be pruned. */
        if (round % 3 > 0) {
            assert_int_equal(fp_preparation_restart(preparation), FP_OK);
            fp_preparation_advance(preparation, FP_ALL_STEPS);
        }
        live.place.query.preparation = preparation;
        for (int i = 0; i < 4; i++) {
            shuffle_world(&live, &seed);
            solve(search, live.unit, &live.place.query);
            assert_cheapest(search, &live.place);
            assert_closed_at_cheapest(search, &live.place);
        }
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    fp_search_destroy(search);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fence_with_a_gap_sealed_or_one_way_is_obeyed_on_every_grid),
        cmocka_unit_test(a_fence_is_obeyed_where_floods_cross_words),
        cmocka_unit_test(jump_point_search_says_that_it_cannot_take_fences),
        cmocka_unit_test(a_brief_explanation_opens_one_edge_and_not_two_cells),
        cmocka_unit_test(a_claim_needs_the_way_round_that_has_no_fence),
        cmocka_unit_test(a_larger_unit_may_cover_a_goal_that_a_small_one_cannot_get_to),
        cmocka_unit_test(random_edges_and_heights_are_obeyed_by_every_kind_of_unit),
        cmocka_unit_test(tables_follow_edits_for_long_shapes_on_wide_maps),
        cmocka_unit_test(a_map_keeps_what_is_written_and_so_do_its_copies),
        cmocka_unit_test(bad_edits_and_bad_rules_are_refused),
        cmocka_unit_test(a_door_that_closes_far_ahead_stops_no_search_and_is_obeyed),
        cmocka_unit_test(a_search_that_began_without_edges_never_crosses_a_new_fence),
        cmocka_unit_test(a_preparation_counts_a_river_and_gives_up_its_regions_when_a_door_opens),
        cmocka_unit_test(prepared_searches_are_cheapest_among_hills_and_rivers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
