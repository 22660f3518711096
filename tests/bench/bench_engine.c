/* One fixed piece of the engine's work, for comparing two builds of it: see tests/bench/compare.
 * It uses only public functions, so that it builds against the last release too.
 * Usage: bench_engine WORKLOAD [ROUNDS]. Prints seconds of CPU time and a checksum. The queries are
 * timed in parts, and each part counts at its quickest, so that an interruption spoils little. */
#include <footpath/footpath.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SIDE = 256, ROOM = 16, PARTS = 10, OCCUPANTS = 100 };

/* What is done for each query. */
typedef enum task { SEARCH, SMOOTH, CHECK_PATH, FLOW_FIELD, EXPLAIN, PREPARE, EDIT } task;

typedef struct workload {
    const char *name;
    const char *shape;
    int queries;
    fp_grid grid;
    fp_algorithm algorithm;
    fp_ties ties;
    int32_t door; /* its width; 0 seals every room */
    task does;
    bool terrain, turns, facing, prepared, occupied, one_step;
} workload;

static const workload workloads[] = {
    {"squares", "1x1", 50, .door = 4},
    {"hexes", "1x1", 50, FP_GRID_HEX_EVEN_Q, .door = 4},
    {"terrain", "2x2", 20, .door = 4, .terrain = true},
    {"hex-terrain", "1x1", 20, FP_GRID_HEX_ODD_R, .door = 4, .terrain = true},
    {"turning", "3x1", 4, .door = 4, .turns = true},
    {"facing", "3x1", 2, .door = 4, .turns = true, .facing = true},
    {"greedy", "1x1", 100, .algorithm = FP_ALGORITHM_GREEDY, .door = 4},
    {"oldest", "1x1", 10, .ties = FP_TIES_OLDEST, .door = 4},
    {"jumps", "1x1", 300, .algorithm = FP_ALGORITHM_JPS, .door = 4},
    {"one-step", "2x2", 20000, .door = 4, .one_step = true},
    {"prepared", "1x1", 200, .door = 4, .prepared = true},
    {"prepared-hexes", "1x1", 200, FP_GRID_HEX_EVEN_Q, .door = 4, .prepared = true},
    {"prepared-terrain", "2x2", 100, .door = 4, .terrain = true, .prepared = true},
    {"prepared-jumps", "1x1", 900, .algorithm = FP_ALGORITHM_JPS, .door = 4, .prepared = true},
    {"preparing", "1x1", 1, .door = 4, .does = PREPARE},
    {"preparing-terrain", "2x2", 1, .door = 4, .does = PREPARE, .terrain = true},
    {"occupants", "2x2", 30, .door = 4, .occupied = true},
    {"smoothing", "2x2", 30, .algorithm = FP_ALGORITHM_JPS, .door = 4, .does = SMOOTH},
    {"path-checks", "2x2", 30, .algorithm = FP_ALGORITHM_JPS, .door = 4, .does = CHECK_PATH,
     .occupied = true},
    {"flow", "2x2", 3, .door = 4, .does = FLOW_FIELD},
    {"edits", "3x3", 3000, .door = 4, .does = EDIT, .terrain = true},
    {"explain", "1x1", 2, .does = EXPLAIN},
    {"explain-big", "3x3", 2, .door = 2, .does = EXPLAIN},
    {"explain-turning", "3x2", 1, FP_GRID_HEX_EVEN_Q, .door = 1, .turns = true, .does = EXPLAIN},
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

typedef struct scene {
    fp_map *map;
    fp_unit *unit;
    fp_search *search;
    fp_flow *flow;
    fp_preparation *preparation;
    fp_occupant *occupants[OCCUPANTS];
} scene;

static double find_path(const workload *work, const scene *in, const fp_query *query) {
    fp_pose path[4 * SIDE];
    require(fp_search_begin(in->search, in->unit, query));
    fp_search_advance(in->search, FP_ALL_STEPS);
    const size_t length = fp_search_path(in->search, path, sizeof path / sizeof *path);
    fp_waypoints waypoints = {0};
    if (work->does == SMOOTH) {
        require(fp_search_smooth(in->search, &waypoints));
    }
    const size_t good = work->does == CHECK_PATH ? fp_path_check(in->unit, path, length, NULL) : 0;
    return fp_search_cost(in->search) + waypoints.length +
           (double)(fp_search_expanded(in->search) + length + good);
}

/* Returns a number that depends on the result. */
static double run_query(const workload *work, const scene *in, const fp_query *query) {
    double checksum = 0;
    if (work->does == EXPLAIN) {
        fp_explanation why;
        require(fp_explain(in->unit, query, NULL, NULL, &why));
        checksum = (double)why.clear.count;
        fp_explanation_free(&why);
    } else if (work->does == PREPARE) {
        fp_preparation *made = NULL;
        require(fp_prepare(in->unit, NULL, &made));
        checksum = fp_can_reach(made, query->start, query->goal, query->arrive);
        fp_preparation_destroy(made);
    } else if (work->does == FLOW_FIELD) {
        require(fp_flow_begin(in->flow, in->unit, query));
        fp_flow_advance(in->flow, FP_ALL_STEPS);
        checksum = fp_flow_at(in->flow, query->start).cost;
    } else if (work->does == EDIT) {
        const uint8_t kind = fp_map_get(in->map, query->goal);
        require(fp_map_set(in->map, query->goal, FP_WALL));
        checksum = fp_unit_fits(in->unit, query->start);
        require(fp_map_set(in->map, query->goal, kind));
    } else {
        checksum = find_path(work, in, query);
    }
    return checksum;
}

static double run_part(const workload *work, int part, const scene *in, uint64_t *seed) {
    double checksum = 0;
    for (int i = part; i < work->queries; i += PARTS) {
        const fp_cell start = inside_a_room(seed);
        fp_query query = fp_default_query(start, work->one_step ? (fp_cell){start.x - 1, start.y}
                                                                : inside_a_room(seed));
        query.algorithm = work->algorithm;
        query.ties = work->ties;
        query.preparation = in->preparation;
        checksum += run_query(work, in, &query);
    }
    return checksum;
}

static scene make_scene(const workload *work, uint64_t *seed) {
    scene made = {.map = make_rooms(work, seed)};
    fp_unit_def def = fp_default_unit_def();
    require(fp_shape_named(work->grid, work->shape, &def.shape));
    for (int kind = 0; work->terrain && kind < 3; kind++) {
        def.costs['a' + kind] = 1 + kind;
    }
    def.turns = work->turns;
    def.turn_cost = 2;
    def.facing = (fp_facing){work->facing, .veer = 1.5, .reverse = 2};
    require(fp_unit_create(made.map, &def, &made.unit));
    require(fp_search_create(&made.search));
    require(fp_flow_create(NULL, &made.flow));
    if (work->prepared) {
        require(fp_prepare(made.unit, NULL, &made.preparation));
    }
    for (size_t i = 0; work->occupied && i < OCCUPANTS; i++) {
        const fp_cell middle = inside_a_room(seed);
        const fp_pose pose = {{middle.x + 3, middle.y + 3}, 0};
        require(fp_occupant_create(made.map, made.unit, pose, &made.occupants[i]));
    }
    return made;
}

static void free_scene(const scene *made) {
    for (size_t i = 0; i < OCCUPANTS; i++) {
        fp_occupant_destroy(made->occupants[i]);
    }
    fp_search_destroy(made->search);
    fp_flow_destroy(made->flow);
    fp_preparation_destroy(made->preparation);
    fp_unit_destroy(made->unit);
    fp_map_destroy(made->map);
}

static void measure(const workload *work, long rounds) {
    uint64_t seed = 1;
    const scene made = make_scene(work, &seed);
    double best[PARTS] = {0};
    double checksum = 0;
    for (long round = 0; round < rounds; round++) {
        uint64_t query_seed = seed;
        checksum = 0;
        for (int part = 0; part < PARTS; part++) {
            const clock_t began = clock();
            checksum += run_part(work, part, &made, &query_seed);
            const double taken = (double)(clock() - began) / CLOCKS_PER_SEC;
            best[part] = round == 0 ? taken : fmin(best[part], taken);
        }
    }
    double seconds = 0;
    for (int part = 0; part < PARTS; part++) {
        seconds += best[part];
    }
    printf("%.6f %.6f\n", seconds, checksum);
    free_scene(&made);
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
