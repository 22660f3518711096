#include "analysis/findings.h"

#include "search/words/narration.h"

#include <level/check.h>
#include <level/search_settings.h>
#include <level/summary.h>

#include <math.h>
#include <stdlib.h>

/* A unit and a search for it. */
typedef struct solver {
    fp_unit *unit;
    size_t unit_index;
    fp_search *search;
} solver;

static fp_error prepare(solver *solving, fp_level *level, size_t unit) {
    if (solving->search == NULL && fp_search_create(&solving->search) != FP_OK) {
        return FP_ERROR_MEMORY;
    }
    if (solving->unit != NULL && solving->unit_index == unit) {
        return FP_OK;
    }
    fp_unit_destroy(solving->unit);
    solving->unit = NULL;
    solving->unit_index = unit;
    const fp_unit_def def = fp_level_unit_def(level, unit);
    return fp_unit_create(level->map, &def, &solving->unit);
}

static void solver_free(solver *solving) {
    fp_search_destroy(solving->search);
    fp_unit_destroy(solving->unit);
}

void verdict_free(verdict *judged) {
    free(judged->best_path.poses);
    free(judged->too_high.poses);
    *judged = (verdict){0};
}

void route_checks_clear(route_check *checks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(checks[i].path.poses);
        checks[i] = (route_check){0};
    }
}

void findings_free(findings *found) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        verdict_free(&found->verdicts[i]);
    }
    route_checks_clear(found->routes, ROUTES_PER_JOB);
    survey_free(&found->surveyed);
    fp_explanation_free(&found->diagnosed.why);
    found->diagnosed.ready = false;
}

/* A* misses the cheapest path only if h is too high somewhere along it. `best` has just found it.
 */
static fp_error find_overestimates(verdict *judged, fp_search *best, const fp_unit *unit,
                                   const fp_query *query) {
    fp_search *chosen = NULL;
    judged->too_high.poses = malloc(judged->best_path.count * sizeof(fp_pose));
    fp_error error = judged->too_high.poses == NULL ? FP_ERROR_MEMORY : fp_search_create(&chosen);
    if (error == FP_OK) {
        error = fp_search_begin(chosen, unit, query);
    }
    fp_pose taken = fp_search_last_step(best).pose;
    for (size_t i = judged->best_path.count; error == FP_OK && i-- > 0;) {
        const fp_pose pose = judged->best_path.poses[i];
        /* The search never stops in the run before a turn, so it estimates nothing there. */
        if (!same_pose(pose, taken)) {
            continue;
        }
        taken = fp_search_node(best, pose).parent;
        const double estimate = fp_search_pose_estimate(chosen, pose);
        const double truth = fmax(0, judged->best_cost - fp_search_node(best, pose).g);
        if (estimate <= truth + 2e-6 * judged->best_cost) {
            continue;
        }
        judged->too_high.poses[judged->too_high.count++] = pose;
        if (estimate - truth >= judged->worst_estimate - judged->worst_truth) {
            judged->worst_estimate = estimate;
            judged->worst_truth = truth;
            judged->worst_cell = pose.cell;
        }
    }
    fp_search_destroy(chosen);
    return error;
}

static fp_error compare_with_best(worker *self, const solver *solving, const fp_query *query,
                                  verdict *judged) {
    const fp_search_settings cheapest = fp_default_search(FP_ALGORITHM_ASTAR);
    fp_query exact = *query;
    fp_query_set_search(&exact, &cheapest);
    const fp_error error = worker_search(self, solving->search, solving->unit, &exact);
    if (error != FP_OK || fp_search_cost(solving->search) >= judged->cost * (1 - 2e-6)) {
        return error;
    }
    judged->best_cost = fp_search_cost(solving->search);
    if (!pose_list_read(&judged->best_path, solving->search,
                        fp_search_last_step(solving->search).pose)) {
        return FP_ERROR_MEMORY;
    }
    /* Greedy and breadth-first can miss the cheapest path with any estimate. */
    return sorts_by_sum(query->algorithm)
               ? find_overestimates(judged, solving->search, solving->unit, query)
               : FP_OK;
}

static bool is_surely_cheapest(const fp_query *query) {
    return query->algorithm == FP_ALGORITHM_DIJKSTRA ||
           ((query->algorithm == FP_ALGORITHM_ASTAR || query->algorithm == FP_ALGORITHM_JPS) &&
            query->heuristic == FP_HEURISTIC_EXACT && query->weight <= 1);
}

static fp_error judge(worker *self, const solver *solving, const fp_query *query, verdict *judged) {
    fp_error error = worker_search(self, solving->search, solving->unit, query);
    judged->status = fp_search_status(solving->search);
    judged->expanded = fp_search_expanded(solving->search);
    judged->cost = judged->best_cost = fp_search_cost(solving->search);
    if (error == FP_OK && judged->status == FP_STATUS_FOUND && !is_surely_cheapest(query)) {
        error = compare_with_best(self, solving, query, judged);
    }
    judged->ready = error == FP_OK;
    return error;
}

void find_verdicts(worker *self, void *data) {
    findings *found = data;
    solver solving = {0};
    for (size_t i = 0; i < found->asked.pane_count && found->error == FP_OK; i++) {
        fp_error error = prepare(&solving, self->level, found->asked.units[i]);
        if (error == FP_OK) {
            const fp_query query = request_query(&found->asked, self->level, i);
            error = judge(self, &solving, &query, &found->verdicts[i]);
        }
        /* The pane itself says why a query cannot run. */
        found->error = error == FP_ERROR_MEMORY ? error : FP_OK;
    }
    solver_free(&solving);
}

void find_survey(worker *self, void *data) {
    findings *found = data;
    const search_request *asked = &found->asked;
    const size_t count = map_area(self->level->map);
    solver solving = {0};
    float *values = found->surveyed.values = malloc(count * sizeof *values);
    found->error =
        values == NULL ? FP_ERROR_MEMORY : prepare(&solving, self->level, asked->units[0]);
    if (found->error == FP_OK) {
        const fp_query query = request_query(asked, self->level, 0);
        found->error = found->shading->survey(self, solving.unit, asked->has_route ? &query : NULL,
                                              &found->surveyed);
    }
    for (size_t i = 0; found->error == FP_OK && i < count; i++) {
        found->surveyed.highest = fmax(found->surveyed.highest, values[i]);
    }
    solver_free(&solving);
}

void find_diagnosis(worker *self, void *data) {
    findings *found = data;
    const fp_route *route = &self->level->routes[found->asked.route];
    const fp_query query = fp_route_query(route);
    solver solving = {0};
    found->error = prepare(&solving, self->level, route->unit);
    if (found->error == FP_OK) {
        found->error =
            fp_explain(solving.unit, &query, worker_progress, self, &found->diagnosed.why);
    }
    if (found->error == FP_OK) {
        found->diagnosed.summary = fp_plain_summary(self->level, route, &found->diagnosed.why);
        found->diagnosed.ready = true;
    }
    solver_free(&solving);
}

void find_route_checks(worker *self, void *data) {
    findings *found = data;
    fp_checker checker = {.level = self->level, .progress = worker_progress, .context = self};
    for (size_t i = 0; i < found->route_count && found->error == FP_OK; i++) {
        fp_verdict result = {0};
        found->error = worker_progress(self, 0)
                           ? fp_check_route(&checker, &self->level->routes[found->first_route + i],
                                            &result, NULL)
                           : FP_ERROR_CANCELLED;
        found->routes[i] = (route_check){
            result.holds ? ROUTE_HOLDS : ROUTE_FAILS, result.status, result.cost, {0}};
        if (found->error == FP_OK && result.status == FP_STATUS_FOUND &&
            found->first_route + i < MOST_ROUTES_DRAWN) {
            pose_list_read(&found->routes[i].path, checker.search,
                           fp_search_last_step(checker.search).pose);
        }
    }
    fp_checker_free(&checker);
}
