/* The questions of an explanation: about the route as it is, and with something changed. */
#ifndef ENGINE_EXPLAIN_TRIAL_H
#define ENGINE_EXPLAIN_TRIAL_H

#include "explain/problem.h"
#include "search/path.h"

typedef struct explainer {
    const fp_unit *unit;
    fp_query query;
    bool hurries; /* it may take shortcuts that change which of the true answers is given */

    problem route; /* as it is */
    bool sealed;   /* no change of shape, corners, turning or facing could open a path */

    /* The latest trial. */
    problem trial;
    fp_unit *variant;
    fp_search *search;

    progress work;
    fp_error error; /* the first; after it, trials do nothing and fail */
    fp_explanation result;
} explainer;

/* Sets the trial to this query, and returns whether the route's unit has a path. */
bool fp_trial(explainer *state, const fp_query *query);

/* The same for a variant of the unit, which lasts until the next trial or fp_trial_end. */
bool fp_trial_variant(explainer *state, const fp_unit_def *def, const fp_query *query);

void fp_trial_end(explainer *state);

/* Runs the explainer's search to its end, and returns whether it found a path. */
bool fp_trial_search(explainer *state, const fp_unit *unit, const fp_query *query);

/* The route's unit with one cost for all that it can cross, as a variant needs. */
fp_unit_def fp_trial_definition(const explainer *state);

/* Whether the route as it is has a move between the ends of an edge. */
bool fp_trial_route_allows(const explainer *state, const edge *next);

/* Whether the route has a path for a variant. If so, `way_out` is the move by which that path last
 * leaves what the unit can reach now. An earlier new move would be only a short cut. */
bool fp_trial_way_out(explainer *state, const fp_unit_def *def, edge *way_out);

/* Finds the first move of a repaired path that the unit cannot make now. */
bool fp_trial_gap(explainer *state, edge *gap);

#endif
