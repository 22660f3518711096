/* A scenario as a format: its map, with a route for each query. */
#ifndef FORMATS_MOVINGAI_SCENARIO_H
#define FORMATS_MOVINGAI_SCENARIO_H

#include "common/source.h"

fp_read_fn fp_read_scenario_level;

#endif
