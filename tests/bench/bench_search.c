/* The engine against a textbook A*, big units against small, and huge maps against tiny ones.
 * Usage: bench_search FILE.scen... */
#include "textbook.h"
#include <formats/scenario.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { QUERIES = 200, PASSES = 3, PATCH_SIDE = 16 };

typedef struct workload {
    fp_query queries[QUERIES];
    size_t count;
} workload;

typedef struct timing {
    double seconds, expanded, total_cost;
} timing;

static double now(void) {
    struct timespec at;
    clock_gettime(CLOCK_MONOTONIC, &at);
    return (double)at.tv_sec + (double)at.tv_nsec * 1e-9;
}

static void require(bool condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "bench_search: %s\n", complaint);
        exit(2);
    }
}

static fp_unit_def definition(const char *shape) {
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, shape, &def.shape);
    return def;
}

static timing time_engine(fp_map *map, const fp_unit_def *def, const workload *work) {
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    require(fp_unit_create(map, def, &unit) == FP_OK && fp_search_create(&search) == FP_OK,
            "out of memory");
    timing best = {.seconds = INFINITY};
    for (int pass = 0; pass < PASSES; pass++) {
        timing run = {.seconds = now()};
        for (size_t i = 0; i < work->count; i++) {
            fp_search_begin(search, unit, &work->queries[i]);
            fp_search_advance(search, FP_ALL_STEPS);
            run.expanded += (double)fp_search_expanded(search);
            run.total_cost += fp_search_cost(search);
        }
        run.seconds = now() - run.seconds;
        best = run.seconds < best.seconds ? run : best;
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    return best;
}

static double speed_against_textbook(fp_map *map, const fp_unit_def *def, const workload *work) {
    const timing ours = time_engine(map, def, work);
    textbook *search = textbook_create(map, def->costs);
    double best = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        double total_cost = 0;
        const double began = now();
        for (size_t i = 0; i < work->count; i++) {
            total_cost +=
                textbook_solve(search, work->queries[i].start.cell, work->queries[i].goal);
        }
        best = fmin(best, now() - began);
        require(fabs(total_cost - ours.total_cost) <= 1e-6 * total_cost,
                "the two searches disagree");
    }
    textbook_destroy(search);
    return best / ours.seconds;
}

/* The floor becomes patches that cost 1, 2, 3 and 5. */
static void add_terrain(fp_map *map, fp_unit_def *def) {
    static const double costs[] = {1, 2, 3, 5};
    for (size_t i = 0; i < 4; i++) {
        def->costs['a' + i] = costs[i];
    }
    for (int32_t y = 0; y < fp_map_height(map); y++) {
        for (int32_t x = 0; x < fp_map_width(map); x++) {
            const uint32_t patch = (uint32_t)(y / PATCH_SIDE * 1021 + x / PATCH_SIDE) * 2654435761U;
            if (fp_map_get(map, (fp_cell){x, y}) == FP_FLOOR) {
                fp_map_set(map, (fp_cell){x, y},
                           (uint8_t)('a' + ((patch ^ patch >> 15) * 2654435761U >> 30)));
            }
        }
    }
}

/* Over the queries that have a path for the big unit; 0 if they are too few to time. */
static double expansion_ratio(fp_map *map, const char *shape, const workload *work) {
    const fp_unit_def small = definition("1x1");
    const fp_unit_def big = definition(shape);
    workload solvable = {0};
    for (size_t i = 0; i < work->count; i++) {
        const workload one = {{work->queries[i]}, 1};
        if (time_engine(map, &big, &one).total_cost > 0) {
            solvable.queries[solvable.count++] = work->queries[i];
        }
    }
    if (solvable.count < 10) {
        return 0;
    }
    const timing ones = time_engine(map, &small, &solvable);
    const timing bigs = time_engine(map, &big, &solvable);
    return bigs.seconds / bigs.expanded / (ones.seconds / ones.expanded);
}

static double preparing_seconds(fp_map *map) {
    const fp_unit_def def = definition("4x4");
    double best = INFINITY;
    for (int pass = 0; pass < 10; pass++) {
        fp_unit *unit = NULL;
        const double began = now();
        require(fp_unit_create(map, &def, &unit) == FP_OK, "out of memory");
        best = fmin(best, now() - began);
        fp_unit_destroy(unit);
    }
    return best;
}

enum { SQUARES, HEXES, TERRAIN, BLOCK, DISC, PREPARING, COLUMNS };

static void measure_scenario(const char *path, double ratios[COLUMNS]) {
    fp_level *level = NULL;
    fp_message message = {""};
    require(fp_scenario_load(path, NULL, &(fp_load_options){0}, &level, &message), message.text);
    workload work = {.count = level->route_count < QUERIES ? level->route_count : QUERIES};
    for (size_t i = 0; i < work.count; i++) {
        work.queries[i] = fp_route_query(&level->routes[i * level->route_count / work.count]);
    }
    fp_map *hexes = NULL;
    fp_unit_def def = fp_level_unit_def(level, 0);
    require(fp_map_copy(level->map, FP_GRID_HEX_EVEN_Q, &hexes) == FP_OK, "out of memory");
    ratios[SQUARES] = speed_against_textbook(level->map, &def, &work);
    ratios[HEXES] = speed_against_textbook(hexes, &def, &work);
    ratios[BLOCK] = expansion_ratio(level->map, "4x4", &work);
    ratios[DISC] = expansion_ratio(level->map, "disc3", &work);
    ratios[PREPARING] = preparing_seconds(level->map) /
                        (time_engine(level->map, &def, &work).seconds / (double)work.count);
    add_terrain(level->map, &def);
    ratios[TERRAIN] = speed_against_textbook(level->map, &def, &work);
    fp_map_destroy(hexes);
    fp_level_destroy(level);
}

static void time_small_work(int32_t side, double *edit, double *query) {
    const int repeats = 20000;
    const fp_unit_def def = definition("4x4");
    fp_map *map = NULL;
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    require(fp_map_create(FP_GRID_SQUARE, side, side, &map) == FP_OK &&
                fp_unit_create(map, &def, &unit) == FP_OK && fp_search_create(&search) == FP_OK,
            "out of memory");
    fp_query step =
        fp_default_query((fp_cell){side / 2 + 8, side / 2}, (fp_cell){side / 2 + 9, side / 2});
    step.arrive = FP_ARRIVE_ANCHOR;
    *edit = *query = INFINITY;
    for (int pass = 0; pass < 2 * PASSES; pass++) {
        const double began = now();
        for (int i = 0; i < repeats; i++) {
            fp_map_set(map, (fp_cell){side / 2 + i / 2 % 24, side / 2 + i / 48 % 24},
                       i % 2 == 0 ? FP_WALL : FP_FLOOR);
        }
        const double edited = now();
        for (int i = 0; i < repeats; i++) {
            fp_search_begin(search, unit, &step);
            require(fp_search_advance(search, FP_ALL_STEPS) == FP_STATUS_FOUND, "no path");
        }
        *edit = fmin(*edit, (edited - began) / repeats);
        *query = fmin(*query, (now() - edited) / repeats);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void print_row(const char *name, const double ratios[COLUMNS]) {
    printf("%-26s", name);
    for (size_t i = 0; i < COLUMNS; i++) {
        printf(ratios[i] > 0 ? "%9.2f" : "        -", ratios[i]);
    }
    printf("\n");
}

int main(int count, char **words) {
    printf("%26s%27s%18s%9s\n", "", "speed against the textbook", "time / expansion", "prepare");
    printf("%26s%9s%9s%9s%9s%9s%9s\n", "", "squares", "hexes", "terrain", "4x4", "disc3",
           "/ query");
    double means[COLUMNS] = {0};
    int counted[COLUMNS] = {0};
    for (int i = 1; i < count; i++) {
        double ratios[COLUMNS];
        measure_scenario(words[i], ratios);
        print_row(strrchr(words[i], '/') != NULL ? strrchr(words[i], '/') + 1 : words[i], ratios);
        for (size_t column = 0; column < COLUMNS; column++) {
            means[column] += ratios[column] > 0 ? log(ratios[column]) : 0;
            counted[column] += ratios[column] > 0;
        }
    }
    for (size_t column = 0; column < COLUMNS; column++) {
        means[column] = counted[column] > 0 ? exp(means[column] / counted[column]) : 0;
    }
    print_row("geometric mean", means);

    double edits[2];
    double queries[2];
    time_small_work(64, &edits[0], &queries[0]);
    time_small_work(4096, &edits[1], &queries[1]);
    printf("\n4x4 unit        64x64  4096x4096  ratio\n");
    printf("one-cell edit  %4.2f us   %4.2f us  %5.2f\n", edits[0] * 1e6, edits[1] * 1e6,
           edits[1] / edits[0]);
    printf("one-step query %4.2f us   %4.2f us  %5.2f\n", queries[0] * 1e6, queries[1] * 1e6,
           queries[1] / queries[0]);
    return 0;
}
