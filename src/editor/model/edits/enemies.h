/* Enemies and their zones of control.
 *
 * A level has no list of enemies. An enemy is a route's blocked cell whose whole zone halts, so one
 * that was written into a file by hand is an enemy too. */
#ifndef MODEL_ENEMIES_H
#define MODEL_ENEMIES_H

#include <footpath/level.h>

/* The cells of the map that are one step from an enemy's. */
typedef struct enemy_zone {
    fp_cell cells[8];
    size_t count;
} enemy_zone;

enemy_zone zone_around(const fp_level *level, fp_cell cell);
bool is_enemy(const fp_level *level, const fp_route *route, fp_cell cell);

/* False when out of memory or room, with part of it added. */
bool add_enemy(const fp_level *level, fp_route *route, fp_cell cell);

/* The cells that are also in another enemy's zone go on halting. */
void remove_enemy(const fp_level *level, fp_route *route, fp_cell cell);

/* Gives every enemy the zone that it has on this grid with these moves. Call it before the level
 * changes to them. False as for add_enemy. */
bool refit_zones(fp_level *level, fp_grid grid, int32_t moves);

#endif
