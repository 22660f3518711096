/* What edges cost: the time of an expansion on a map with a tenth of its edges shut, beside one on
 * a plain map, and the time of opening or closing a door on a small map and a large one. Usage:
 * bench_edges [ROUNDS]. Each figure is the quickest of the rounds. */
#include <footpath/footpath.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 1024, QUERIES = 8, DOORS = 2000 };

static void require(fp_error error) {
    if (error != FP_OK) {
        fprintf(stderr, "bench_edges: %s\n", fp_error_text(error));
        exit(2);
    }
}

static int32_t random_below(uint64_t *seed, int32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((*seed >> 33) % (uint64_t)bound);
}

static fp_cell random_cell(uint64_t *seed, int32_t side) {
    const int32_t x = random_below(seed, side);
    return (fp_cell){x, random_below(seed, side)};
}

static double nanoseconds(void) {
    return 1e9 * (double)clock() / CLOCKS_PER_SEC;
}

/* What a tenth of the map is. */
typedef enum obstacle { NOTHING, WALLS, FENCES, RIVERS } obstacle;

/* If `regular`, on squares, the edges lie in a pattern that repeats. */
static fp_map *scattered_map(fp_grid grid, int32_t side, obstacle scattered, bool regular) {
    fp_map *map = NULL;
    require(fp_map_create(grid, side, side, &map));
    uint64_t seed = 1;
    const int32_t chances = scattered == WALLS ? 1 : fp_grid_headings(grid) / 2;
    for (int32_t i = 0; scattered != NOTHING && i < side * side * chances; i++) {
        const fp_cell cell = {i / chances % side, i / chances / side};
        if (regular ? i % chances == 0 && cell.x % 4 == 0 && cell.y % 5 > 0
                    : random_below(&seed, 10) == 0) {
            require(scattered == WALLS
                        ? fp_map_set(map, cell, FP_WALL)
                        : fp_map_set_edge(map, cell, i % chances,
                                          scattered == FENCES ? FP_WALL : 'r', FP_BOTH_WAYS));
        }
    }
    return map;
}

static fp_unit *unit_on(fp_map *map, const char *shape) {
    fp_unit_def def = fp_default_unit_def();
    fp_unit *unit = NULL;
    def.edge_costs['r'] = fp_map_edge_count(map, 'r') > 0 ? 2 : FP_SHUT;
    require(fp_shape_named(fp_map_grid(map), shape, &def.shape));
    require(fp_unit_create(map, &def, &unit));
    return unit;
}

static double time_expansion(fp_search *search, const fp_unit *unit, fp_algorithm algorithm) {
    uint64_t seed = 2;
    double expanded = 0;
    const double began = nanoseconds();
    for (int i = 0; i < (algorithm == FP_ALGORITHM_ASTAR ? 8 * QUERIES : QUERIES / 4); i++) {
        const fp_cell start = random_cell(&seed, SIDE);
        fp_query query = fp_default_query(start, random_cell(&seed, SIDE));
        query.algorithm = algorithm;
        require(fp_search_begin(search, unit, &query));
        fp_search_advance(search, FP_ALL_STEPS);
        expanded += (double)fp_search_expanded(search);
    }
    return (nanoseconds() - began) / expanded;
}

/* The plain map has a tenth of its cells walls, or nothing. On an empty map A* expands only its
 * path, and a processor predicts nearly every branch of Dijkstra's, as it cannot among any
 * obstacles but those in a regular pattern. */
static void print_expansions(const char *name, fp_grid grid, fp_algorithm algorithm, obstacle plain,
                             bool regular, long rounds) {
    const obstacle sorts[3] = {plain, FENCES, RIVERS};
    fp_map *maps[3];
    fp_unit *units[3];
    double best[3] = {INFINITY, INFINITY, INFINITY};
    fp_search *search = NULL;
    require(fp_search_create(&search));
    for (size_t i = 0; i < 3; i++) {
        maps[i] = scattered_map(grid, SIDE, sorts[i], regular);
        units[i] = unit_on(maps[i], "1x1");
    }
    for (long i = 0; i < 3 * rounds; i++) {
        best[i % 3] = fmin(best[i % 3], time_expansion(search, units[i % 3], algorithm));
    }
    printf("%-20s %8.1f %8.1f %8.2f %8.1f %8.2f\n", name, best[0], best[1], best[1] / best[0],
           best[2], best[2] / best[0]);
    fp_search_destroy(search);
    for (size_t i = 0; i < 3; i++) {
        fp_unit_destroy(units[i]);
        fp_map_destroy(maps[i]);
    }
}

static double time_door(int32_t side, const char *shape, long rounds) {
    fp_map *map = scattered_map(FP_GRID_SQUARE, side, FENCES, false);
    fp_unit *unit = unit_on(map, shape);
    const fp_cell door = {side / 2, side / 2};
    double best = INFINITY;
    for (long round = 0; round < rounds; round++) {
        const double began = nanoseconds();
        for (int i = 0; i < DOORS; i++) {
            require(fp_map_set_edge(map, door, 0, i % 2 ? FP_WALL : FP_NO_EDGE, FP_BOTH_WAYS));
        }
        best = fmin(best, (nanoseconds() - began) / DOORS);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    return best;
}

int main(int count, char **words) {
    const long rounds = count > 1 ? strtol(words[1], NULL, 10) : 9;
    printf("%-20s %8s %8s %8s %8s %8s\n", "ns an expansion", "plain", "shut", "ratio", "dear",
           "ratio");
    print_expansions("squares, A*", FP_GRID_SQUARE, FP_ALGORITHM_ASTAR, WALLS, false, rounds);
    print_expansions("squares, Dijkstra", FP_GRID_SQUARE, FP_ALGORITHM_DIJKSTRA, WALLS, false,
                     rounds);
    print_expansions("  beside no walls", FP_GRID_SQUARE, FP_ALGORITHM_DIJKSTRA, NOTHING, false,
                     rounds);
    print_expansions("  and in a pattern", FP_GRID_SQUARE, FP_ALGORITHM_DIJKSTRA, NOTHING, true,
                     rounds);
    print_expansions("hexes, A*", FP_GRID_HEX_EVEN_Q, FP_ALGORITHM_ASTAR, WALLS, false, rounds);
    print_expansions("hexes, Dijkstra", FP_GRID_HEX_EVEN_Q, FP_ALGORITHM_DIJKSTRA, WALLS, false,
                     rounds);
    print_expansions("  beside no walls", FP_GRID_HEX_EVEN_Q, FP_ALGORITHM_DIJKSTRA, NOTHING, false,
                     rounds);
    printf("\n%-20s %8s %8s %8s\n", "ns a door", "128", "4096", "ratio");
    for (int big = 0; big < 2; big++) {
        const char *shape = big ? "3x3" : "1x1";
        const double small = time_door(128, shape, rounds);
        const double large = time_door(4096, shape, rounds);
        printf("%-20s %8.0f %8.0f %8.2f\n", shape, small, large, large / small);
    }
    return 0;
}
