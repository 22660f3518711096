/* The jobs of the analysis. Each runs in the worker's task, on its copy of the level. */
#ifndef MODEL_FINDINGS_H
#define MODEL_FINDINGS_H

#include "analysis/overlay.h"
#include "search/request.h"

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

enum { ROUTES_PER_JOB = 64 };

/* The job's side: only it touches this while it runs. */
typedef struct findings {
    search_request asked;
    const overlay *shading;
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

#endif
