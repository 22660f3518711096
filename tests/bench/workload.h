/* What the benchmarks of scenarios share. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <footpath/level.h>

enum { QUERIES = 200, FEWEST_QUERIES = 10 };

typedef struct workload {
    fp_query queries[QUERIES];
    size_t count;
} workload;

typedef struct timing {
    double seconds, expanded, total_cost;
} timing;

/* In seconds of CPU time. */
double now(void);

/* Exits with the complaint unless the condition holds. */
void require(bool condition, const char *complaint);

const char *base_name(const char *path);
fp_unit_def definition(const char *shape);

/* A scenario's level, and evenly spaced queries from it. */
fp_level *load_workload(const char *path, workload *work);

/* Those of the queries that have a path for this unit. */
workload solvable_queries(fp_map *map, const fp_unit_def *def, const workload *work);

/* The floor becomes patches that cost 1, 2, 3 and 5. */
void add_terrain(fp_map *map, fp_unit_def *def);

/* The same with patches of this side, of which the percentage `cheap` all cost 1. */
void add_patches(fp_map *map, fp_unit_def *def, int32_t side, int32_t cheap);

/* One pass over the queries, each with the reading of its path. */
timing time_queries(fp_search *search, const fp_unit *unit, const workload *work);

#endif
