/* Two areas that the map shades for a route: where its unit gets in each of its first rounds, and
 * the passable cells that see a goal. Both are worked out in slices, as a search is recorded. */
#ifndef MODEL_AREAS_H
#define MODEL_AREAS_H

#include <engine/boxes.h>
#include <footpath/footpath.h>

/* Sight is shaded this many cells from a goal at most, so that one field of view is a short slice.
 */
enum { SHADED_ROUNDS = 3, SHADED_SIGHT = 256 };

/* A cell's byte. The first two bits are the round in which the unit's anchor gets there, or 0. */
enum { AREA_ROUND = 3, AREA_PASS_ONLY = 4, AREA_SEES = 8 };

typedef struct route_areas {
    uint8_t *cells; /* one for each of the map's; NULL if the route has neither area */
    cell_box box;   /* round those that are not 0 */
    fp_search *flood;
    bool is_flooding;
    size_t goals_left; /* whose field of view is still to be marked */
} route_areas;

/* These two give false when out of memory. The unit and the query's lists must stay as they are
 * until the areas are cleared. */
bool areas_begin(route_areas *areas, const fp_unit *unit, const fp_query *query);
bool areas_extend(route_areas *areas, const fp_unit *unit, const fp_query *query, double deadline);

static inline bool areas_are_whole(const route_areas *areas) {
    return !areas->is_flooding && areas->goals_left == 0;
}

void areas_clear(route_areas *areas);
void areas_free(route_areas *areas);

/* The best heading at which the unit gets to a cell within the shaded rounds: the cheapest, of
 * those at which it may stop if there are any. False if it does not get there. */
bool areas_best_pose(const route_areas *areas, const fp_unit *unit, fp_cell cell, fp_pose *pose);

/* The steps between two cells on an empty map, as a route's `range` counts them. */
int32_t steps_between(fp_grid grid, const fp_rules *rules, fp_cell from, fp_cell to);

#endif
