/* The same input gives the same expansions, paths, costs and explanations with every compiler, with
 * and without SSE2, on Linux, on Windows and in the browser.
 *
 * The hashes promise only that: they are what the engine gives today. When a change is meant to
 * alter its choices, copy in the new hashes from one platform, and the others must then agree. The
 * file makes its own levels, and draws one random number in a statement, because compilers evaluate
 * arguments in different orders. */
#include "fixtures.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct family {
    uint64_t seed;
    int levels;
    int32_t side; /* at most */
    bool terrain, turns, jumps;
} family;

typedef struct sample {
    fp_map *map;
    fp_unit *unit;
    fp_query query;
} sample;

static void mix(uint64_t *hash, int64_t value) {
    *hash = (*hash ^ (uint64_t)value) * 0x9E3779B97F4A7C15U;
    *hash ^= *hash >> 29;
}

/* Rounded, so that the last bits of a sum do not matter. */
static void mix_cost(uint64_t *hash, double cost) {
    mix(hash, llround(cost * 1021));
}

static void mix_pose(uint64_t *hash, fp_pose pose) {
    mix(hash, pose.cell.x);
    mix(hash, pose.cell.y);
    mix(hash, pose.heading);
}

static void mix_cells(uint64_t *hash, fp_cell_list list) {
    mix(hash, (int64_t)list.count);
    for (size_t i = 0; i < list.count; i++) {
        mix_pose(hash, (fp_pose){list.cells[i], 0});
    }
}

static fp_cell any_cell(const fp_map *map, uint64_t *seed) {
    const int32_t x = random_below(seed, fp_map_width(map));
    return (fp_cell){x, random_below(seed, fp_map_height(map))};
}

static fp_unit_def any_unit(fp_grid grid, const family *kind, uint64_t *seed) {
    static const char *const shapes[] = {"1x1", "1x1", "2x2", "3x3", "3x1", "triangle", "disc1"};
    static const double lengths[][2] = {
        {1, 1.4142135623730951}, {10, 14}, {1, 1}, {1, 2}, {0.37, 0.5123456}};
    static const double costs[] = {0.01, 0.5, 1, 2, 3, 7.77, 1000, FP_IMPASSABLE};
    static const double turn_costs[] = {0, 0.25, 1, 5, 2.718281828, 40000};
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(grid, shapes[random_below(seed, COUNT(shapes))], &def.shape);
    if (random_below(seed, 4) == 0) {
        const int32_t a = random_below(seed, 5) - 2;
        fp_shape_set(&def.shape, (fp_offset){a, random_below(seed, 5) - 2}, true);
    }
    const double *length = lengths[random_below(seed, COUNT(lengths))];
    def.rules.straight = length[0];
    def.rules.diagonal = length[1];
    if (!kind->jumps) {
        def.rules.moves = random_below(seed, 3) > 0 ? 8 : 4;
        def.rules.corners = (fp_corners)random_below(seed, 3);
    }
    for (int terrain = 'a'; kind->terrain && terrain <= 'c'; terrain++) {
        def.costs[terrain] = costs[random_below(seed, COUNT(costs))];
    }
    def.turns = kind->turns;
    def.turn_cost = turn_costs[random_below(seed, COUNT(turn_costs))];
    return def;
}

static sample any_sample(const family *kind, int most_walls_percent, uint64_t *seed) {
    const fp_grid grid =
        kind->jumps || random_below(seed, 3) == 0 ? FP_GRID_SQUARE : 1 + random_below(seed, 4);
    const int32_t width = 2 + random_below(seed, kind->side - 1);
    const int32_t height = 2 + random_below(seed, kind->side - 1);
    sample made = {.map = blank_map(grid, width, height)};
    const fp_unit_def def = any_unit(grid, kind, seed);
    for (int left = kind->terrain ? width * height / 2 : 0; left > 0; left--) {
        const fp_cell cell = any_cell(made.map, seed);
        fp_map_set(made.map, cell, (uint8_t)('a' + random_below(seed, 3)));
    }
    made.unit = unit_on(made.map, &def);
    const int walls = width * height * random_below(seed, most_walls_percent) / 100;
    for (int left = walls / (int)fp_shape_offsets(&def.shape, NULL, 0); left > 0; left--) {
        fp_map_set(made.map, any_cell(made.map, seed), FP_WALL);
    }
    const fp_cell goal = any_cell(made.map, seed);
    made.query = fp_default_query(any_cell(made.map, seed), goal);
    made.query.start.heading = random_below(seed, fp_grid_headings(grid));
    made.query.arrive = (fp_arrive)random_below(seed, 2);
    for (int tries = 0; tries < 6 && !fp_unit_fits(made.unit, made.query.start); tries++) {
        made.query.start.cell = any_cell(made.map, seed);
    }
    return made;
}

static void mix_step(uint64_t *hash, fp_search *search) {
    const fp_step step = fp_search_last_step(search);
    const fp_node node = fp_search_node(search, step.pose);
    mix_pose(hash, step.pose);
    mix_pose(hash, node.parent);
    mix_cost(hash, node.g);
    mix_cost(hash, node.h);
    mix_cost(hash, node.f);
    for (size_t i = 0; i < step.successor_count; i++) {
        mix_pose(hash, step.successors[i].pose);
        mix(hash, step.successors[i].outcome);
        mix_cost(hash, step.successors[i].previous_g);
    }
}

static void mix_search(uint64_t *hash, fp_search *search, const sample *level) {
    assert_int_equal(fp_search_begin(search, level->unit, &level->query), FP_OK);
    while (fp_search_advance(search, 1) == FP_STATUS_SEARCHING) {
        mix_step(hash, search);
    }
    mix(hash, fp_search_status(search));
    mix(hash, (int64_t)fp_search_expanded(search));
    mix_cost(hash, fp_search_cost(search));
    const size_t length = fp_search_path(search, NULL, 0);
    fp_pose *path = calloc(length + 1, sizeof *path);
    fp_search_path(search, path, length);
    for (size_t i = 0; i < length; i++) {
        mix_pose(hash, path[i]);
    }
    free(path);
}

/* Every level gets the default query, then each algorithm and tie rule with some estimate. */
static uint64_t hash_searches(family kind) {
    static const double weights[] = {1, 1, 1, 0.5, 2.5};
    uint64_t hash = 0;
    fp_search *search = new_search();
    for (int i = 0; i < kind.levels; i++) {
        sample level = any_sample(&kind, 50, &kind.seed);
        fp_query *query = &level.query;
        query->algorithm = kind.jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
        mix_search(&hash, search, &level);
        for (int setting = 0; setting < (kind.jumps ? 3 : 12); setting++) {
            query->algorithm = kind.jumps ? FP_ALGORITHM_JPS : (fp_algorithm)(setting / 3);
            query->ties = (fp_ties)(setting % 3);
            query->heuristic = (fp_heuristic)random_below(&kind.seed, FP_HEURISTIC_ZERO + 1);
            query->weight = weights[random_below(&kind.seed, COUNT(weights))];
            query->flood = random_below(&kind.seed, 20) == 0;
            mix_search(&hash, search, &level);
        }
        fp_unit_destroy(level.unit);
        fp_map_destroy(level.map);
    }
    fp_search_destroy(search);
    return hash;
}

static void mix_explanation(uint64_t *hash, const sample *level) {
    fp_explanation why;
    assert_int_equal(fp_explain(level->unit, &level->query, NULL, NULL, &why), FP_OK);
    mix(hash, why.status);
    mix(hash, why.largest);
    mix(hash, why.repairable);
    mix_cells(hash, why.blockers);
    mix_cells(hash, why.clear);
    const int32_t area = fp_map_width(level->map) * fp_map_height(level->map);
    for (int32_t i = 0; why.reachable != NULL && i < area; i++) {
        mix(hash, why.reachable[i]);
    }
    for (size_t i = 0; i < why.nearest_length; i++) {
        mix_pose(hash, why.nearest_path[i]);
    }
    mix(hash, why.has_gap);
    mix_pose(hash, why.gap_from);
    mix_pose(hash, why.gap_to);
    fp_explanation_free(&why);
}

static uint64_t hash_explanations(family kind) {
    uint64_t hash = 0;
    for (int i = 0; i < kind.levels; i++) {
        const sample level = any_sample(&kind, 200, &kind.seed);
        mix_explanation(&hash, &level);
        fp_unit_destroy(level.unit);
        fp_map_destroy(level.map);
    }
    return hash;
}

typedef void mixer(uint64_t *hash, fp_search *search, sample *level, uint64_t *seed);

/* Remakes the unit, perhaps with facing, a run before each turn, and links. */
static void add_moves(sample *level, uint64_t *seed) {
    static const double factors[] = {0, 1, 1.3, 2.5};
    fp_unit_def def = *fp_unit_definition(level->unit);
    def.facing.enabled = random_below(seed, 2);
    def.facing.veer = factors[random_below(seed, COUNT(factors))];
    def.facing.sideways = factors[random_below(seed, COUNT(factors))];
    def.facing.reverse = factors[random_below(seed, COUNT(factors))];
    def.turn_run = def.facing.enabled && def.turns ? random_below(seed, 3) : 0;
    def.fixed_shape = random_below(seed, 4) == 0;
    fp_link links[4] = {0};
    def.links = links;
    def.link_count = (size_t)random_below(seed, COUNT(links) + 1);
    for (size_t i = 0; i < def.link_count; i++) {
        links[i].from = any_cell(level->map, seed);
        links[i].to = any_cell(level->map, seed);
        links[i].cost = random_below(seed, 40) / 3.0;
        links[i].two_way = random_below(seed, 2);
    }
    fp_unit_destroy(level->unit);
    level->unit = unit_on(level->map, &def);
}

static void mix_every_bit(uint64_t *hash, double cost) {
    int64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    mix(hash, bits);
}

static void mix_goals(uint64_t *hash, fp_search *search, sample *level, uint64_t *seed) {
    add_moves(level, seed);
    fp_cell cells[6];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = any_cell(level->map, seed);
    }
    fp_query *query = &level->query;
    query->goals = cells;
    query->goal_count = (size_t)random_below(seed, 4);
    query->blocked = cells + 3;
    query->blocked_count = (size_t)random_below(seed, 4);
    query->range = random_below(seed, 3);
    query->has_goal_heading = fp_unit_definition(level->unit)->turns && random_below(seed, 2);
    query->nearest = random_below(seed, 2);
    query->ties = (fp_ties)random_below(seed, FP_TIES_STRAIGHT + 1);
    mix_search(hash, search, level);
    mix_every_bit(hash, fp_search_cost(search));
    fp_waypoints waypoints;
    assert_int_equal(fp_search_smooth(search, &waypoints), FP_OK);
    for (size_t i = 0; i < waypoints.count; i++) {
        mix_pose(hash, waypoints.poses[i]);
    }
    mix_cost(hash, waypoints.length);
    mix_explanation(hash, level);
    query->goals = query->blocked = NULL;
}

static void mix_flow(uint64_t *hash, fp_search *search, sample *level, uint64_t *seed) {
    (void)search;
    add_moves(level, seed);
    fp_flow *flow = NULL;
    assert_int_equal(fp_flow_create(NULL, &flow), FP_OK);
    assert_int_equal(fp_flow_begin(flow, level->unit, &level->query), FP_OK);
    mix(hash, fp_flow_advance(flow, FP_ALL_STEPS));
    for (int i = 0; i < 50; i++) {
        const fp_pose pose = {any_cell(level->map, seed), level->query.start.heading};
        const fp_flow_node node = fp_flow_at(flow, pose);
        mix_pose(hash, node.next.to);
        mix_every_bit(hash, node.cost);
    }
    fp_flow_destroy(flow);
}

static uint64_t hash_levels(mixer *mix_level, uint64_t seed, int levels) {
    uint64_t hash = 0;
    fp_search *search = new_search();
    for (int i = 0; i < levels; i++) {
        const family kind = {.side = 30, .terrain = i % 2, .turns = i % 3 == 0};
        sample level = any_sample(&kind, 50, &seed);
        mix_level(&hash, search, &level, &seed);
        fp_unit_destroy(level.unit);
        fp_map_destroy(level.map);
    }
    fp_search_destroy(search);
    return hash;
}

enum { SIDE = 40, OCCUPANTS = 12 };

static void mix_move(uint64_t *hash, fp_move move, double cost) {
    mix_pose(hash, move.to);
    mix_every_bit(hash, move.cost);
    mix_every_bit(hash, cost);
}

/* Occupants follow a field. Now and then one also searches, through an edit. */
static uint64_t hash_game(fp_grid grid, bool turns) {
    fp_map *map = blank_map(grid, SIDE, SIDE);
    scatter(map, 3);
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(grid, "2x1", &def.shape);
    def.costs[','] = 2.7;
    def.turns = turns;
    def.turn_cost = 0.3;
    def.facing = (fp_facing){turns, 1.1, 0, 1.9};
    fp_unit *unit = unit_on(map, &def);
    fp_occupant *occupants[OCCUPANTS];
    for (int32_t i = 0; i < OCCUPANTS; i++) {
        occupants[i] = new_occupant(map, unit, (fp_cell){2, 2 + 3 * i});
    }
    fp_flow *flow = new_flow();
    fp_search *search = new_search();
    fp_query query = fp_default_flow_query((fp_cell){SIDE - 3, SIDE / 2});
    assert_int_equal(fp_flow_begin(flow, unit, &query), FP_OK);
    assert_int_equal(fp_flow_advance(flow, FP_ALL_STEPS), FP_STATUS_FOUND);
    uint64_t hash = 0;
    for (int32_t turn = 0; turn < 30 * OCCUPANTS; turn++) {
        fp_occupant *self = occupants[turn % OCCUPANTS];
        query.start = fp_occupant_pose(self);
        query.avoid = (fp_avoid){.self = self};
        const fp_move move =
            fp_occupant_claim(self, fp_flow_steer(flow, query.start, &query.avoid).to);
        mix_move(&hash, move, fp_flow_at(flow, move.to).cost);
        fp_occupant_move(self, move.to);
        if (turn % 11 == 0) {
            assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
            fp_search_advance(search, 10);
            fp_map_set(map, (fp_cell){SIDE - 1, turn % SIDE}, FP_WALL);
            fp_search_advance(search, FP_ALL_STEPS);
            fp_move moves[8] = {0};
            fp_search_moves(search, moves, COUNT(moves));
            mix_move(&hash, moves[7], fp_search_cost(search));
        }
    }
    fp_search_destroy(search);
    fp_flow_destroy(flow);
    for (size_t i = 0; i < OCCUPANTS; i++) {
        fp_occupant_destroy(occupants[i]);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    return hash;
}

static void expect_hash(const uint64_t *parts, size_t count, uint64_t expected) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        mix(&hash, (int64_t)parts[i]);
    }
    if (hash != expected) {
        fail_msg("the hash is 0x%016" PRIX64 ", not 0x%016" PRIX64, hash, expected);
    }
}

static void searches_agree(void **state) {
    (void)state;
    const uint64_t parts[] = {
        hash_searches((family){.seed = 1, .levels = 150, .side = 24}),
        hash_searches((family){.seed = 2, .levels = 150, .side = 24, .terrain = true}),
        hash_searches((family){.seed = 3, .levels = 60, .side = 16, .turns = true}),
        hash_searches(
            (family){.seed = 4, .levels = 60, .side = 16, .terrain = true, .turns = true}),
        hash_searches((family){.seed = 5, .levels = 6, .side = 150}),
        hash_searches((family){.seed = 6, .levels = 100, .side = 150, .jumps = true}),
        hash_levels(mix_goals, 11, 300)};
    expect_hash(parts, COUNT(parts), 0x319430B019A99DCAU);
}

static uint64_t hash_variants(family kind) {
    uint64_t hash = 0;
    fp_search *search = new_search();
    for (int i = 0; i < kind.levels; i++) {
        sample level = any_sample(&kind, 50, &kind.seed);
        level.query.ties = (fp_ties)(i % 4);
        for (int slides = 0; slides < 2; slides++) {
            level.query.algorithm = slides ? FP_ALGORITHM_THETA : FP_ALGORITHM_BIDIRECTIONAL;
            mix_search(&hash, search, &level);
        }
        fp_waypoints found;
        assert_int_equal(fp_search_smooth(search, &found), FP_OK);
        mix(&hash, (int64_t)found.count);
        mix_cost(&hash, found.length);
        fp_unit_destroy(level.unit);
        fp_map_destroy(level.map);
    }
    fp_search_destroy(search);
    return hash;
}

static void two_way_and_any_angle_searches_agree(void **state) {
    (void)state;
    const uint64_t parts[] = {
        hash_variants((family){.seed = 21, .levels = 100, .side = 40}),
        hash_variants((family){.seed = 22, .levels = 100, .side = 24, .terrain = true}),
        hash_variants((family){.seed = 23, .levels = 40, .side = 16, .turns = true})};
    expect_hash(parts, COUNT(parts), 0x35B6E77721FCC72CU);
}

static void explanations_agree(void **state) {
    (void)state;
    const uint64_t parts[] = {
        hash_explanations((family){.seed = 7, .levels = 600, .side = 24}),
        hash_explanations((family){.seed = 8, .levels = 300, .side = 24, .terrain = true}),
        hash_explanations((family){.seed = 9, .levels = 300, .side = 18, .turns = true}),
        hash_explanations((family){.seed = 10, .levels = 20, .side = 150})};
    expect_hash(parts, COUNT(parts), 0x9D1F11AB30C61D9EU);
}

/* A game in lockstep needs the same costs to the last bit. */
static void flow_fields_and_games_agree(void **state) {
    (void)state;
    const uint64_t parts[] = {hash_levels(mix_flow, 13, 200), hash_game(FP_GRID_SQUARE, false),
                              hash_game(FP_GRID_SQUARE, true), hash_game(FP_GRID_HEX_EVEN_Q, false),
                              hash_game(FP_GRID_HEX_ODD_R, true)};
    expect_hash(parts, COUNT(parts), 0x35E7572EC512DA21U);
}

/* Units of one kind, on a map large enough at times for fields that are bands. */
static uint64_t hash_plans(family kind, size_t units) {
    uint64_t hash = 0;
    fp_search *search = new_search();
    for (int i = 0; i < kind.levels; i++) {
        sample level = any_sample(&kind, 25, &kind.seed);
        fp_plan *plan = NULL;
        assert_int_equal(fp_plan_create(level.map, kind.seed, &plan), FP_OK);
        for (size_t tries = 0; tries < units; tries++) {
            level.query.start.cell = any_cell(level.map, &kind.seed);
            level.query.goal = any_cell(level.map, &kind.seed);
            level.query.range = 2;
            bool fits = solve(search, level.unit, &level.query) == FP_STATUS_FOUND;
            for (size_t other = fp_plan_summarize(plan).units; fits && other-- > 0;) {
                fits = fp_unit_overlap(level.unit, level.query.start, level.unit,
                                       fp_plan_pose(plan, other, 0)) == 0;
            }
            assert_true(!fits || fp_plan_add(plan, level.unit, &level.query) == FP_OK);
        }
        mix(&hash, fp_plan_advance(plan, 600000));
        const fp_plan_summary summary = fp_plan_summarize(plan);
        mix(&hash, (int64_t)summary.steps);
        mix_cost(&hash, summary.cost);
        for (size_t at = 0; at < summary.units * summary.ticks; at++) {
            mix_pose(&hash, fp_plan_pose(plan, at % summary.units, 1 + at / summary.units));
        }
        fp_plan_destroy(plan);
        fp_unit_destroy(level.unit);
        fp_map_destroy(level.map);
    }
    fp_search_destroy(search);
    return hash;
}

static void plans_agree(void **state) {
    (void)state;
    const uint64_t parts[] = {
        hash_plans((family){.seed = 31, .levels = 20, .side = 20}, 30),
        hash_plans((family){.seed = 32, .levels = 20, .side = 12, .terrain = true}, 8),
        hash_plans((family){.seed = 33, .levels = 15, .side = 16, .turns = true}, 12),
        hash_plans((family){.seed = 34, .levels = 5, .side = 120, .turns = true}, 30)};
    expect_hash(parts, COUNT(parts), 0x9E8E1E957DB2966EU);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_agree),
        cmocka_unit_test(two_way_and_any_angle_searches_agree),
        cmocka_unit_test(explanations_agree),
        cmocka_unit_test(flow_fields_and_games_agree),
        cmocka_unit_test(plans_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
