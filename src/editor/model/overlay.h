/* What the cells can be shaded by. To add one, write it in overlays/ and list it in overlays.c. */
#ifndef MODEL_OVERLAY_H
#define MODEL_OVERLAY_H

#include "recording.h"
#include "worker.h"

/* A number for each cell of the map, worked out in the background. */
typedef struct survey {
    float *values; /* negative where there is none */
    double highest;
} survey;

typedef struct overlay_input {
    const fp_unit *unit;
    const recording *tape;
    uint32_t step;
    const survey *surveyed;
    double limit; /* 0 for none */
} overlay_input;

typedef struct overlay {
    const char *name;
    const char *legend;
    bool follows_search; /* its values change with the step, and the open set stays in view */
    bool has_limit;
    bool counts; /* its values are whole numbers */

    /* Optional. Fills in the values; `query` is NULL if the level has no route. */
    fp_error (*survey)(worker *self, const fp_unit *unit, const fp_query *query, float *values);

    /* Negative for a cell that is not shaded. NULL for the plain view of the search. */
    double (*value)(const overlay_input *input, fp_cell cell);
    double (*highest)(const overlay_input *input);
    double (*lowest)(const overlay_input *input); /* optional: else 0 */
} overlay;

extern const overlay fits_overlay;

/* NULL past the last. The first is the plain view. */
const overlay *overlay_at(size_t index);

/* For an overlay whose values are those of its survey. */
double surveyed_value(const overlay_input *input, fp_cell cell);
double surveyed_highest(const overlay_input *input);

#endif
