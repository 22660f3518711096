/* What a query finds in its way beside the map's walls: its blocked cells, and occupants. */
#ifndef ENGINE_GAME_OBSTACLES_H
#define ENGINE_GAME_OBSTACLES_H

#include "search/state.h"

/* The unit as the search's query sees it: the unit itself if nothing is in the way, or else the
 * search's overlay of it. NULL when out of memory. */
const fp_unit *fp_unit_among_obstacles(fp_search *search, const fp_unit *unit, direction way);

#endif
