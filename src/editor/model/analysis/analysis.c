#include "analysis/analysis.h"

#include "analysis/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
                  const overlay *shading, double now) {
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
        return work->asked.has_route;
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
    /* On a small map a thread may well end within the frame. A sliced job runs only while waited
     * for. */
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
