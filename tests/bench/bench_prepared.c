/* Prepared searches against unprepared ones, and what preparing takes; the fastest search on
 * even ground and on terrain; and repairs.
 * Usage: bench_prepared [KIND] FILE.scen...
 * KIND picks the tables whose name begins with it, such as `even`, `fastest` or `repair`. */
#include "workload.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PASSES = 3, LINKS = 8 };

enum { COLUMNS = 8, EDITS = 1000 };

typedef struct search_kind search_kind;

/* A map, a unit on it, and the queries that have a path. */
typedef struct trial {
    const search_kind *kind;
    fp_map *map;
    fp_unit *unit;
    fp_search *search;
    workload work;
} trial;

typedef struct table {
    void (*measure)(const trial *, double figures[COLUMNS]);
    const char *headings[COLUMNS];
} table;

struct search_kind {
    const char *name, *shape;
    size_t every; /* so many of the queries, where they are slow */
    const table *shows;
    fp_grid grid;
    int32_t patch;  /* the side of the patches of terrain, or 0 for none */
    int32_t cheap;  /* the percentage of them that are made to cost 1 */
    bool own_costs; /* in place of kinds */
    bool turns, car, links, jumps, half, four_moves;
    int32_t within;       /* if above 0, each goal is brought so near its start */
    int32_t cells_a_wall; /* if above 0, the map is floor with one wall in so many cells */
    bool closes;          /* the edits begin with floor, not walls */
};

static int32_t next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)(*seed >> 33);
}

static fp_unit_def kind_definition(const search_kind *kind, fp_map *map) {
    fp_unit_def def = definition(kind->shape);
    def.turns = kind->turns;
    def.turn_cost = 2;
    def.facing = (fp_facing){.enabled = kind->car, .veer = 1.5, .reverse = 2};
    def.turn_run = kind->car ? 1 : 0;
    def.rules.moves = kind->four_moves ? 4 : 8;
    uint64_t seed = 25;
    for (fp_cell cell = {0, 0}; kind->cells_a_wall > 0 && cell.y < fp_map_height(map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(map); cell.x++) {
            fp_map_set(map, cell,
                       next_random(&seed) % kind->cells_a_wall == 0 ? FP_WALL : FP_FLOOR);
        }
    }
    if (kind->patch > 0) {
        add_patches(map, &def, kind->patch, kind->cheap);
    }
    for (fp_cell cell = {0, 0}; kind->own_costs && cell.y < fp_map_height(map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(map); cell.x++) {
            const double cost = def.costs[fp_map_get(map, cell)];
            fp_map_set(map, cell, FP_FLOOR);
            require(fp_map_set_cost(map, cell, cost) == FP_OK, "out of memory");
        }
    }
    return def;
}

/* Lowers `*ms` to the time that it takes, if that is less. */
static fp_preparation *prepare(const trial *at, double *ms) {
    const fp_preparation_def def = {.landmarks = FP_MAX_LANDMARKS / (at->kind->half ? 2 : 1)};
    fp_preparation *preparation = NULL;
    const double began = now();
    require(fp_prepare(at->unit, &def, &preparation) == FP_OK, "out of memory");
    *ms = fmin(*ms, (now() - began) * 1e3);
    return preparation;
}

/* One way to answer the queries, and its best time for one. */
typedef struct contender {
    fp_algorithm algorithm;
    const fp_preparation *preparation;
    double us, expanded;
} contender;

/* The two take turns, and must agree on the cost of each query. */
static void race(const trial *at, contender both[2]) {
    workload work[2] = {at->work, at->work};
    for (size_t i = 0; i < at->work.count; i++) {
        double costs[2];
        for (size_t side = 0; side < 2; side++) {
            fp_query *query = &work[side].queries[i];
            query->algorithm = both[side].algorithm;
            query->preparation = both[side].preparation;
            require(fp_search_begin(at->search, at->unit, query) == FP_OK, "a query was refused");
            fp_search_advance(at->search, FP_ALL_STEPS);
            costs[side] = fp_search_cost(at->search);
        }
        require(fabs(costs[0] - costs[1]) <= 1e-6 * costs[0], "a cost is wrong");
    }
    both[0].us = both[1].us = INFINITY;
    for (int turn = 0; turn < 2 * (at->kind->car ? 1 : PASSES); turn++) {
        contender *next = &both[turn % 2];
        const timing run = time_queries(at->search, at->unit, &work[turn % 2]);
        next->us = fmin(next->us, run.seconds * 1e6 / (double)at->work.count);
        next->expanded = run.expanded;
    }
}

static void measure_preparing(const trial *at, double figures[COLUMNS]) {
    workload flood = {{at->work.queries[at->work.count - 1]}, 1};
    flood.queries[0].flood = true;
    double flooding = INFINITY;
    double ms = INFINITY;
    fp_preparation *preparation = NULL;
    for (int pass = 0; pass < (at->kind->car ? 1 : PASSES); pass++) {
        flooding = fmin(flooding, time_queries(at->search, at->unit, &flood).seconds * 1e3);
        fp_preparation_destroy(preparation);
        preparation = prepare(at, &ms);
    }
    const fp_algorithm algorithm = at->kind->jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
    contender both[2] = {{.algorithm = algorithm},
                         {.algorithm = algorithm, .preparation = preparation}};
    race(at, both);
    const double poses = (double)fp_map_width(at->map) * fp_map_height(at->map) *
                         (at->kind->turns ? fp_grid_headings(at->kind->grid) : 1);
    const double row[COLUMNS] = {both[0].us,
                                 both[1].us,
                                 both[0].us / both[1].us,
                                 both[0].expanded / both[1].expanded,
                                 ms,
                                 ms / flooding,
                                 (double)fp_preparation_bytes(preparation) / poses,
                                 ms * 1e3 / (both[0].us - both[1].us)};
    memcpy(figures, row, sizeof row);
    fp_preparation_destroy(preparation);
}

static void measure_fastest(const trial *at, double figures[COLUMNS]) {
    double ms = INFINITY;
    fp_preparation *preparation = prepare(at, &ms);
    contender both[2] = {{.algorithm = FP_ALGORITHM_ASTAR, .preparation = preparation},
                         {.algorithm = FP_ALGORITHM_FASTEST, .preparation = preparation}};
    race(at, both);
    const double row[COLUMNS] = {both[0].us,
                                 both[1].us,
                                 both[0].us / both[1].us,
                                 both[0].expanded / both[1].expanded,
                                 ms,
                                 (double)fp_preparation_bytes(preparation) / fp_map_width(at->map) /
                                     fp_map_height(at->map)};
    memcpy(figures, row, sizeof row);
    fp_preparation_destroy(preparation);
}

static void measure_even_ground(const trial *at, double figures[COLUMNS]) {
    double ms = INFINITY;
    fp_preparation *preparation = prepare(at, &ms);
    for (size_t i = 0; i < 2; i++) {
        contender both[2] = {
            {.algorithm = FP_ALGORITHM_ASTAR, .preparation = i ? preparation : NULL},
            {.algorithm = FP_ALGORITHM_FASTEST, .preparation = i ? preparation : NULL}};
        race(at, both);
        figures[3 * i] = both[0].us;
        figures[3 * i + 1] = both[1].us;
        figures[3 * i + 2] = both[0].us / both[1].us;
    }
    fp_preparation_destroy(preparation);
}

/* A query's time against that with a fresh preparation. */
static double against_fresh(const trial *at, const fp_preparation *repaired, double *ms) {
    fp_preparation *fresh = prepare(at, ms);
    contender both[2] = {{.algorithm = FP_ALGORITHM_FASTEST, .preparation = repaired},
                         {.algorithm = FP_ALGORITHM_FASTEST, .preparation = fresh}};
    race(at, both);
    fp_preparation_destroy(fresh);
    return both[0].us / both[1].us;
}

/* Random walls open one by one, each with its repair, and then close again in the same order. */
static void measure_repairs(const trial *at, double figures[COLUMNS]) {
    const fp_unit_def *def = fp_unit_definition(at->unit);
    const uint8_t ground = at->kind->patch > 0 ? 'a' : FP_FLOOR;
    const int32_t width = fp_map_width(at->map);
    double ms = INFINITY;
    fp_preparation *preparation = prepare(at, &ms);
    fp_cell cells[EDITS];
    uint8_t kinds[EDITS];
    double total = 0;
    double worst = 0;
    double queries[2];
    uint64_t seed = 25;
    for (size_t edit = 0; edit < 2 * (size_t)EDITS; edit++) {
        const size_t i = edit % EDITS;
        for (bool found = edit >= EDITS; !found;) {
            const int32_t place = next_random(&seed) % (width * fp_map_height(at->map));
            cells[i] = (fp_cell){place % width, place / width};
            kinds[i] = fp_map_get(at->map, cells[i]);
            found = (def->costs[kinds[i]] != FP_IMPASSABLE) == at->kind->closes;
        }
        fp_map_set(at->map, cells[i],
                   edit >= EDITS      ? kinds[i]
                   : at->kind->closes ? (uint8_t)FP_WALL
                                      : ground);
        const double began = now();
        fp_preparation_update(preparation, FP_ALL_STEPS);
        const double spent = (now() - began) * 1e3;
        total += spent;
        worst = fmax(worst, spent);
        if (i == EDITS - 1) {
            queries[edit / EDITS] = against_fresh(at, preparation, &ms);
        }
    }
    const double mean = total / (2 * EDITS);
    const double row[COLUMNS] = {ms, mean * 1e3, ms / mean, worst, queries[0], queries[1]};
    memcpy(figures, row, sizeof row);
    fp_preparation_destroy(preparation);
}

static const table preparing = {
    measure_preparing,
    {"plain us", "prep. us", "speed", "fewer", "prep. ms", "floods", "B / pose", "pays at"}};
static const table fastest = {measure_fastest,
                              {"A* us", "fastest", "speed", "fewer", "prep. ms", "B / pose"}};
static const table even = {measure_even_ground,
                           {"A* us", "fastest", "speed", "prep. A*", "fastest", "speed"}};
static const table repairs = {
    measure_repairs, {"prep. ms", "repair us", "quicker", "worst ms", "edited", "restored"}};

static const search_kind kinds[] = {
    {"squares", "1x1", 1, &preparing, .grid = FP_GRID_SQUARE},
    {"hexes", "1x1", 1, &preparing, .grid = FP_GRID_HEX_EVEN_Q},
    {"terrain", "1x1", 1, &preparing, .patch = 16},
    {"3x3", "3x3", 1, &preparing, .grid = FP_GRID_SQUARE},
    {"turning", "3x1", 3, &preparing, .turns = true},
    {"car", "2x1", 10, &preparing, .turns = true, .car = true},
    {"links", "1x1", 4, &preparing, .links = true},
    {"jumps", "1x1", 1, &preparing, .jumps = true},
    {"8-landmarks", "1x1", 1, &preparing, .half = true},
    {"even-squares", "1x1", 1, &even, .grid = FP_GRID_SQUARE},
    {"even-hexes", "1x1", 1, &even, .grid = FP_GRID_HEX_EVEN_Q},
    {"even-4-moves", "1x1", 1, &even, .four_moves = true},
    {"even-2x2", "2x2", 2, &even, .grid = FP_GRID_SQUARE},
    {"even-near-squares", "1x1", 1, &even, .within = 16},
    {"even-near-hexes", "1x1", 1, &even, .within = 16, .grid = FP_GRID_HEX_ODD_R},
    {"even-near-4-moves", "1x1", 1, &even, .within = 16, .four_moves = true},
    {"even-open", "1x1", 1, &even, .cells_a_wall = INT32_MAX},
    {"even-dotted-squares", "1x1", 1, &even, .cells_a_wall = 100},
    {"even-dotted-hexes", "1x1", 1, &even, .cells_a_wall = 100, .grid = FP_GRID_HEX_ODD_R},
    {"even-dotted-4-moves", "1x1", 1, &even, .cells_a_wall = 100, .four_moves = true},
    {"fastest-terrain", "1x1", 1, &fastest, .patch = 16},
    {"fastest-3x3", "3x3", 2, &fastest, .patch = 16},
    {"fastest-hexes", "1x1", 2, &fastest, .patch = 16, .grid = FP_GRID_HEX_EVEN_Q},
    {"fastest-4-moves", "1x1", 2, &fastest, .patch = 16, .four_moves = true},
    {"fastest-own-costs", "1x1", 2, &fastest, .patch = 16, .own_costs = true},
    {"fastest-wide", "1x1", 2, &fastest, .patch = 64},
    {"fastest-sparse", "1x1", 2, &fastest, .patch = 16, .cheap = 95},
    {"fastest-narrow", "1x1", 2, &fastest, .patch = 4},
    {"fastest-noise", "1x1", 2, &fastest, .patch = 1},
    {"repair-walls", "1x1", 1, &repairs, .grid = FP_GRID_SQUARE},
    {"repair-floor", "1x1", 1, &repairs, .closes = true},
    {"repair-hexes", "1x1", 1, &repairs, .grid = FP_GRID_HEX_EVEN_Q},
    {"repair-terrain", "1x1", 2, &repairs, .patch = 16},
};

/* Only queries that have a path count, as regions answer the others at once. If they are too few,
 * the figures stay zero. */
static void measure_scenario(const search_kind *kind, const char *path, double figures[COLUMNS]) {
    workload all;
    fp_level *level = load_workload(path, &all);
    fp_map *map = NULL;
    require(fp_map_copy(level->map, kind->grid, &map) == FP_OK, "out of memory");
    fp_unit_def def = kind_definition(kind, map);
    fp_link links[LINKS];
    for (size_t i = 0; kind->links && i < LINKS; i++) {
        const fp_query *ends = &all.queries[(2 * i + 1) * all.count / LINKS / 2];
        links[def.link_count++] =
            (fp_link){.from = ends->start.cell, .to = ends->goal, .cost = 100, .two_way = true};
        def.links = links;
    }
    all.count /= kind->every;
    for (size_t i = 0; i < all.count; i++) {
        fp_query *query = &all.queries[i];
        *query = all.queries[i * kind->every];
        const fp_cell start = query->start.cell;
        if (kind->within > 0) {
            query->goal = (fp_cell){start.x + (query->goal.x - start.x) % kind->within,
                                    start.y + (query->goal.y - start.y) % kind->within};
        }
    }
    trial at = {.kind = kind, .map = map, .work = solvable_queries(map, &def, &all)};
    if (at.work.count >= FEWEST_QUERIES) {
        require(fp_unit_create(map, &def, &at.unit) == FP_OK &&
                    fp_search_create(&at.search) == FP_OK,
                "out of memory");
        kind->shows->measure(&at, figures);
        fp_search_destroy(at.search);
        fp_unit_destroy(at.unit);
    }
    fp_map_destroy(map);
    fp_level_destroy(level);
}

/* Preparing that never pays shows as a dash. */
static void print_row(const search_kind *kind, const char *name, const double figures[COLUMNS]) {
    printf("%-26s", name);
    for (size_t i = 0; i < COLUMNS && kind->shows->headings[i] != NULL; i++) {
        if (figures[i] > 0) {
            printf("%10.*f", figures[i] < 10 ? 2 : figures[i] < 1000, figures[i]);
        } else {
            printf("%10s", "-");
        }
    }
    printf("\n");
    fflush(stdout);
}

static void measure_kind(const search_kind *kind, char **paths, int count) {
    printf("\n%-26s", kind->name);
    for (size_t i = 0; i < COLUMNS && kind->shows->headings[i] != NULL; i++) {
        printf("%10s", kind->shows->headings[i]);
    }
    printf("\n");
    double means[COLUMNS] = {0};
    double least[COLUMNS] = {0};
    int counted[COLUMNS] = {0};
    for (int i = 0; i < count; i++) {
        double figures[COLUMNS] = {0};
        measure_scenario(kind, paths[i], figures);
        print_row(kind, base_name(paths[i]), figures);
        for (size_t column = 0; column < COLUMNS; column++) {
            means[column] += figures[column] > 0 ? log(figures[column]) : 0;
            if (figures[column] > 0 && (least[column] == 0 || figures[column] < least[column])) {
                least[column] = figures[column];
            }
            counted[column] += figures[column] > 0;
        }
    }
    for (size_t column = 0; column < COLUMNS; column++) {
        means[column] = counted[column] > 0 ? exp(means[column] / counted[column]) : 0;
    }
    print_row(kind, "geometric mean", means);
    print_row(kind, "least", least);
}

int main(int count, char **words) {
    require(count > 1, "usage: bench_prepared [KIND] FILE.scen...");
    const bool picks = strchr(words[1], '.') == NULL;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (!picks || strncmp(words[1], kinds[i].name, strlen(words[1])) == 0) {
            measure_kind(&kinds[i], words + 1 + picks, count - 1 - picks);
        }
    }
    return 0;
}
