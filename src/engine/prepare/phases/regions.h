/* Finding the regions, and giving each pose of a large one its row. */
#ifndef ENGINE_PREPARE_PHASES_REGIONS_H
#define ENGINE_PREPARE_PHASES_REGIONS_H

#include "prepare/phases/build.h"

build_fn fp_find_regions, fp_assign_rows;

#endif
