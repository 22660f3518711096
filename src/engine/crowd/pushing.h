/* Moves every unit one tick at a time, with no look ahead: priority inheritance with backtracking
 * (PIBT), extended to footprints. It is quick at any density, but may leave some units short of
 * their goals. */
#ifndef ENGINE_CROWD_PUSHING_H
#define ENGINE_CROWD_PUSHING_H

#include "crowd/group.h"

typedef struct pushing pushing;

/* NULL when out of memory. It writes a path for each unit into `paths`, which must outlive it. */
pushing *fp_pushing_create(group *all, timed_path *paths);
void fp_pushing_destroy(pushing *run);

/* Does a slice. False once all have arrived, or they have stopped getting nearer. The paths then
 * have no collision, but some may not arrive. */
bool fp_pushing_advance(pushing *run);

#endif
