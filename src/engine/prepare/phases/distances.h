/* The flood that measures a column of distances. */
#ifndef ENGINE_PREPARE_PHASES_DISTANCES_H
#define ENGINE_PREPARE_PHASES_DISTANCES_H

#include "prepare/phases/build.h"

/* Chooses the unit of distance and the width of the buckets. */
void fp_distances_init(build *work);

build_fn fp_open_sources, fp_flood_distances;

#endif
