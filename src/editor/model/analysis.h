/* What is worked out in the background after each edit: how the searches compare with the best,
 * why a route fails, the overlay's values, and whether each route holds. */
#ifndef MODEL_ANALYSIS_H
#define MODEL_ANALYSIS_H

#include "document.h"
#include "overlay.h"

/* A pane's search, run whole and timed, beside the cheapest. */
typedef struct verdict {
    bool ready;
    fp_status status;
    double cost, seconds;
    uint64_t expanded;
    double best_cost;
    pose_list best_path; /* only if it is cheaper */
    pose_list too_high;  /* its poses at which h exceeds what is left to pay */
    double worst_estimate, worst_truth;
    fp_cell worst_cell;
} verdict;

typedef struct diagnosis {
    bool ready;
    fp_explanation why;
    fp_message summary;
} diagnosis;

typedef enum route_state { ROUTE_UNKNOWN, ROUTE_HOLDS, ROUTE_FAILS } route_state;

typedef struct route_check {
    route_state state;
    fp_status status;
    double cost;
} route_check;

/* What the editor wants to know. */
typedef struct inquiry {
    uint64_t question, level_revision;
    bool has_route;
    size_t route;
    size_t pane_count;
    size_t units[MAX_PANES];
    fp_query queries[MAX_PANES];
    const overlay *shading;
} inquiry;

typedef enum analysis_stage {
    STAGE_VERDICTS,
    STAGE_SURVEY,
    STAGE_DIAGNOSIS,
    STAGE_ROUTES,
    STAGE_DONE
} analysis_stage;

enum { ROUTES_PER_JOB = 64 };

/* The job's side: only it touches this while it runs. */
typedef struct findings {
    inquiry asked;
    fp_error error;
    verdict verdicts[MAX_PANES];
    survey surveyed;
    diagnosis diagnosed;
    size_t first_route, route_count;
    route_check routes[ROUTES_PER_JOB];
} findings;

worker_job find_verdicts, find_survey, find_diagnosis, find_route_checks;
void findings_free(findings *found);
void verdict_free(verdict *judged);

typedef struct analysis {
    worker helper;
    findings job;
    analysis_stage stage;
    uint64_t question, level_revision;
    double asked_at;
    bool stale, failed;

    verdict verdicts[MAX_PANES];
    diagnosis diagnosed;

    /* These two stay while they are renewed, so that painting does not make them flicker. */
    survey surveyed;
    const overlay *surveyed_for;
    cell_box surveyed_box;
    uint64_t survey_count;
    route_check *routes;
    size_t route_count, routes_checked;
} analysis;

/* Drops the answers that a new question has outdated. */
void analysis_ask(analysis *work, const fp_level *level, const inquiry *asked, double now);

/* Collects and starts jobs until the clock passes `deadline`. */
void analysis_advance(analysis *work, document *doc, const inquiry *asked, double now,
                      double deadline);

/* Until the next question. */
void analysis_cancel(analysis *work);
void analysis_free(analysis *work);

static inline bool analysis_is_busy(const analysis *work) {
    return work->stage != STAGE_DONE || work->helper.running;
}

#endif
