#include "search/analysis.h"

#include "search/narration.h"

#include <level/route.h>
#include <level/solve.h>
#include <level/summary.h>
#include <platform/process.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The rest of a query comes from the route, which the revision and the index stand for. */
bool same_request(const search_request *a, const search_request *b) {
    bool same = a->level_revision == b->level_revision && a->route == b->route &&
                a->together == b->together && a->pane_count == b->pane_count;
    for (size_t i = 0; same && i < a->pane_count; i++) {
        same = a->units[i] == b->units[i] && a->preparations[i] == b->preparations[i] &&
               fp_same_search(&a->settings[i], &b->settings[i]);
    }
    return same;
}

fp_query request_query(const search_request *asked, const fp_level *level, size_t pane) {
    fp_query query =
        asked->has_route ? fp_route_query(&level->routes[asked->route]) : (fp_query){0};
    fp_query_set_search(&query, &asked->settings[pane]);
    return query;
}

/* The jobs. Each runs in the worker's task, on its copy of the level. */

/* A unit and a search for it. */
typedef struct solver {
    fp_unit *unit;
    size_t unit_index;
    fp_search *search;
} solver;

static fp_error solver_use_unit(solver *solving, fp_level *level, size_t unit) {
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

static void verdict_free(verdict *judged) {
    free(judged->best_path.poses);
    free(judged->too_high.poses);
    *judged = (verdict){0};
}

static void route_checks_clear(route_check *checks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(checks[i].path.poses);
        checks[i] = (route_check){0};
    }
}

static void findings_free(findings *found) {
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
        /* Poses in the straight run before a turn are not nodes of the search, and have no h. */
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
    const fp_algorithm_info *info = fp_algorithm_describe(query->algorithm);
    return info->relaxes &&
           (!info->estimates || (query->heuristic == FP_HEURISTIC_EXACT && query->weight <= 1));
}

static fp_error judge(worker *self, const solver *solving, const fp_query *query, verdict *judged) {
    fp_error error = worker_search(self, solving->search, solving->unit, query);
    judged->status = fp_search_status(solving->search);
    judged->expanded = fp_search_expanded(solving->search);
    judged->cost = judged->best_cost = fp_search_cost(solving->search);
    /* Theta* looks for a short line, not for cheap steps. */
    if (error == FP_OK && judged->status == FP_STATUS_FOUND && !is_surely_cheapest(query) &&
        !fp_algorithm_describe(query->algorithm)->slides) {
        error = compare_with_best(self, solving, query, judged);
    }
    judged->ready = error == FP_OK;
    return error;
}

static void find_verdicts(worker *self, void *data) {
    findings *found = data;
    solver solving = {0};
    for (size_t i = 0; i < found->asked.pane_count && found->error == FP_OK; i++) {
        fp_error error = solver_use_unit(&solving, self->level, found->asked.units[i]);
        if (error == FP_OK) {
            const fp_query query = request_query(&found->asked, self->level, i);
            error = judge(self, &solving, &query, &found->verdicts[i]);
        }
        /* The pane itself says why a query cannot run. */
        found->error = error == FP_ERROR_MEMORY ? error : FP_OK;
    }
    solver_free(&solving);
}

static void find_survey(worker *self, void *data) {
    findings *found = data;
    const search_request *asked = &found->asked;
    const size_t count = map_area(self->level->map);
    solver solving = {0};
    float *values = found->surveyed.values = malloc(count * sizeof *values);
    found->error =
        values == NULL ? FP_ERROR_MEMORY : solver_use_unit(&solving, self->level, asked->units[0]);
    if (found->error == FP_OK) {
        const fp_query query = request_query(asked, self->level, 0);
        found->error = found->shading->survey(self, solving.unit, asked->has_route ? &query : NULL,
                                              &found->surveyed);
    }
    if (found->error == FP_ERROR_ROUNDS_FLOW) {
        survey_free(&found->surveyed);
        found->surveyed.is_refused = true;
        found->error = FP_OK;
    }
    for (size_t i = 0; found->error == FP_OK && found->surveyed.values != NULL && i < count; i++) {
        found->surveyed.highest = fmax(found->surveyed.highest, values[i]);
    }
    solver_free(&solving);
}

static void find_diagnosis(worker *self, void *data) {
    findings *found = data;
    const fp_route *route = &self->level->routes[found->asked.route];
    const fp_query query = fp_route_query(route);
    solver solving = {0};
    found->error = solver_use_unit(&solving, self->level, route->unit);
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

static void find_route_checks(worker *self, void *data) {
    findings *found = data;
    fp_checker checker = {.level = self->level, .progress = worker_progress, .context = self};
    for (size_t i = 0; i < found->route_count && found->error == FP_OK; i++) {
        fp_verdict result = {0};
        found->error = worker_progress(self, 0)
                           ? fp_check_route(&checker, &self->level->routes[found->first_route + i],
                                            &result, NULL)
                           : FP_ERROR_CANCELLED;
        found->routes[i] = (route_check){
            result.holds ? ROUTE_HOLDS : ROUTE_FAILS, result.status, result.cost, {0}, result.goal};
        if (found->error == FP_OK && result.status == FP_STATUS_FOUND &&
            found->first_route + i < MOST_ROUTES_DRAWN) {
            pose_list_read(&found->routes[i].path, checker.search,
                           fp_search_last_step(checker.search).pose);
        }
    }
    fp_checker_free(&checker);
}

/* Timing compared searches. The panes take turns, so that a busy moment slows them alike. A time is
 * the quickest run, and is trusted once two more have come close to it. */
enum { LEAST_ROUNDS = 5, MOST_ROUNDS = 100, AGREEING_RUNS = 3 };
static const double agreement = 1.08;
static const double shortest_run = 0.001; /* quicker searches are repeated within a run */
static const double longest_in_all = 5;

typedef struct timed_pane {
    fp_unit *unit;
    fp_search *search;
    fp_preparation *preparation;
    double seconds[MOST_ROUNDS];
} timed_pane;

static fp_error time_run(worker *self, timed_pane *pane, const fp_query *query, double *seconds) {
    const double began = fp_clock_seconds();
    fp_error error = FP_OK;
    double count = 0;
    do {
        error = worker_search(self, pane->search, pane->unit, query);
        *seconds = (fp_clock_seconds() - began) / ++count;
    } while (error == FP_OK && *seconds * count < shortest_run);
    *seconds = error == FP_OK ? *seconds : 0;
    return error;
}

/* 0 if there is none. */
static double trusted_time(const timed_pane *pane, size_t rounds) {
    double least = INFINITY;
    size_t close = 0;
    for (size_t i = 0; i < rounds; i++) {
        least = fmin(least, pane->seconds[i]);
    }
    for (size_t i = 0; i < rounds; i++) {
        close += pane->seconds[i] <= least * agreement;
    }
    return rounds >= LEAST_ROUNDS && close >= AGREEING_RUNS ? least : 0;
}

static void time_panes(worker *self, findings *found, timed_pane panes[MAX_PANES]) {
    const double deadline = fp_clock_seconds() + longest_in_all;
    bool settled = false;
    for (size_t round = 0; round < MOST_ROUNDS && !settled && fp_clock_seconds() < deadline &&
                           worker_progress(self, (double)round / MOST_ROUNDS);
         round++) {
        settled = true;
        for (size_t i = 0; i < found->asked.pane_count; i++) {
            fp_query query = request_query(&found->asked, self->level, i);
            query.preparation = panes[i].preparation;
            const fp_error error = time_run(self, &panes[i], &query, &panes[i].seconds[round]);
            found->seconds[i] = trusted_time(&panes[i], round + 1);
            settled &= error != FP_OK || found->seconds[i] > 0;
        }
    }
}

/* Builds a second preparation, since the pane's belongs to the window's thread. */
static bool prepare_for_timing(worker *self, timed_pane *pane, int32_t heading) {
    fp_preparation_def def = fp_default_preparation_def();
    def.heading = heading;
    bool going = fp_preparation_create(pane->unit, &def, &pane->preparation) == FP_OK;
    while (going && !fp_preparation_advance(pane->preparation, 1 << 15)) {
        going = worker_progress(self, 0);
    }
    return going && fp_preparation_status(pane->preparation) == FP_PREPARATION_CURRENT;
}

/* A search whose runs disagree, or that is too long to repeat, gets no time.
 */
static void find_times(worker *self, void *data) {
    findings *found = data;
    timed_pane panes[MAX_PANES] = {0};
    bool ready = true;
    for (size_t i = 0; ready && i < found->asked.pane_count; i++) {
        const fp_unit_def def = fp_level_unit_def(self->level, found->asked.units[i]);
        ready = fp_unit_create(self->level->map, &def, &panes[i].unit) == FP_OK &&
                fp_search_create(&panes[i].search) == FP_OK &&
                (found->asked.preparations[i] == 0 ||
                 prepare_for_timing(self, &panes[i],
                                    self->level->routes[found->asked.route].start.heading));
    }
    if (ready) {
        time_panes(self, found, panes);
    }
    for (size_t i = 0; i < MAX_PANES; i++) {
        fp_search_destroy(panes[i].search);
        fp_preparation_destroy(panes[i].preparation);
        fp_unit_destroy(panes[i].unit);
    }
}

/* Starting the jobs in turn and collecting their findings, on the window's thread. */

/* On a map this large, jobs wait for a pause in the painting rather than be cancelled each frame.
 */
enum { LARGE_MAP = 1 << 20 };
static const double pause_seconds = 0.15;

static void drop_survey(analysis *work) {
    survey_free(&work->surveyed);
    work->survey_count++;
}

static void drop_answers(analysis *work) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        verdict_free(&work->verdicts[i]);
        work->seconds[i] = 0;
    }
    fp_explanation_free(&work->diagnosed.why);
    work->diagnosed.ready = false;
}

void analysis_cancel(analysis *work) {
    worker_cancel(&work->worker);
    work->stale = true;
    work->stage = STAGE_DONE;
}

void analysis_ask(analysis *work, const fp_level *level, const search_request *asked,
                  const shading_def *shading, double now) {
    analysis_cancel(work);
    drop_answers(work);
    work->stage = STAGE_VERDICTS;

    work->asked_at = now;
    const cell_box box = map_box(level->map);
    if (work->surveyed.values != NULL &&
        (work->surveyed_for != shading || box.right != work->surveyed_box.right ||
         box.bottom != work->surveyed_box.bottom)) {
        drop_survey(work);
    }
    work->surveyed_for = shading;
    work->surveyed_box = box;
    if (work->asked.level_revision != asked->level_revision) {
        work->routes_checked = 0;
    }
    work->asked = *asked;
    if (work->route_count != level->route_count) {
        route_checks_clear(work->routes, work->route_count);
        free(work->routes);
        work->routes = calloc(level->route_count + 1, sizeof *work->routes);
        work->route_count = work->routes == NULL ? 0 : level->route_count;
    }
}

static bool stage_is_needed(const analysis *work) {
    switch (work->stage) {
    case STAGE_VERDICTS:
        return work->asked.has_route && !work->asked.together;
    case STAGE_SURVEY:
        return work->surveyed_for->survey != NULL;
    case STAGE_DIAGNOSIS:
        return work->verdicts[0].ready && work->verdicts[0].status != FP_STATUS_FOUND;
    case STAGE_ROUTES:
        return work->routes_checked < work->route_count;
    case STAGE_TIMES:
        return work->asked.has_route && work->asked.pane_count > 1;
    default:
        return true;
    }
}

static bool start_stage(analysis *work, const document *doc) {
    static worker_job *const jobs[] = {find_verdicts, find_survey, find_diagnosis,
                                       find_route_checks, find_times};
    const size_t left = work->route_count - work->routes_checked;
    work->job = (findings){.asked = work->asked,
                           .shading = work->surveyed_for,
                           .first_route = work->routes_checked,
                           .route_count = left < ROUTES_PER_JOB ? left : ROUTES_PER_JOB};
    work->stale = false;
    return document_update_copy(doc, &work->worker.level, &work->worker.revision) &&
           worker_start(&work->worker, jobs[work->stage], &work->job);
}

static void take_findings(analysis *work) {
    findings *found = &work->job;
    if (work->stage == STAGE_ROUTES) {
        route_checks_clear(&work->routes[found->first_route], found->route_count);
        memcpy(&work->routes[found->first_route], found->routes,
               found->route_count * sizeof *found->routes);
        memset(found->routes, 0, sizeof found->routes);
        work->routes_checked += found->route_count;
        return;
    }
    if (work->stage == STAGE_VERDICTS) {
        memcpy(work->verdicts, found->verdicts, sizeof work->verdicts);
    } else if (work->stage == STAGE_TIMES) {
        memcpy(work->seconds, found->seconds, sizeof work->seconds);
    } else if (work->stage == STAGE_SURVEY) {
        drop_survey(work);
        work->surveyed = found->surveyed;
    } else {
        work->diagnosed = found->diagnosed;
    }
    *found = (findings){0};
    work->stage++;
}

void analysis_advance(analysis *work, const document *doc, double now, double deadline) {
    const bool large = map_area(doc->level->map) > LARGE_MAP;
    /* Wait on a small map, where the job may end within this frame, and for a sliced job, which
     * runs only during the wait. */
    const bool waits = !large || isinf(deadline) || work->worker.mode == FP_TASK_SLICED;
    for (;;) {
        if (work->worker.task != NULL) {
            if (!worker_collect(&work->worker, waits ? deadline : 0)) {
                return;
            }
            if (!work->stale && work->job.error != FP_OK) {
                work->failed = true;
                work->stage = STAGE_DONE;
            } else if (!work->stale) {
                take_findings(work);
            }
            findings_free(&work->job);
        }
        while (!stage_is_needed(work)) {
            work->stage++;
        }
        if (work->stage == STAGE_DONE || (large && now < work->asked_at + pause_seconds)) {
            return;
        }
        if (!start_stage(work, doc)) {
            work->failed = true;
            work->stage = STAGE_DONE;
        }
    }
}

void analysis_free(analysis *work) {
    worker_stop(&work->worker);
    findings_free(&work->job);
    drop_answers(work);
    drop_survey(work);
    route_checks_clear(work->routes, work->route_count);
    free(work->routes);
}
