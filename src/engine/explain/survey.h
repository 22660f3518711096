/* Where the unit can get, and how near to the goal. */
#ifndef ENGINE_EXPLAIN_SURVEY_H
#define ENGINE_EXPLAIN_SURVEY_H

#include "explain/trial.h"

/* Fills in the explanation's `reachable` and `nearest_path`. The start fits. */
void fp_survey(explainer *state);

#endif
