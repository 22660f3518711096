/* What is worked out in the background after each edit: how the searches compare with the best,
 * why a route fails, the overlay's values, and whether each route holds. */
#ifndef MODEL_ANALYSIS_H
#define MODEL_ANALYSIS_H

#include "analysis/findings.h"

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

    /* These two stay while they are renewed, so that painting does not make them flicker. */
    survey surveyed;
    const overlay *surveyed_for;
    cell_box surveyed_box;
    uint64_t survey_count;
    route_check *routes;
    size_t route_count, routes_checked;
} analysis;

/* Starts again, and drops the answers that the new request has outdated. */
void analysis_ask(analysis *work, const fp_level *level, const search_request *asked,
                  const overlay *shading, double now);

/* Collects and starts jobs until the clock passes `deadline`. */
void analysis_advance(analysis *work, const document *doc, double now, double deadline);

/* Until the next request. */
void analysis_cancel(analysis *work);
void analysis_free(analysis *work);

static inline bool analysis_is_busy(const analysis *work) {
    return work->stage != STAGE_DONE || work->worker.task != NULL;
}

#endif
