/* The worlds that the brute force is asked about. */
#include "brute_force.h"
#include "testing.h"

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
        (fp_rules){.moves = options.jumpable || random_below(seed, 3) > 0 ? 8 : 4,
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

world random_world(uint64_t *seed, world_options options) {
    world place = {.def = fp_default_unit_def()};
    const fp_grid grid = options.jumpable || random_below(seed, 3) == 0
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
