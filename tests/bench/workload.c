#include "workload.h"

#include <formats/scenario.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PATCH_SIDE = 16, LONGEST_PATH = 8192 };

double now(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

void require(bool condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "benchmark: %s\n", complaint);
        exit(2);
    }
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

fp_unit_def definition(const char *shape) {
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, shape, &def.shape);
    return def;
}

fp_level *load_workload(const char *path, workload *work) {
    fp_level *level = NULL;
    fp_message message = {""};
    require(fp_scenario_load(path, NULL, &(fp_load_options){0}, &level, &message), message.text);
    work->count = level->route_count < QUERIES ? level->route_count : QUERIES;
    for (size_t i = 0; i < work->count; i++) {
        work->queries[i] = fp_route_query(&level->routes[i * level->route_count / work->count]);
    }
    return level;
}

workload solvable_queries(fp_map *map, const fp_unit_def *def, const workload *work) {
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    fp_preparation *regions = NULL;
    require(fp_unit_create(map, def, &unit) == FP_OK && fp_search_create(&search) == FP_OK &&
                fp_prepare(unit, &(fp_preparation_def){.landmarks = 0}, &regions) == FP_OK,
            "out of memory");
    workload solvable = {0};
    for (size_t i = 0; i < work->count; i++) {
        const fp_query *query = &work->queries[i];
        const fp_reach_answer answer =
            fp_can_reach(regions, query->start, query->goal, query->arrive);
        if (answer == FP_REACH_YES ||
            (answer == FP_REACH_UNKNOWN && fp_search_begin(search, unit, query) == FP_OK &&
             fp_search_advance(search, FP_ALL_STEPS) == FP_STATUS_FOUND)) {
            solvable.queries[solvable.count++] = *query;
        }
    }
    fp_search_destroy(search);
    fp_preparation_destroy(regions);
    fp_unit_destroy(unit);
    return solvable;
}

void add_terrain(fp_map *map, fp_unit_def *def) {
    add_patches(map, def, PATCH_SIDE, 0);
}

void add_patches(fp_map *map, fp_unit_def *def, int32_t side, int32_t cheap) {
    static const double costs[] = {1, 2, 3, 5};
    for (size_t i = 0; i < 4; i++) {
        def->costs['a' + i] = costs[i];
    }
    for (int32_t y = 0; y < fp_map_height(map); y++) {
        for (int32_t x = 0; x < fp_map_width(map); x++) {
            const uint32_t patch = (uint32_t)(y / side * 1021 + x / side) * 2654435761U;
            const uint32_t roll = (patch ^ patch >> 15) * 2654435761U;
            if (fp_map_get(map, (fp_cell){x, y}) == FP_FLOOR) {
                fp_map_set(
                    map, (fp_cell){x, y},
                    (uint8_t)('a' + ((int32_t)((roll >> 8) % 100) < cheap ? 0 : roll >> 30)));
            }
        }
    }
}

timing time_queries(fp_search *search, const fp_unit *unit, const workload *work) {
    timing run = {.seconds = now()};
    for (size_t i = 0; i < work->count; i++) {
        fp_pose path[LONGEST_PATH];
        require(fp_search_begin(search, unit, &work->queries[i]) == FP_OK, "a query was refused");
        fp_search_advance(search, FP_ALL_STEPS);
        fp_search_path(search, path, LONGEST_PATH);
        run.expanded += (double)fp_search_expanded(search);
        run.total_cost += fp_search_cost(search);
    }
    run.seconds = now() - run.seconds;
    return run;
}
