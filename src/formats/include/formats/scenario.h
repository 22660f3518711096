/* The .scen files of the Moving AI benchmarks: queries on one map, with their optimal lengths. */
#ifndef FORMATS_SCENARIO_H
#define FORMATS_SCENARIO_H

#include <footpath/level.h>

/* Gives the map with one route a query, in place of any routes of its own. `map_path` is a file of
 * any format, or NULL for the map that the scenario names. Unlike fp_level_load, this never
 * takes the scenario for one of many agents. */
bool fp_scenario_load(const char *path, const char *map_path, const fp_load_options *options,
                      fp_level **level, fp_message *message);

/* Gives a scenario's level the rules of the multi-agent benchmark: one group, 4 moves, and no
 * published lengths, since those are for 8. False when out of memory. */
bool fp_scenario_make_group(fp_level *level);

/* Why the published lengths are not those of this unit on this level; NULL if they are. */
const char *fp_scenario_difference(const fp_level *level, size_t unit);

/* The length that was published for a route of a scenario; 0 also stands for no path. */
double fp_scenario_length(const fp_route *route);

/* Whether a search that ended so agrees with that length. */
bool fp_scenario_agrees(const fp_route *route, fp_status status, double cost);

#endif
