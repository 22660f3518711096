/* The flood for a unit that only steps, on terrain of one cost, and whose steps can be pruned. */
#ifndef ENGINE_PREPARE_PHASES_WAVES_H
#define ENGINE_PREPARE_PHASES_WAVES_H

#include "prepare/phases/build.h"

void fp_waves_init(build *work);

/* Puts a pose in the first wave, at distance 0. False when out of memory. */
bool fp_waves_add_source(build *work, uint32_t index);

/* The steps' distances; a diagonal is one to two straight steps long. */
void fp_flood_waves(build *work, uint64_t *steps, int32_t straight, int32_t diagonal);

#endif
