/* What a preparation says of the way from a start to a set of goals: whether there is one, and the
 * bound on its cost. Begin, add each pose that arrives and fits, and read. */
#ifndef ENGINE_PREPARE_REACH_H
#define ENGINE_PREPARE_REACH_H

#include "prepare/bound.h"
#include "prepare/preparation.h"

typedef struct goal_survey {
    const prepared_tables *tables;
    uint32_t start_row, region;
    bool possible, certain; /* on the map as it was prepared */
    uint32_t least[FP_MAX_LANDMARKS], greatest[FP_MAX_LANDMARKS]; /* of the possible goals */
} goal_survey;

/* The preparation has regions, and the start fits. Poses are given by index. */
void fp_survey_begin(goal_survey *survey, const fp_preparation *preparation, uint32_t start);
void fp_survey_add(goal_survey *survey, uint32_t goal);

/* The bound for a search whose prices have this tick. False if the region has no landmarks. */
bool fp_survey_bound(const goal_survey *survey, double tick, landmark_bound *bound);

#endif
