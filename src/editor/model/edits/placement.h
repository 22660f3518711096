/* Moving a route's ends to where its unit can stand. */
#ifndef MODEL_PLACEMENT_H
#define MODEL_PLACEMENT_H

#include "state/state.h"

/* The pose's own cell if the unit fits nowhere near. */
fp_cell nearest_fit(const fp_unit *unit, fp_pose pose);

/* Part of an edit that has changed the settings: moves each start at which this unit now hangs off
 * the map, and says so. */
void keep_starts_on_map(editor *ed, size_t unit);

/* Says that this many links, goals and blocked cells have gone off the map, unless none has. */
void tell_of_lost_places(editor *ed, size_t count);

#endif
