/* A query as a unit sees it, and whether it has a path, found without a search. */
#ifndef ENGINE_EXPLAIN_PROBLEM_H
#define ENGINE_EXPLAIN_PROBLEM_H

#include "explain/progress.h"
#include "fit/overlay.h"
#include "moves/spread.h"
#include "search/goal/goal.h"

/* Starts zeroed. It points into itself, so it cannot be copied. */
typedef struct problem {
    overlay blocked;
    pose_graph graph; /* its unit has the query's cells blocked */
    goal_set goal;    /* bounds every arriving pose, whether or not it fits */
    fp_pose start;
    fp_status status;
    spread sides[2]; /* by direction: what the start leads to, and what leads to the goal */
} problem;

/* Takes a valid query. The status is FP_STATUS_SEARCHING unless the start or goal is blocked. */
fp_error fp_problem_set(problem *asked, const fp_unit *unit, const fp_query *query);
void fp_problem_free(problem *asked, const fp_allocator *allocator);

/* Settles the status, by spreading from both ends until they meet or one runs dry. */
fp_error fp_problem_connect(problem *asked, const progress *work);

/* After FP_STATUS_NO_PATH, runs one side to its end. */
fp_error fp_problem_finish(problem *asked, direction side, const progress *work);

/* Finds a move from one of these poses, which do not arrive, to one that leads to the goal without
 * coming back to them. The status becomes FP_STATUS_FOUND, or if there is none FP_STATUS_NO_PATH.
 */
fp_error fp_problem_find_exit(problem *asked, const uint64_t *poses, const progress *work,
                              edge *way_out);

#endif
