/* The jobs of the analysis. Each runs in the worker's task, on its copy of the level. */
#ifndef MODEL_FINDINGS_H
#define MODEL_FINDINGS_H

#include "analysis/overlay.h"
#include "search/request.h"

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

typedef enum route_state { ROUTE_UNKNOWN, ROUTE_HOLDS, ROUTE_FAILS } route_state;

typedef struct route_check {
    route_state state;
    fp_status status;
    double cost;
    pose_list path; /* only for the first MOST_ROUTES_DRAWN */
} route_check;

enum { ROUTES_PER_JOB = 64, MOST_ROUTES_DRAWN = 256 };

/* The job's side: only it touches this while it runs. */
typedef struct findings {
    search_request asked;
    const overlay *shading;
    fp_error error;
    verdict verdicts[MAX_PANES];
    double seconds[MAX_PANES]; /* 0 if a time cannot be trusted */
    survey surveyed;
    diagnosis diagnosed;
    size_t first_route, route_count;
    route_check routes[ROUTES_PER_JOB];
} findings;

worker_job find_verdicts, find_survey, find_diagnosis, find_route_checks;
void findings_free(findings *found);
void verdict_free(verdict *judged);

void route_checks_clear(route_check *checks, size_t count);

#endif
