/* One fixed piece of the engine's work, for comparing two builds of it: see tests/bench/compare.
 * It uses only the functions of release 0.1.0.
 * Usage: bench_engine WORKLOAD [ROUNDS]. Prints seconds of CPU time and a checksum. The queries are
 * timed in parts, and each part counts at its quickest, so that an interruption spoils little. */
#include <footpath/footpath.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SIDE = 256, ROOM = 16, PARTS = 10 };

typedef struct workload {
    const char *name;
    const char *shape;
    int queries;
    fp_grid grid;
    fp_algorithm algorithm;
    fp_ties ties;
    int32_t door; /* its width; 0 seals every room */
    bool terrain, turns, explains, one_step;
} workload;

static const workload workloads[] = {
    {"squares", "1x1", 50, .door = 4},
    {"hexes", "1x1", 50, FP_GRID_HEX_EVEN_Q, .door = 4},
    {"terrain", "2x2", 20, .door = 4, .terrain = true},
    {"hex-terrain", "1x1", 20, FP_GRID_HEX_ODD_R, .door = 4, .terrain = true},
    {"turning", "3x1", 4, .door = 4, .turns = true},
    {"oldest", "1x1", 10, .ties = FP_TIES_OLDEST, .door = 4},
    {"jumps", "1x1", 300, .algorithm = FP_ALGORITHM_JPS, .door = 4},
    {"one-step", "2x2", 20000, .door = 4, .one_step = true},
    {"explain", "1x1", 2, .explains = true},
    {"explain-big", "3x3", 2, .door = 2, .explains = true},
    {"explain-turning", "3x2", 1, FP_GRID_HEX_EVEN_Q, .door = 1, .turns = true, .explains = true},
};

static int32_t random_below(uint64_t *seed, int32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((*seed >> 33) % (uint64_t)bound);
}

static void require(fp_error error) {
    if (error != FP_OK) {
        fprintf(stderr, "bench_engine: %s\n", fp_error_text(error));
        exit(2);
    }
}

/* Rooms, each with a door in its top wall and one in its left. */
static fp_map *make_rooms(const workload *work, uint64_t *seed) {
    fp_map *map = NULL;
    require(fp_map_create(work->grid, SIDE, SIDE, &map));
    for (int32_t room = 0; room < SIDE / ROOM * (SIDE / ROOM); room++) {
        const int32_t door = 1 + random_below(seed, ROOM - 5);
        const uint8_t floor = work->terrain ? (uint8_t)('a' + random_below(seed, 3)) : FP_FLOOR;
        for (int32_t i = 0; i < ROOM * ROOM; i++) {
            const int32_t x = i % ROOM;
            const int32_t y = i / ROOM;
            const bool wall = (x == 0 || y == 0) && (x + y < door || x + y >= door + work->door);
            const fp_cell cell = {room * ROOM % SIDE + x, room * ROOM / SIDE * ROOM + y};
            fp_map_set(map, cell, wall ? FP_WALL : floor);
        }
    }
    return map;
}

static fp_cell inside_a_room(uint64_t *seed) {
    const int32_t x = random_below(seed, SIDE / ROOM) * ROOM + ROOM / 2;
    return (fp_cell){x, random_below(seed, SIDE / ROOM) * ROOM + ROOM / 2};
}

static double run_part(const workload *work, int part, const fp_unit *unit, fp_search *search,
                       uint64_t *seed) {
    double checksum = 0;
    for (int i = part; i < work->queries; i += PARTS) {
        const fp_cell start = inside_a_room(seed);
        fp_query query = fp_default_query(start, work->one_step ? (fp_cell){start.x - 1, start.y}
                                                                : inside_a_room(seed));
        query.algorithm = work->algorithm;
        query.ties = work->ties;
        if (work->explains) {
            fp_explanation why;
            require(fp_explain(unit, &query, NULL, NULL, &why));
            checksum += (double)why.clear.count;
            fp_explanation_free(&why);
        } else {
            fp_pose path[4 * SIDE];
            require(fp_search_begin(search, unit, &query));
            fp_search_advance(search, FP_ALL_STEPS);
            checksum += fp_search_cost(search) + (double)fp_search_expanded(search) +
                        (double)fp_search_path(search, path, sizeof path / sizeof *path);
        }
    }
    return checksum;
}

static void measure(const workload *work, long rounds) {
    uint64_t seed = 1;
    fp_map *map = make_rooms(work, &seed);
    fp_unit_def def = fp_default_unit_def();
    require(fp_shape_named(work->grid, work->shape, &def.shape));
    for (int kind = 0; work->terrain && kind < 3; kind++) {
        def.costs['a' + kind] = 1 + kind;
    }
    def.turns = work->turns;
    def.turn_cost = 2;
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    require(fp_unit_create(map, &def, &unit));
    require(fp_search_create(&search));
    double best[PARTS] = {0};
    double checksum = 0;
    for (long round = 0; round < rounds; round++) {
        uint64_t query_seed = seed;
        checksum = 0;
        for (int part = 0; part < PARTS; part++) {
            const clock_t began = clock();
            checksum += run_part(work, part, unit, search, &query_seed);
            const double taken = (double)(clock() - began) / CLOCKS_PER_SEC;
            best[part] = round == 0 ? taken : fmin(best[part], taken);
        }
    }
    double seconds = 0;
    for (int part = 0; part < PARTS; part++) {
        seconds += best[part];
    }
    printf("%.6f %.6f\n", seconds, checksum);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* Without a workload, lists them. */
int main(int count, char **words) {
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        if (count < 2) {
            puts(workloads[i].name);
        } else if (strcmp(words[1], workloads[i].name) == 0) {
            measure(&workloads[i], count > 2 ? strtol(words[2], NULL, 10) : 1);
            return 0;
        }
    }
    return count < 2 ? 0 : 2;
}
