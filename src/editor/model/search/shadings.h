/* Shadings: a number for each cell, which the view shows as a tint. To add one, write it in
 * shadings.c and list it in the table at the end. */
#ifndef MODEL_SHADINGS_H
#define MODEL_SHADINGS_H

#include "base/worker.h"
#include "search/recording.h"

/* The cell that a move leads to: the same one if the unit arrives there. */
typedef struct flow_arrow {
    uint16_t x;
    uint16_t y : 15;
    uint16_t takes_link : 1;
} flow_arrow;

/* A number for each cell of the map, worked out in the background. */
typedef struct survey {
    float *values; /* negative where there is none */
    double highest;
    flow_arrow *arrows; /* only of a flow field */
    bool is_refused;    /* a flow field does not apply, so there are no values */
} survey;

void survey_free(survey *found);

typedef struct shading_input {
    const fp_unit *unit;
    const search_recording *recording;
    uint32_t step;
    const survey *surveyed;
    double limit; /* 0 for none */
} shading_input;

typedef struct shading_def {
    const char *name;
    const char *meaning; /* of its values, for the colour key */
    bool follows_search; /* its values change with the step, and the open set stays in view */
    bool has_limit;
    bool has_arrows;
    bool counts; /* its values are whole numbers */

    /* Optional. Fills in the values; `query` is NULL if the level has no route. */
    fp_error (*survey)(worker *self, const fp_unit *unit, const fp_query *query, survey *found);

    /* Negative for a cell that is not shaded. NULL for the plain view of the search. */
    double (*value)(const shading_input *shown, fp_cell cell);
    double (*highest)(const shading_input *shown);
    double (*lowest)(const shading_input *shown); /* optional: else 0 */
} shading_def;

extern const shading_def fits_shading;

/* NULL past the last. The first is the plain view. */
const shading_def *shading_at(size_t index);

#endif
