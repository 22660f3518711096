/* Bidirectional A* and Theta* beside A*, on each scenario's map as squares and as hexes. */
#include "workload.h"

#include <footpath/footpath.h>
#include <math.h>
#include <stdio.h>

enum { MOST_QUERIES = 50 };

/* Each is a ratio to A*: the length is to that of its smoothed path. */
enum { TWO_WAY_STEPS, TWO_WAY_TIME, THETA_LENGTH, THETA_TIME, COLUMNS };

typedef struct totals {
    timing run;
    double length;
} totals;

static totals search_by(fp_algorithm algorithm, const fp_unit *unit, workload *work) {
    fp_search *search = NULL;
    require(fp_search_create(&search) == FP_OK, "out of memory");
    totals all = {0};
    for (size_t i = 0; i < work->count; i++) {
        fp_waypoints found = {0};
        work->queries[i].algorithm = algorithm;
        require(fp_search_begin(search, unit, &work->queries[i]) == FP_OK &&
                    fp_search_advance(search, FP_ALL_STEPS) == FP_STATUS_FOUND &&
                    fp_search_smooth(search, &found) == FP_OK,
                "a search failed");
        all.length += found.length;
    }
    all.run = time_queries(search, unit, work);
    fp_search_destroy(search);
    return all;
}

static void measure(const fp_map *source, fp_grid grid, const workload *all,
                    double ratios[COLUMNS]) {
    const fp_unit_def def = definition("1x1");
    fp_map *map = NULL;
    fp_unit *unit = NULL;
    require(fp_map_copy(source, grid, &map) == FP_OK && fp_unit_create(map, &def, &unit) == FP_OK,
            "out of memory");
    workload some = {.count = 0};
    for (size_t i = 0; i < all->count; i += QUERIES / MOST_QUERIES) {
        some.queries[some.count++] = all->queries[i];
    }
    some = solvable_queries(map, &def, &some);
    const totals plain = search_by(FP_ALGORITHM_ASTAR, unit, &some);
    const totals two_way = search_by(FP_ALGORITHM_BIDIRECTIONAL, unit, &some);
    const totals theta = search_by(FP_ALGORITHM_THETA, unit, &some);
    require(fabs(two_way.run.total_cost / plain.run.total_cost - 1) < 1e-6, "the costs differ");
    ratios[TWO_WAY_STEPS] = two_way.run.expanded / plain.run.expanded;
    ratios[TWO_WAY_TIME] = two_way.run.seconds / plain.run.seconds;
    ratios[THETA_LENGTH] = theta.length / plain.length;
    ratios[THETA_TIME] = theta.run.seconds / plain.run.seconds;
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void print_row(const char *name, bool hexes, const double ratios[COLUMNS]) {
    printf("%-26s %-8s %13.2f %12.1f %12.4f %10.1f\n", name, hexes ? "hexes" : "squares",
           ratios[TWO_WAY_STEPS], ratios[TWO_WAY_TIME], ratios[THETA_LENGTH], ratios[THETA_TIME]);
}

int main(int argc, char **argv) {
    require(argc > 1, "usage: bench_variants FILE.scen...");
    double means[2][COLUMNS] = {{1, 1, 1, 1}, {1, 1, 1, 1}};
    printf("%-35s two-way steps two-way time Theta* length Theta* time\n", "as ratios to A*");
    for (int i = 1; i < argc; i++) {
        workload work;
        fp_level *level = load_workload(argv[i], &work);
        for (size_t hexes = 0; hexes < 2; hexes++) {
            double ratios[COLUMNS];
            measure(level->map, hexes ? FP_GRID_HEX_EVEN_Q : FP_GRID_SQUARE, &work, ratios);
            print_row(base_name(argv[i]), hexes, ratios);
            for (size_t column = 0; column < COLUMNS; column++) {
                means[hexes][column] *= pow(ratios[column], 1.0 / (argc - 1));
            }
        }
        fp_level_destroy(level);
    }
    print_row("geometric mean", false, means[0]);
    print_row("geometric mean", true, means[1]);
    return 0;
}
