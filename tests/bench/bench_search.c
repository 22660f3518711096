/* The engine against a textbook A*, big units against small, and huge maps against tiny ones.
 * Usage: bench_search FILE.scen... */
#include "textbook.h"
#include "workload.h"

#include <math.h>
#include <stdio.h>

enum { PASSES = 3 };

static timing time_engine(fp_map *map, const fp_unit_def *def, const workload *work) {
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    require(fp_unit_create(map, def, &unit) == FP_OK && fp_search_create(&search) == FP_OK,
            "out of memory");
    timing best = {.seconds = INFINITY};
    for (int pass = 0; pass < PASSES; pass++) {
        const timing run = time_queries(search, unit, work);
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

/* Over the queries that have a path for the big unit; 0 if they are too few to time. */
static double expansion_ratio(fp_map *map, const char *shape, const workload *work) {
    const fp_unit_def small = definition("1x1");
    const fp_unit_def big = definition(shape);
    const workload solvable = solvable_queries(map, &big, work);
    if (solvable.count < FEWEST_QUERIES) {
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
    workload work;
    fp_level *level = load_workload(path, &work);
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

enum { EDIT, STEP, JUMP, RANGE, SMALL_WORKS };

static double time_repeated(fp_search *search, const fp_unit *unit, const fp_query *query,
                            int repeats) {
    const double began = now();
    for (int i = 0; i < repeats; i++) {
        fp_search_begin(search, unit, query);
        require(fp_search_advance(search, FP_ALL_STEPS) ==
                    (query->flood ? FP_STATUS_NO_PATH : FP_STATUS_FOUND),
                "a small query went wrong");
    }
    return (now() - began) / repeats;
}

/* Lowers each of the times that it beats. */
static void time_small_work(int32_t side, double seconds[SMALL_WORKS]) {
    const int repeats = 20000;
    const fp_unit_def def = definition("4x4");
    fp_map *map = NULL;
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    require(fp_map_create(FP_GRID_SQUARE, side, side, &map) == FP_OK &&
                fp_unit_create(map, &def, &unit) == FP_OK && fp_search_create(&search) == FP_OK,
            "out of memory");
    const int32_t middle = side / 2;
    fp_query step = fp_default_query((fp_cell){middle, middle}, (fp_cell){middle + 1, middle});
    step.arrive = FP_ARRIVE_ANCHOR;
    fp_query jump = step;
    jump.algorithm = FP_ALGORITHM_JPS;
    fp_query range = step;
    range.flood = true;
    range.max_cost = 10;
    const double began = now();
    for (int i = 0; i < repeats; i++) {
        fp_map_set(map, (fp_cell){middle - 12 + i / 2 % 24, middle - 12 + i / 48 % 24},
                   i % 2 == 0 ? FP_WALL : FP_FLOOR);
    }
    seconds[EDIT] = fmin(seconds[EDIT], (now() - began) / repeats);
    seconds[STEP] = fmin(seconds[STEP], time_repeated(search, unit, &step, repeats));
    seconds[JUMP] = fmin(seconds[JUMP], time_repeated(search, unit, &jump, repeats));
    seconds[RANGE] = fmin(seconds[RANGE], time_repeated(search, unit, &range, repeats / 10));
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
        print_row(base_name(words[i]), ratios);
        for (size_t column = 0; column < COLUMNS; column++) {
            means[column] += ratios[column] > 0 ? log(ratios[column]) : 0;
            counted[column] += ratios[column] > 0;
        }
    }
    for (size_t column = 0; column < COLUMNS; column++) {
        means[column] = counted[column] > 0 ? exp(means[column] / counted[column]) : 0;
    }
    print_row("geometric mean", means);

    double small[SMALL_WORKS] = {INFINITY, INFINITY, INFINITY, INFINITY};
    double huge[SMALL_WORKS] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int pass = 0; pass < 2 * PASSES; pass++) {
        time_small_work(32, small);
        time_small_work(4096, huge);
    }
    static const char *const names[SMALL_WORKS] = {"one-cell edit", "one-step query",
                                                   "one-step jump point query", "flood to cost 10"};
    printf("\n%-26s%9s%12s%7s\n", "4x4 unit, microseconds", "32x32", "4096x4096", "ratio");
    for (size_t i = 0; i < SMALL_WORKS; i++) {
        printf("%-26s%9.2f%12.2f%7.2f\n", names[i], small[i] * 1e6, huge[i] * 1e6,
               huge[i] / small[i]);
    }
    return 0;
}
