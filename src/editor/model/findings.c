/* The jobs of the analysis. Each runs on the worker's thread and its copy of the level. */
#include "analysis.h"

#include "clock.h"
#include <level/summary.h>

#include <math.h>
#include <stdlib.h>

/* A unit and a search for it. */
typedef struct bench {
    fp_unit *unit;
    size_t unit_index;
    fp_search *search;
} bench;

static fp_error prepare(bench *tools, fp_level *level, size_t unit) {
    if (tools->search == NULL && fp_search_create(&tools->search) != FP_OK) {
        return FP_ERROR_MEMORY;
    }
    if (tools->unit != NULL && tools->unit_index == unit) {
        return FP_OK;
    }
    fp_unit_destroy(tools->unit);
    tools->unit = NULL;
    tools->unit_index = unit;
    const fp_unit_def def = fp_level_unit_def(level, unit);
    return fp_unit_create(level->map, &def, &tools->unit);
}

static void bench_free(bench *tools) {
    fp_search_destroy(tools->search);
    fp_unit_destroy(tools->unit);
}

void verdict_free(verdict *judged) {
    free(judged->best_path.poses);
    free(judged->too_high.poses);
    *judged = (verdict){0};
}

void findings_free(findings *found) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        verdict_free(&found->verdicts[i]);
    }
    free(found->surveyed.values);
    found->surveyed = (survey){0};
    fp_explanation_free(&found->diagnosed.why);
    found->diagnosed.ready = false;
}

/* A* misses the cheapest path only if h is too high somewhere along it. `best` has just found it.
 */
static fp_error find_overestimates(verdict *judged, const fp_search *best, const fp_unit *unit,
                                   const fp_query *query) {
    fp_search *chosen = NULL;
    judged->too_high.poses = malloc(judged->best_path.count * sizeof(fp_pose));
    fp_error error = judged->too_high.poses == NULL ? FP_ERROR_MEMORY : fp_search_create(&chosen);
    if (error == FP_OK) {
        error = fp_search_begin(chosen, unit, query);
    }
    for (size_t i = 0; error == FP_OK && i < judged->best_path.count; i++) {
        const fp_pose pose = judged->best_path.poses[i];
        const double estimate = fp_search_estimate(chosen, pose.cell);
        const double truth = fmax(0, judged->best_cost - fp_search_node(best, pose).g);
        if (estimate <= truth + 2e-6 * judged->best_cost) {
            continue;
        }
        judged->too_high.poses[judged->too_high.count++] = pose;
        if (estimate - truth > judged->worst_estimate - judged->worst_truth) {
            judged->worst_estimate = estimate;
            judged->worst_truth = truth;
            judged->worst_cell = pose.cell;
        }
    }
    fp_search_destroy(chosen);
    return error;
}

static fp_error compare_with_best(worker *self, const bench *tools, const fp_query *query,
                                  verdict *judged) {
    fp_query exact = fp_default_query(query->start.cell, query->goal);
    exact.start = query->start;
    exact.arrive = query->arrive;
    const fp_error error = worker_search(self, tools->search, tools->unit, &exact);
    if (error != FP_OK || fp_search_cost(tools->search) >= judged->cost * (1 - 2e-6)) {
        return error;
    }
    judged->best_cost = fp_search_cost(tools->search);
    return pose_list_read(&judged->best_path, tools->search,
                          fp_search_last_step(tools->search).pose)
               ? find_overestimates(judged, tools->search, tools->unit, query)
               : FP_ERROR_MEMORY;
}

static bool is_surely_cheapest(const fp_query *query) {
    return query->algorithm == FP_ALGORITHM_DIJKSTRA ||
           ((query->algorithm == FP_ALGORITHM_ASTAR || query->algorithm == FP_ALGORITHM_JPS) &&
            query->heuristic == FP_HEURISTIC_EXACT && query->weight <= 1);
}

/* The first run also pays for its memory, so a quick search is timed again. */
static fp_error judge(worker *self, const bench *tools, const fp_query *query, verdict *judged) {
    fp_error error = FP_OK;
    judged->seconds = INFINITY;
    for (int run = 0; run < 3 && error == FP_OK && (run == 0 || judged->seconds < 0.02); run++) {
        const double began = clock_seconds();
        error = worker_search(self, tools->search, tools->unit, query);
        judged->seconds = fmin(judged->seconds, clock_seconds() - began);
    }
    judged->status = fp_search_status(tools->search);
    judged->expanded = fp_search_expanded(tools->search);
    judged->cost = judged->best_cost = fp_search_cost(tools->search);
    if (error == FP_OK && judged->status == FP_STATUS_FOUND && !is_surely_cheapest(query)) {
        error = compare_with_best(self, tools, query, judged);
    }
    judged->ready = error == FP_OK;
    return error;
}

void find_verdicts(worker *self, void *data) {
    findings *found = data;
    bench tools = {0};
    for (size_t i = 0; i < found->asked.pane_count && found->error == FP_OK; i++) {
        fp_error error = prepare(&tools, self->level, found->asked.units[i]);
        if (error == FP_OK) {
            error = judge(self, &tools, &found->asked.queries[i], &found->verdicts[i]);
        }
        /* The pane itself says why a query cannot run. */
        found->error = error == FP_ERROR_MEMORY ? error : FP_OK;
    }
    bench_free(&tools);
}

void find_survey(worker *self, void *data) {
    findings *found = data;
    const inquiry *asked = &found->asked;
    const size_t count = map_area(self->level->map);
    bench tools = {0};
    float *values = found->surveyed.values = malloc(count * sizeof *values);
    found->error = values == NULL ? FP_ERROR_MEMORY : prepare(&tools, self->level, asked->units[0]);
    if (found->error == FP_OK) {
        found->error = asked->shading->survey(self, tools.unit,
                                              asked->has_route ? &asked->queries[0] : NULL, values);
    }
    for (size_t i = 0; found->error == FP_OK && i < count; i++) {
        found->surveyed.highest = fmax(found->surveyed.highest, values[i]);
    }
    bench_free(&tools);
}

void find_diagnosis(worker *self, void *data) {
    findings *found = data;
    const fp_route *route = &self->level->routes[found->asked.route];
    const fp_query query = fp_route_query(route);
    bench tools = {0};
    found->error = prepare(&tools, self->level, route->unit);
    if (found->error == FP_OK) {
        found->error = fp_explain(tools.unit, &query, worker_progress, self, &found->diagnosed.why);
    }
    if (found->error == FP_OK) {
        found->diagnosed.summary = fp_summary(self->level, route, &found->diagnosed.why);
        found->diagnosed.ready = true;
    }
    bench_free(&tools);
}

static fp_error check_route(worker *self, const bench *tools, const fp_route *route,
                            route_check *check) {
    fp_query query = fp_route_query(route);
    query.algorithm = FP_ALGORITHM_JPS;
    fp_error error = worker_search(self, tools->search, tools->unit, &query);
    if (error != FP_OK && error != FP_ERROR_CANCELLED) {
        query.algorithm = FP_ALGORITHM_ASTAR;
        error = worker_search(self, tools->search, tools->unit, &query);
    }
    check->status = fp_search_status(tools->search);
    check->cost = fp_search_cost(tools->search);
    check->state = fp_route_holds(route, check->status, check->cost) ? ROUTE_HOLDS : ROUTE_FAILS;
    return error;
}

void find_route_checks(worker *self, void *data) {
    findings *found = data;
    bench tools = {0};
    for (size_t i = 0; i < found->route_count && found->error == FP_OK; i++) {
        const fp_route *route = &self->level->routes[found->first_route + i];
        found->error = worker_progress(self, 0) ? prepare(&tools, self->level, route->unit)
                                                : FP_ERROR_CANCELLED;
        if (found->error == FP_OK) {
            found->error = check_route(self, &tools, route, &found->routes[i]);
        }
    }
    bench_free(&tools);
}
