/* Every choice comes from the seed, so that a failure can be repeated. */
#include "worlds.h"

#include <stdlib.h>

fp_unit_def world_def(const world *place) {
    fp_unit_def def = place->def;
    def.links = place->links;
    def.link_count = place->link_count;
    return def;
}

fp_query world_query(const world *place) {
    fp_query query = place->query;
    query.goals = place->goals;
    query.blocked = place->blocked;
    return query;
}

void world_set_shape(world *place, const char *name) {
    assert_int_equal(fp_shape_named(fp_map_grid(place->map), name, &place->def.shape), FP_OK);
    place->offset_count = fp_shape_offsets(&place->def.shape, place->offsets, MOST_OFFSETS);
    assert_in_range(place->offset_count, 1, MOST_OFFSETS);
}

static void choose_shape(world *place, uint64_t *seed) {
    static const char *const names[] = {"1x1", "1x1", "2x2",      "3x3",   "4x4",
                                        "3x1", "1x2", "triangle", "disc1", "disc2"};
    const int choice = random_below(seed, COUNT(names) + 3);
    world_set_shape(place, names[choice % COUNT(names) * (choice < (int)COUNT(names))]);
    for (int extra = choice < (int)COUNT(names) ? 0 : 1 + random_below(seed, 4); extra > 0;
         extra--) {
        const fp_offset offset = {random_below(seed, 5) - 2, random_below(seed, 5) - 2};
        fp_shape_set(&place->def.shape, offset, true);
    }
    place->offset_count = fp_shape_offsets(&place->def.shape, place->offsets, MOST_OFFSETS);
}

static void choose_rules(world *place, uint64_t *seed, world_options options) {
    static const double lengths[][2] = {
        {1, 1.4142135623730951}, {10, 14}, {1, 1}, {1, 2}, {0.37, 0.5123456}};
    static const double costs[] = {0.01, 0.3, 0.5, 1, 2, 3, 7.77, 3.14159265358979, 1000, 0};
    static const double turn_costs[] = {0, 0.25, 1, 5, 2.718281828, 40000};
    const double *length = lengths[random_below(seed, COUNT(lengths))];
    place->def.rules =
        (fp_rules){.moves = random_below(seed, options.jumpable ? 2 : 3) > 0 ? 8 : 4,
                   .corners = options.jumpable ? FP_CORNERS_NEVER : random_below(seed, 3),
                   .straight = length[0],
                   .diagonal = length[1]};
    for (int kind = 'a'; options.terrain && kind <= 'c'; kind++) {
        place->def.costs[kind] = costs[random_below(seed, COUNT(costs))];
    }
    place->def.turns = options.turns;
    place->def.turn_cost = turn_costs[random_below(seed, COUNT(turn_costs))];
}

static fp_cell random_cell(const world *place, uint64_t *seed) {
    return (fp_cell){random_below(seed, fp_map_width(place->map)),
                     random_below(seed, fp_map_height(place->map))};
}

static void choose_links(world *place, uint64_t *seed) {
    static const double costs[] = {0, 0.25, 1, 2, 3, 7, 40, 40, 500};
    static const double awkward_costs[] = {2.718281828, 1000000};
    const bool awkward = random_below(seed, 4) == 0;
    place->link_count =
        1 + (size_t)random_below(seed, random_below(seed, 16) == 0 ? MOST_LINKS : 12);
    for (size_t i = 0; i < place->link_count; i++) {
        fp_link *link = &place->links[i];
        static const size_t ids[] = {3, 0, 1};
        link->two_way = random_below(seed, 3) == 0;
        link->unit_count = (size_t)random_below(seed, 3);
        link->units = random_below(seed, 3) == 0 ? ids : NULL;
        link->from = random_cell(place, seed);
        link->to = random_cell(place, seed);
        link->cost = awkward && i < COUNT(awkward_costs) ? awkward_costs[i]
                                                         : costs[random_below(seed, COUNT(costs))];
    }
}

static void choose_facing(world *place, uint64_t *seed) {
    static const double factors[] = {0, 0, 0, 1, 1.5, 2, 3, 1.23456789, 1000};
    place->def.facing.enabled = random_below(seed, 5) > 0;
    place->def.facing.veer = factors[random_below(seed, COUNT(factors))];
    place->def.facing.sideways = factors[random_below(seed, COUNT(factors))];
    place->def.facing.reverse = factors[random_below(seed, COUNT(factors))];
    place->def.turn_run = random_below(seed, 2) ? 0 : 1 + random_below(seed, 3);
    place->def.fixed_shape = random_below(seed, 3) == 0;
}

static size_t choose_cells(const world *place, uint64_t *seed, fp_cell *cells, int most) {
    const size_t count = (size_t)random_below(seed, most + 1);
    for (size_t i = 0; i < count; i++) {
        cells[i] = random_cell(place, seed);
    }
    return count;
}

static void choose_goals(world *place, uint64_t *seed) {
    fp_query *query = &place->query;
    query->goal_count =
        choose_cells(place, seed, place->goals, random_below(seed, 8) ? 3 : MOST_CELLS);
    query->range = random_below(seed, 2) ? 0 : 1 + random_below(seed, 3);
    query->has_goal_heading = random_below(seed, place->def.turns ? 2 : 12) == 0;
    query->goal_heading = random_below(seed, fp_grid_headings(fp_map_grid(place->map)));
}

/* All alike, a few that are simple, or each its own. */
static void choose_own_costs(const world *place, uint64_t seed) {
    static const double simple[] = {1, 1, 0.5, 2, 3};
    const int style = random_below(&seed, 5);
    for (fp_cell cell = {0, 0}; cell.y < fp_map_height(place->map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(place->map); cell.x++) {
            const double cost = style == 0  ? 2.5
                                : style < 3 ? simple[random_below(&seed, COUNT(simple))]
                                            : 0.5 + random_below(&seed, 100000) / 33333.0;
            if (fp_map_get(place->map, cell) != FP_WALL) {
                assert_int_equal(fp_map_set_cost(place->map, cell, cost), FP_OK);
            }
        }
    }
}

world random_world(uint64_t *seed, world_options options) {
    world place = {.def = fp_default_unit_def()};
    const fp_grid grid = random_below(seed, options.jumpable ? 2 : 3) == 0
                             ? FP_GRID_SQUARE
                             : (fp_grid)(1 + random_below(seed, 4));
    const int width = 1 + random_below(seed, options.width > 0 ? options.width : 18);
    const int height = 1 + random_below(seed, options.height > 0 ? options.height : 18);
    assert_int_equal(fp_map_create(grid, width, height, &place.map), FP_OK);
    choose_shape(&place, seed);
    choose_rules(&place, seed, options);
    const int walls = width * height * random_below(seed, 60) / 100 / (int)place.offset_count;
    const int patches = options.terrain ? width * height / 2 : 0;
    for (int i = 0; i < patches + walls; i++) {
        fp_map_set(place.map, random_cell(&place, seed),
                   i < patches ? 'a' + random_below(seed, 3) : FP_WALL);
    }
    if (options.terrain && (width + height) % 3 == 0) {
        choose_own_costs(&place, *seed);
    }
    place.query = fp_default_query(random_cell(&place, seed), random_cell(&place, seed));
    place.query.start.heading = random_below(seed, fp_grid_headings(grid));
    place.query.arrive = (fp_arrive)random_below(seed, 2);
    if (options.facing) {
        choose_facing(&place, seed);
    }
    if (options.goals) {
        choose_goals(&place, seed);
    }
    if (options.blocked) {
        place.query.blocked_count = choose_cells(&place, seed, place.blocked, 5);
    }
    for (int tries = 0; tries < 8 && !brute_fits(&place, place.query.start); tries++) {
        place.query.start.cell = random_cell(&place, seed);
    }
    if (options.links) {
        choose_links(&place, seed);
    }
    return place;
}

void choose_edge_rules(world *place, uint64_t *seed, bool tolls) {
    static const double costs[] = {FP_SHUT, 0, 0.25, 1, 2, 2, 7, 2.718281828, 300, 1000000};
    static const int32_t limits[] = {0, 1, 1, 2, FP_MAX_HEIGHT};
    fp_unit_def *def = &place->def;
    for (int kind = 'p'; kind <= 'r'; kind++) {
        def->edge_costs[kind] = costs[random_below(seed, tolls ? COUNT(costs) : 2)];
        def->ramps[kind] = random_below(seed, 4) == 0;
    }
    def->climb = limits[random_below(seed, COUNT(limits))];
    def->drop = limits[random_below(seed, COUNT(limits))];
    def->climb_cost = tolls ? costs[1 + random_below(seed, COUNT(costs) - 2)] : 0;
}

void edit_edges(const world *place, uint64_t *seed, int flags) {
    const bool heights = flags & EDIT_HEIGHTS && (!(flags & EDIT_FENCES) || random_below(seed, 2));
    const fp_cell cell = random_cell(place, seed);
    const bool block = random_below(seed, heights ? 2 : 6) == 0;
    const int32_t width =
        (int32_t)fmin(block ? 1 + random_below(seed, 4) : 1, fp_map_width(place->map) - cell.x);
    const int32_t height =
        (int32_t)fmin(block ? 1 + random_below(seed, 4) : 1, fp_map_height(place->map) - cell.y);
    uint8_t values[16];
    memset(values, heights ? random_below(seed, 4) : "##.pqr"[random_below(seed, 6)],
           sizeof values);
    values[1] = heights ? (uint8_t)random_below(seed, 3) : FP_NO_EDGE;
    const int32_t side = random_below(seed, fp_grid_headings(fp_map_grid(place->map)));
    const fp_ways ways = flags & EDIT_ONE_WAY && random_below(seed, 2) ? FP_ONE_WAY : FP_BOTH_WAYS;
    assert_int_equal(heights
                         ? fp_map_write_heights(place->map, cell, width, height, values)
                         : fp_map_write_edges(place->map, cell, width, height, side, values, ways),
                     FP_OK);
}

fp_unit *world_unit(const world *place) {
    const fp_unit_def def = world_def(place);
    return unit_on(place->map, &def);
}

fp_pose random_pose(const live_world *live, uint64_t *seed) {
    const fp_map *map = live->place.map;
    const int32_t x = random_below(seed, fp_map_width(map));
    const int32_t y = random_below(seed, fp_map_height(map));
    return (fp_pose){{x, y}, random_below(seed, fp_grid_headings(fp_map_grid(map)))};
}

static const fp_unit *unit_of(const live_world *live, size_t occupant) {
    return occupant == 0 ? live->unit : live->other_unit;
}

live_world random_live_world(uint64_t *seed, int32_t side) {
    return random_live_world_within(seed, side, side);
}

live_world random_live_world_within(uint64_t *seed, int32_t width, int32_t height) {
    const int32_t features = random_below(seed, 1 << 12);
    const bool jumps = random_below(seed, 4) == 0;
    const world_options options = {width,
                                   height,
                                   .jumpable = jumps,
                                   .terrain = !jumps && features & 1,
                                   .turns = !jumps && features & 2,
                                   .links = !jumps && (features & 12) == 0,
                                   .facing = !jumps && (features & 48) == 0,
                                   .goals = features & 64,
                                   .blocked = (features & 384) == 0};
    world place = random_world(seed, options);
    place.query.algorithm = jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
    return live_world_of(&place, features & 512 ? "1x1" : "triangle", features & 1024, seed);
}

live_world live_world_of(const world *place, const char *others, bool alone, uint64_t *seed) {
    live_world live = {
        .place = *place, .unit = world_unit(place), .other_unit = shaped_unit(place->map, others)};
    live.occupant_count = alone ? 0 : 1 + (size_t)random_below(seed, MOST_OCCUPANTS);
    for (size_t i = 0; i < live.occupant_count; i++) {
        live.held[i][0] = live.held[i][1] = random_pose(&live, seed);
        assert_int_equal(fp_occupant_create(live.place.map, unit_of(&live, i), live.held[i][0],
                                            &live.occupants[i]),
                         FP_OK);
    }
    return live;
}

void live_world_destroy(live_world *live) {
    for (size_t i = 0; i < live->occupant_count; i++) {
        fp_occupant_destroy(live->occupants[i]);
    }
    fp_unit_destroy(live->unit);
    fp_unit_destroy(live->other_unit);
    fp_map_destroy(live->place.map);
}

void move_occupants(live_world *live, uint64_t *seed) {
    for (size_t i = 0; i < live->occupant_count; i++) {
        fp_pose *held = live->held[i];
        held[0] = held[1] = i == 0 ? live->place.query.start : random_pose(live, seed);
        assert_int_equal(fp_occupant_move(live->occupants[i], held[0]), FP_OK);
        while (random_below(seed, 4) == 0) {
            held[1] = random_pose(live, seed);
            assert_int_equal(fp_occupant_reserve(live->occupants[i], held[1]), FP_OK);
        }
        assert_true(same_pose(fp_occupant_pose(live->occupants[i]), held[0]));
    }
}

void shuffle_world(live_world *live, uint64_t *seed) {
    fp_query *query = &live->place.query;
    int tries = 0;
    do {
        query->start.cell = random_pose(live, seed).cell;
    } while (++tries < 8 && !brute_fits(&live->place, query->start));
    query->goal = random_pose(live, seed).cell;
    query->avoid.self = random_below(seed, 12) > 0 ? live->occupants[0] : NULL;
    query->avoid.nobody = random_below(seed, 8) == 0;
    query->avoid.within = random_below(seed, 4) == 0 ? random_below(seed, 6) : 0;
    move_occupants(live, seed);
}

fp_cell random_edit(const live_world *live, uint64_t *seed, bool closes) {
    const fp_cell cell = random_pose(live, seed).cell;
    const int32_t choices = live->place.query.algorithm == FP_ALGORITHM_JPS ? 2 : 5;
    fp_map_set(live->place.map, cell, (uint8_t) "#.abc"[closes ? 0 : random_below(seed, choices)]);
    return cell;
}

world world_with_occupants(const live_world *live) {
    world truth = live->place;
    const fp_avoid *avoid = &truth.query.avoid;
    const fp_cell start = truth.query.start.cell;
    assert_int_equal(fp_map_copy(live->place.map, fp_map_grid(live->place.map), &truth.map), FP_OK);
    for (size_t i = 0; i < 2 * live->occupant_count && !avoid->nobody; i++) {
        fp_cell cells[MOST_OFFSETS];
        const size_t count =
            fp_unit_cells(unit_of(live, i / 2), live->held[i / 2][i % 2], cells, MOST_OFFSETS);
        for (size_t at = 0; at < count && live->occupants[i / 2] != avoid->self; at++) {
            if (avoid->within == 0 || (abs(cells[at].x - start.x) <= avoid->within &&
                                       abs(cells[at].y - start.y) <= avoid->within)) {
                fp_map_set(truth.map, cells[at], FP_WALL);
            }
        }
    }
    return truth;
}

live_world random_scene(uint64_t *seed) {
    static const int32_t sizes[][2] = {{150, 5}, {5, 150}, {14, 14}};
    const int32_t choice = random_below(seed, 10);
    const int32_t *size = sizes[choice < 2 ? choice : 2];
    live_world live = random_live_world_within(seed, size[0], size[1]);
    shuffle_world(&live, seed);
    return live;
}

fp_cell edit_scene(const live_world *live, uint64_t *seed) {
    const int32_t choices = live->place.query.algorithm == FP_ALGORITHM_JPS ? 3 : 6;
    uint8_t kinds[6];
    for (size_t i = 0; i < COUNT(kinds); i++) {
        kinds[i] = (uint8_t) "#..abc"[random_below(seed, choices)];
    }
    const fp_cell cell = random_pose(live, seed).cell;
    const int32_t width = 2 + random_below(seed, 2);
    const bool one_cell = random_below(seed, 4) > 0;
    if (one_cell && fp_map_costs(live->place.map) != NULL && kinds[1] == FP_FLOOR) {
        const double copied = fp_map_cost(live->place.map, live->place.query.goal);
        fp_map_set_cost(live->place.map, cell, kinds[2] == FP_WALL ? copied / 2 : copied);
    } else if (one_cell || fp_map_write(live->place.map, cell, width, 6 / width, kinds) != FP_OK) {
        fp_map_set(live->place.map, cell, kinds[0]);
    }
    return cell;
}

double random_limit(const live_world *live, uint64_t *seed) {
    return (0.12345 + random_below(seed, 12)) * live->place.def.rules.straight;
}

fp_pose random_pose_near(const live_world *live, fp_pose pose, uint64_t *seed) {
    const world *place = &live->place;
    const int32_t choice = random_below(seed, 8);
    fp_pose near = pose;
    if (choice < 2 && place->def.turns) {
        near.heading = random_pose(live, seed).heading;
    } else if (choice < 4 && place->link_count > 0) {
        near.cell = place->links[random_below(seed, (int32_t)place->link_count)].to;
    } else {
        near.cell.x += random_below(seed, 3) - 1;
        near.cell.y += random_below(seed, 3) - 1;
    }
    return fp_map_contains(place->map, near.cell) ? near : pose;
}

enum { KINDS = 23 };

void tally_add(tally *checked, const live_world *live) {
    const world *place = &live->place;
    const fp_unit_def *def = &place->def;
    const fp_query *query = &place->query;
    const fp_grid grid = fp_map_grid(place->map);
    const bool is[KINDS] = {grid == FP_GRID_SQUARE && def->rules.moves == 4,
                            grid == FP_GRID_SQUARE && def->rules.moves == 8,
                            grid == FP_GRID_HEX_ODD_R,
                            grid == FP_GRID_HEX_EVEN_R,
                            grid == FP_GRID_HEX_ODD_Q,
                            grid == FP_GRID_HEX_EVEN_Q,
                            fp_map_width(place->map) > 64,
                            fp_map_height(place->map) > 64,
                            place->offset_count == 1,
                            place->offset_count >= 4,
                            def->costs['a'] > 0,
                            def->turns && place->offset_count > 1,
                            def->turns && def->turn_run > 0,
                            def->facing.enabled,
                            def->fixed_shape,
                            place->link_count > 0,
                            query->arrive == FP_ARRIVE_COVER,
                            query->arrive == FP_ARRIVE_ANCHOR,
                            query->goal_count > 1,
                            query->range > 0,
                            query->has_goal_heading,
                            live->occupant_count > 1 && !query->avoid.nobody,
                            live->occupant_count > 1 && query->avoid.within > 0};
    for (size_t i = 0; i < KINDS; i++) {
        checked->counts[i] += is[i];
    }
}

void assert_every_kind(const tally *checked, int at_least) {
    for (int i = 0; i < KINDS; i++) {
        if (checked->counts[i] < scaled(at_least)) {
            fail_msg("kind %d of tally_add was checked only %d times", i, checked->counts[i]);
        }
    }
}
