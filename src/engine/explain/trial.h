/* The searches of an explanation: of the route as it is, and with something changed. */
#ifndef ENGINE_EXPLAIN_TRIAL_H
#define ENGINE_EXPLAIN_TRIAL_H

#include "explain/progress.h"
#include "moves/spread.h"
#include "search/path.h"

typedef struct explainer {
    const fp_unit *unit;
    fp_query query;

    bool hurries; /* it may take shortcuts that change which of the true answers is given */

    /* The route as it is. The graph's unit has the query's cells blocked. */
    overlay blocked;
    pose_graph graph;
    goal_set goal;
    bool sealed; /* no change of shape, corners, turning or facing could open a path */

    /* The latest trial. */
    fp_search *search;
    fp_unit *variant;
    fp_status status;

    progress work;
    fp_error error; /* the first; after it, trials do nothing and fail */
    fp_explanation result;
} explainer;

/* Searches, sets `status`, and returns whether there is a path. */
bool fp_trial(explainer *state, const fp_unit *unit, const fp_query *query);

/* The same for another unit, which lasts until the next such trial or fp_trial_end. */
bool fp_trial_variant(explainer *state, const fp_map *map, const fp_unit_def *def,
                      const fp_query *query);

/* These two may find that there is a path without searching for it, so they leave none to read. */
bool fp_trial_connects(explainer *state, const fp_unit *unit, const fp_query *query);
bool fp_trial_variant_connects(explainer *state, const fp_unit_def *def, const fp_query *query);

void fp_trial_end(explainer *state);

/* Spreads over all that is connected to the goal, or if that is NULL to the start. The caller frees
 * it, after an error too. */
void fp_trial_spread(explainer *state, const pose_graph *graph, const goal_set *goal, spread *made);

/* The route's unit with one cost for all that it can cross, which is quicker to search. */
fp_unit_def fp_trial_definition(const explainer *state);

/* Whether the route as it is has a move between the ends of an edge. */
bool fp_route_allows(const explainer *state, const edge *next);

/* Finds the first move of the trial's path that the route as it is does not have. */
bool fp_trial_first_new_move(const explainer *state, edge *first);

#endif
