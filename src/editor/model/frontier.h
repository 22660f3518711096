/* The open list at a step of a recording, and that step in words. */
#ifndef MODEL_FRONTIER_H
#define MODEL_FRONTIER_H

#include "recording.h"

#include <footpath/level.h>

enum { FRONTIER_ROWS = 200, FRONTIER_CHANGES = 4 };

/* The first few of the poses that a step opened, or improved. */
typedef struct step_changes {
    size_t count;
    past_node first[FRONTIER_CHANGES];
} step_changes;

typedef struct frontier {
    uint64_t take;
    uint32_t step;
    size_t open_count;
    past_node rows[FRONTIER_ROWS]; /* the next to be taken, in order */
    size_t row_count;
    past_node taken;
    size_t rivals; /* that had the same f as the pose taken */
    step_changes opened, improved;

} frontier;

/* Does nothing if the list already shows this step. It costs what the search's edge is long. */
void frontier_update(frontier *list, const recording *tape, uint32_t step);

fp_message frontier_narration(const frontier *list, const recording *tape);

typedef struct short_text {
    char text[64];
} short_text;

/* To two decimals, without trailing zeros. */
short_text cost_text(double cost);

/* "12, 4", and the heading in degrees if the search turns. */
short_text pose_text(const recording *tape, fp_pose pose);

#endif
