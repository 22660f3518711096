/* What a worker finds after each edit, in this order: how each pane's search compares with the
 * cheapest, the shading's values, why the route has no path, whether each route holds, and how
 * long the compared searches take. */
#ifndef MODEL_ANALYSIS_H
#define MODEL_ANALYSIS_H

#include "base/worker.h"
#include "document/document.h"
#include "search/shadings.h"

/* Everything that the searches on show depend on. Each result keeps the request that it answers,
 * and is worked out again when that differs from the current one. */
typedef struct search_request {
    uint64_t level_revision;
    bool has_route;
    bool together; /* the route's group is shown, so its own search is not run */
    size_t route;
    size_t pane_count;
    size_t units[MAX_PANES];
    fp_search_settings settings[MAX_PANES];
    uint64_t preparations[MAX_PANES]; /* the serial of one that is ready, or 0 */
} search_request;

bool same_request(const search_request *a, const search_request *b);

/* A pane's query, unprepared. It borrows the lists of `level`, so a job must pass its own copy. */
fp_query request_query(const search_request *asked, const fp_level *level, size_t pane);

/* A pane's search, run whole, beside the cheapest. */
typedef struct verdict {
    bool ready;
    fp_status status;
    double cost;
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

/* Whether the cause is a move that the unit cannot make, from `cause_pose`. */
static inline bool blames_a_move(const fp_explanation *why) {
    return why->cause >= FP_CAUSE_CANNOT_REVERSE && why->cause <= FP_CAUSE_FACING;
}

static inline bool has_repair(const fp_explanation *why) {
    return why->clear.count + why->clear_edges.count > 0;
}

typedef enum route_state { ROUTE_UNKNOWN, ROUTE_HOLDS, ROUTE_FAILS } route_state;

typedef struct route_check {
    route_state state;
    fp_status status;
    double cost;
    pose_list path; /* only for the first MOST_ROUTES_DRAWN */
    size_t goal;    /* as in fp_verdict */
} route_check;

enum { ROUTES_PER_JOB = 64, MOST_ROUTES_DRAWN = 256 };

/* A job's input and output. Nothing else may touch it while the job runs. */
typedef struct findings {
    search_request asked;
    const shading_def *shading;
    fp_error error;
    verdict verdicts[MAX_PANES];
    double seconds[MAX_PANES]; /* 0 if a time cannot be trusted */
    survey surveyed;
    diagnosis diagnosed;
    size_t first_route, route_count;
    route_check routes[ROUTES_PER_JOB];
} findings;

typedef enum analysis_stage {
    STAGE_VERDICTS,
    STAGE_SURVEY,
    STAGE_DIAGNOSIS,
    STAGE_ROUTES,
    STAGE_TIMES,
    STAGE_DONE
} analysis_stage;

typedef struct analysis {
    worker worker;
    findings job;
    analysis_stage stage;
    search_request asked;
    double asked_at;
    bool stale, failed;

    verdict verdicts[MAX_PANES];
    double seconds[MAX_PANES]; /* of compared searches; 0 if not known, or not to be trusted */
    diagnosis diagnosed;

    /* The old survey and route checks stay until the new are ready, or painting would flicker. */
    survey surveyed;
    const shading_def *surveyed_for;
    cell_box surveyed_box;
    uint64_t survey_count;
    route_check *routes;
    size_t route_count, routes_checked;
} analysis;

/* Starts again, and drops the answers that the new request has outdated. */
void analysis_ask(analysis *work, const fp_level *level, const search_request *asked,
                  const shading_def *shading, double now);

/* Collects and starts jobs until the clock passes `deadline`. */
void analysis_advance(analysis *work, const document *doc, double now, double deadline);

/* Stops the work until the next request. */
void analysis_cancel(analysis *work);
void analysis_free(analysis *work);

static inline bool analysis_is_busy(const analysis *work) {
    return work->stage != STAGE_DONE || work->worker.task != NULL;
}

#endif
