/* Prepared searches against unprepared ones, and what preparing takes.
 * Usage: bench_prepared [KIND] FILE.scen... */
#include "workload.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PASSES = 3, LINKS = 8 };

typedef struct search_kind {
    const char *name, *shape;
    size_t every; /* so many of the queries, where they are slow */
    fp_grid grid;
    bool terrain, turns, car, links, jumps, half;
} search_kind;

static const search_kind kinds[] = {
    {"squares", "1x1", 1, .grid = FP_GRID_SQUARE},
    {"hexes", "1x1", 1, .grid = FP_GRID_HEX_EVEN_Q},
    {"terrain", "1x1", 1, .terrain = true},
    {"3x3", "3x3", 1, .grid = FP_GRID_SQUARE},
    {"turning", "3x1", 3, .turns = true},
    {"car", "2x1", 10, .turns = true, .car = true},
    {"links", "1x1", 4, .links = true},
    {"jumps", "1x1", 1, .jumps = true},
    {"8-landmarks", "1x1", 1, .half = true},
};

enum { PLAIN_US, PREPARED_US, SPEED, FEWER, PREPARE_MS, FLOODS, BYTES, PAID, COLUMNS };

static fp_unit_def kind_definition(const search_kind *kind, fp_map *map) {
    fp_unit_def def = definition(kind->shape);
    def.turns = kind->turns;
    def.turn_cost = 2;
    def.facing = (fp_facing){.enabled = kind->car, .veer = 1.5, .reverse = 2};
    def.turn_run = kind->car ? 1 : 0;
    if (kind->terrain) {
        add_terrain(map, &def);
    }
    return def;
}

/* The passes take turns, and each time is the best of them. A car's are long, so it has one. */
static void measure_unit(fp_unit *unit, int32_t landmarks, const workload *plain,
                         double figures[COLUMNS]) {
    fp_search *search = NULL;
    require(fp_search_create(&search) == FP_OK, "out of memory");
    workload prepared = *plain;
    workload flood = {{plain->queries[plain->count - 1]}, 1};
    flood.queries[0].flood = true;
    double flooding = INFINITY;
    figures[PLAIN_US] = figures[PREPARED_US] = figures[PREPARE_MS] = INFINITY;
    for (int pass = 0; pass < (fp_unit_definition(unit)->turn_run > 0 ? 1 : PASSES); pass++) {
        const timing before = time_queries(search, unit, plain);
        flooding = fmin(flooding, time_queries(search, unit, &flood).seconds);
        fp_preparation *preparation = NULL;
        const double began = now();
        require(fp_prepare(unit, &(fp_preparation_def){.landmarks = landmarks}, &preparation) ==
                    FP_OK,
                "out of memory");
        figures[PREPARE_MS] = fmin(figures[PREPARE_MS], (now() - began) * 1e3);
        for (size_t i = 0; i < prepared.count; i++) {
            prepared.queries[i].preparation = preparation;
        }
        const timing after = time_queries(search, unit, &prepared);
        require(fabs(after.total_cost - before.total_cost) <= 1e-7 * before.total_cost,
                "preparing changed a cost");
        figures[PLAIN_US] = fmin(figures[PLAIN_US], before.seconds * 1e6 / (double)plain->count);
        figures[PREPARED_US] =
            fmin(figures[PREPARED_US], after.seconds * 1e6 / (double)plain->count);
        figures[FEWER] = before.expanded / after.expanded;
        figures[BYTES] = (double)fp_preparation_bytes(preparation);
        fp_preparation_destroy(preparation);
    }
    const fp_map *map = fp_unit_map(unit);
    figures[BYTES] /= (double)fp_map_width(map) * fp_map_height(map) *
                      (fp_unit_definition(unit)->turns ? fp_grid_headings(fp_map_grid(map)) : 1);
    figures[SPEED] = figures[PLAIN_US] / figures[PREPARED_US];
    figures[FLOODS] = figures[PREPARE_MS] / 1e3 / flooding;
    figures[PAID] = figures[PREPARE_MS] * 1e3 / (figures[PLAIN_US] - figures[PREPARED_US]);
    fp_search_destroy(search);
}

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
        all.queries[i] = all.queries[i * kind->every];
        all.queries[i].algorithm = kind->jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
    }
    const workload work = solvable_queries(map, &def, &all);
    if (work.count >= FEWEST_QUERIES) {
        fp_unit *unit = NULL;
        require(fp_unit_create(map, &def, &unit) == FP_OK, "out of memory");
        measure_unit(unit, FP_MAX_LANDMARKS / (kind->half ? 2 : 1), &work, figures);
        fp_unit_destroy(unit);
    }
    fp_map_destroy(map);
    fp_level_destroy(level);
}

/* Preparing that never pays shows as a dash. */
static void print_row(const char *name, const double figures[COLUMNS]) {
    printf("%-26s", name);
    for (size_t i = 0; i < COLUMNS; i++) {
        if (figures[i] > 0) {
            printf("%10.*f", i == SPEED ? 2 : i == PAID ? 0 : 1, figures[i]);
        } else {
            printf("%10s", "-");
        }
    }
    printf("\n");
    fflush(stdout);
}

static void measure_kind(const search_kind *kind, char **paths, int count) {
    printf("\n%-26s%10s%10s%10s%10s%10s%10s%10s%10s\n", kind->name, "plain us", "prep. us", "speed",
           "fewer", "prep. ms", "floods", "B / pose", "pays at");
    double means[COLUMNS] = {0};
    int counted[COLUMNS] = {0};
    for (int i = 0; i < count; i++) {
        double figures[COLUMNS] = {0};
        measure_scenario(kind, paths[i], figures);
        print_row(base_name(paths[i]), figures);
        for (size_t column = 0; column < COLUMNS; column++) {
            means[column] += figures[column] > 0 ? log(figures[column]) : 0;
            counted[column] += figures[column] > 0;
        }
    }
    for (size_t column = 0; column < COLUMNS; column++) {
        means[column] = counted[column] > 0 ? exp(means[column] / counted[column]) : 0;
    }
    print_row("geometric mean", means);
}

int main(int count, char **words) {
    require(count > 1, "usage: bench_prepared [KIND] FILE.scen...");
    const size_t kind_count = sizeof kinds / sizeof *kinds;
    for (size_t i = 0; i < kind_count; i++) {
        if (strcmp(words[1], kinds[i].name) == 0) {
            measure_kind(&kinds[i], words + 2, count - 2);
            return 0;
        }
    }
    for (size_t i = 0; i < kind_count; i++) {
        measure_kind(&kinds[i], words + 1, count - 1);
    }
    return 0;
}
