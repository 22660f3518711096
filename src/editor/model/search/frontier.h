/* The open list at a step of a recording. */
#ifndef MODEL_FRONTIER_H
#define MODEL_FRONTIER_H

#include "search/recording.h"

enum { FRONTIER_ROWS = 200, FRONTIER_CHANGES = 4 };

/* The first few of the poses that a step opened, or improved. */
typedef struct step_changes {
    size_t count;
    past_node first[FRONTIER_CHANGES];
} step_changes;

typedef struct frontier {
    uint64_t revision;
    uint32_t step;
    size_t open_count;
    past_node rows[FRONTIER_ROWS]; /* the next to be taken, in order */
    size_t row_count;
    past_node taken;
    size_t rivals; /* that had the same f as the pose taken */
    step_changes opened, improved;
} frontier;

/* Does nothing if the list already shows this step. The time grows with the open list. */
void frontier_update(frontier *list, const search_recording *recording, uint32_t step);

/* Whether landmarks, and not age, decide among equal f. */
bool ties_by_landmarks(const fp_query *query);

#endif
