/* What rounds cost: a range among occupants with zones of control against a plain one, and paths of
 * many rounds against plain A*, on made-up maps and on any scenarios that are named. */
#include "fixtures.h"
#include "workload.h"

#include <stdio.h>

enum { SMALL_SIDE = 128, HUGE_SIDE = 4096, OCCUPANTS = 200, STARTS = 20, PASSES = 3 };
enum { PATH_SIDE = 256, PATHS = 40, ALLIES = 0, ENEMIES = 1 };

static fp_unit *unit_with_points(fp_map *map, fp_unit_def def, double points, bool overspend) {
    def.points = points;
    def.overspend = overspend;
    return unit_on(map, &def);
}

typedef struct skirmish {
    fp_map *map;
    fp_unit *plain, *soldier;
    fp_occupant *occupants[OCCUPANTS];
    fp_search *search;
    fp_range range;
} skirmish;

/* The occupants stand in the same places whatever the size of the map. */
static skirmish make_skirmish(fp_grid grid, int32_t side, const char *shape) {
    skirmish made = {.map = blank_map(grid, side, side), .search = new_search()};
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(grid, shape, &def.shape);
    made.plain = unit_on(made.map, &def);
    made.soldier = unit_with_points(made.map, def, 10, false);
    uint64_t seed = 1;
    for (int32_t i = 0; i < OCCUPANTS; i++) {
        const int32_t x = 4 + i % 15 * 8 + random_below(&seed, 5);
        const int32_t y = 4 + i / 15 * 8 + random_below(&seed, 5);
        made.occupants[i] = new_occupant(made.map, made.plain, (fp_cell){x, y});
        fp_occupant_set_team(made.occupants[i], random_below(&seed, 2));
    }
    return made;
}

static void destroy_skirmish(skirmish *place) {
    for (size_t i = 0; i < OCCUPANTS; i++) {
        fp_occupant_destroy(place->occupants[i]);
    }
    fp_range_free(&place->range);
    fp_search_destroy(place->search);
    fp_unit_destroy(place->plain);
    fp_unit_destroy(place->soldier);
    fp_map_destroy(place->map);
}

/* In microseconds a range. */
static double time_ranges(skirmish *place, bool zones) {
    enum { REPEATS = 50 };
    const double start = now();
    for (size_t i = 0; i < (size_t)REPEATS * STARTS; i++) {
        const fp_occupant *self = place->occupants[48 + i % STARTS / 5 * 30 + i % 5 * 2];
        fp_query query = {.start = fp_occupant_pose(self), .avoid.self = self};
        query.avoid.passed_teams = zones ? FP_TEAM(ALLIES) : 0;
        query.avoid.halting_teams = zones ? FP_TEAM(ENEMIES) : 0;
        const fp_error error =
            zones ? fp_find_round_range(place->search, place->soldier, &query, 1, &place->range)
                  : fp_find_range(place->search, place->plain, &query, 10, &place->range);
        require(error == FP_OK && place->range.count > 1, "no range");
    }
    return (now() - start) * 1e6 / (REPEATS * STARTS);
}

static void compare_ranges(const char *name, fp_grid grid, const char *shape) {
    skirmish small = make_skirmish(grid, SMALL_SIDE, shape);
    skirmish huge = make_skirmish(grid, HUGE_SIDE, shape);
    double plain = INFINITY;
    double zones = INFINITY;
    double on_huge = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        plain = fmin(plain, time_ranges(&small, false));
        zones = fmin(zones, time_ranges(&small, true));
        on_huge = fmin(on_huge, time_ranges(&huge, true));
    }
    printf("%-24s %8.1f %8.1f %8.2f %8.2f\n", name, plain, zones, zones / plain, on_huge / zones);
    destroy_skirmish(&small);
    destroy_skirmish(&huge);
}

static void compare_paths(const char *name, fp_map *map, const fp_unit_def *def,
                          const workload *all) {
    const workload work = solvable_queries(map, def, all);
    fp_unit *units[] = {unit_on(map, def), unit_with_points(map, *def, 8, false),
                        unit_with_points(map, *def, 8, true)};
    fp_search *search = new_search();
    timing best[COUNT(units)];
    for (size_t i = 0; i < PASSES * COUNT(units); i++) {
        const timing taken = time_queries(search, units[i % COUNT(units)], &work);
        timing *kept = &best[i % COUNT(units)];
        *kept = i < COUNT(units) || taken.seconds < kept->seconds ? taken : *kept;
    }
    printf("%-24s %8.0f", name, best[0].seconds * 1e6 / (double)work.count);
    for (size_t i = 0; i < COUNT(units); i++) {
        if (i > 0) {
            printf(" %8.2f (%5.2f)", best[i].seconds / best[0].seconds,
                   best[i].expanded / best[0].expanded);
        }
        fp_unit_destroy(units[i]);
    }
    putchar('\n');
    fp_search_destroy(search);
}

/* Walls cover about so many hundredths of the map, in blocks. */
static void compare_on_a_map(const char *name, fp_grid grid, double diagonal, int walls,
                             bool terrain) {
    fp_map *map = blank_map(grid, PATH_SIDE, PATH_SIDE);
    uint64_t seed = 2;
    paint_boxes(map, &seed, PATH_SIDE * PATH_SIDE * walls / 4000, (fp_cell){12, 12}, FP_WALL);
    fp_unit_def def = fp_default_unit_def();
    def.rules.diagonal = diagonal;
    if (terrain) {
        add_terrain(map, &def);
    }
    workload work = {.count = PATHS};
    for (size_t i = 0; i < 2 * work.count; i++) {
        fp_query *query = &work.queries[i / 2];
        const int32_t x = random_below(&seed, PATH_SIDE);
        *query = fp_default_query(query->goal, (fp_cell){x, random_below(&seed, PATH_SIDE)});
    }
    compare_paths(name, map, &def, &work);
    fp_map_destroy(map);
}

int main(int count, char **arguments) {
    printf("%-24s %8s %8s %8s %8s\n", "range of 10, us", "plain", "zones", "ratio", "4096/128");
    compare_ranges("squares", FP_GRID_SQUARE, "1x1");
    compare_ranges("squares, 2x2", FP_GRID_SQUARE, "2x2");
    compare_ranges("hexes", FP_GRID_HEX_EVEN_Q, "1x1");

    printf("\n%-24s %8s %16s %16s\n", "time (poses) over A*'s", "A*, us", "8 points",
           "overspending");
    compare_on_a_map("squares, empty", FP_GRID_SQUARE, sqrt(2), 0, false);
    compare_on_a_map("squares, walls", FP_GRID_SQUARE, sqrt(2), 25, false);
    compare_on_a_map("the same, diagonals 1.5", FP_GRID_SQUARE, 1.5, 25, false);
    compare_on_a_map("the same, diagonals 1", FP_GRID_SQUARE, 1, 25, false);
    compare_on_a_map("squares, terrain", FP_GRID_SQUARE, sqrt(2), 25, true);
    compare_on_a_map("hexes, empty", FP_GRID_HEX_EVEN_Q, 1, 0, false);
    compare_on_a_map("hexes, walls", FP_GRID_HEX_EVEN_Q, 1, 25, false);
    compare_on_a_map("hexes, terrain", FP_GRID_HEX_EVEN_Q, 1, 25, true);
    for (int i = 1; i < count; i++) {
        workload work;
        fp_level *level = load_workload(arguments[i], &work);
        const size_t stride = work.count > PATHS ? work.count / PATHS : 1;
        work.count /= stride;
        for (size_t k = 0; k < work.count; k++) {
            work.queries[k] = work.queries[k * stride];
        }
        const fp_unit_def def = definition("1x1");
        compare_paths(base_name(arguments[i]), level->map, &def, &work);
        fp_level_destroy(level);
    }
    return 0;
}
