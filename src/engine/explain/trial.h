/* The questions of an explanation: whether the route has a path as it is, and with something
 * changed. Floods of 64 poses at a time answer them, far quicker than a search would. */
#ifndef ENGINE_EXPLAIN_TRIAL_H
#define ENGINE_EXPLAIN_TRIAL_H

#include "explain/draft.h"
#include "moves/flood.h"
#include "search/search.h"

/* A query as a unit sees it, and whether it has a path. Starts zeroed. It points into itself, so it
 * cannot be copied. */
typedef struct problem {
    cell_mask blocked;
    pose_graph graph; /* its unit has the query's cells blocked */
    goal_set goal;    /* bounds every arriving pose, whether or not it fits */
    fp_pose start;
    fp_status status;
    bit_flood sides[2]; /* by direction: what the start leads to, and what leads to the goal */
} problem;

/* Takes a valid query. The status is FP_STATUS_SEARCHING unless the start or goal is blocked. */
fp_error fp_problem_set(problem *asked, const fp_unit *unit, const fp_query *query);
void fp_problem_free(problem *asked, const fp_allocator *allocator);

/* Settles the status, by flooding from both ends until they meet or one is exhausted. */
fp_error fp_problem_connect(problem *asked, const progress *work);

/* After FP_STATUS_NO_PATH, runs one side to its end. */
fp_error fp_problem_finish(problem *asked, direction side, const progress *work);

typedef struct explainer {
    /* The route as it was asked, and the same without points or the options that go with them.
     * Floods can answer only for the second. */
    const fp_unit *asked_unit, *unit;
    fp_query asked, query;
    fp_unit *without_points; /* `unit`, if that had to be made */
    uint8_t *planes;         /* of `asked`, in place of the teams of occupants */

    bool brief; /* it may take shortcuts that change which of the true answers is given */

    problem route; /* as it is */
    bool sealed;   /* no smaller shape, and no change of corners, turning or facing, opens a path */

    /* The latest trial. */
    problem trial;
    fp_unit *variant;
    fp_search *search;

    map_draft draft; /* has the repair on it, if that was worked out with edges */

    progress work;
    fp_error error; /* the first; after it, trials do nothing and fail */
    fp_explanation result;
} explainer;

/* Sets the trial to this query, and returns whether the route's unit has a path. */
bool fp_trial(explainer *state, const fp_query *query);

/* The same for a variant of the unit, which lasts until the next trial or fp_trial_end. */
bool fp_trial_variant(explainer *state, const fp_unit_def *def, const fp_query *query);

/* The same for any unit and query, on any map. It searches if floods cannot tell. */
bool fp_trial_exactly(explainer *state, const fp_unit *unit, const fp_query *query);

void fp_trial_end(explainer *state);

/* Runs the explainer's search to its end, and returns whether it found a path. */
bool fp_trial_search(explainer *state, const fp_unit *unit, const fp_query *query);

/* The route's unit with one cost for all the cells that it can cross, as a variant needs, and none
 * for edges. */
fp_unit_def fp_trial_definition(const explainer *state);

/* Whether the route as it is has a move between the ends of a transition. */
bool fp_trial_route_allows(const explainer *state, const transition *next);

/* Whether the route has a path for a variant. If so, `way_out` is the move by which that path last
 * leaves what the unit can reach now. Any earlier new move only shortens the path. */
bool fp_trial_way_out(explainer *state, const fp_unit_def *def, transition *way_out);

/* Finds the first move of a repaired path that the unit cannot make now. */
bool fp_trial_gap(explainer *state, transition *gap);

/* repair.c: fills empty lists with what to clear. `found` is false if nothing would do. If `cells`
 * is NULL, only edges may be cleared. */
fp_error fp_repair(explainer *state, fp_cell_list *cells, fp_edge_list *edges, bool *found);

/* Fills empty lists with these obstacles. False when out of memory. */
bool fp_split_obstacles(const fp_allocator *allocator, obstacle_list all, fp_cell_list *cells,
                        fp_edge_list *edges);

/* mend.c: makes the explanation's repair one for the route as it was asked. */
void fp_mend_repair(explainer *state);

/* rounds.c */

/* Sets both routes, if the query is valid. Both units begin as the one that was asked about. */
fp_error fp_explainer_set(explainer *state, const fp_query *query);

/* The status of the route as it was asked, once the other's is settled. */
fp_status fp_asked_status(explainer *state);

/* Names the cause, if those two differ. */
void fp_blame_rounds(explainer *state);

/* cause.c: names the cause for a route with no path, whose explanation has its blockers, repair and
 * gap. For a unit that cannot cross floor, the repair is in `culprits`. */
void fp_find_cause(explainer *state);

#endif
