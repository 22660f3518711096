/* The tools for the selected route's lists of cells: those that it blocks, enemies, allies, cells
 * that halt, and danger.
 *
 * A level has no list of enemies. An enemy is a blocked cell whose whole zone halts, so one that
 * was written into a file by hand shows as an enemy too. An ally is a cell to pass. */
#ifndef MODEL_LIST_TOOLS_H
#define MODEL_LIST_TOOLS_H

#include "state/state.h"

extern const tool block_tool, enemy_tool, ally_tool, halt_tool, danger_tool;

/* The cells of the map that are one step from an enemy's. */
typedef struct enemy_zone {
    fp_cell cells[8];
    size_t count;
} enemy_zone;

enemy_zone zone_around(const fp_level *level, fp_cell cell);
bool is_enemy(const fp_level *level, const fp_route *route, fp_cell cell);

/* What the danger tool paints. */
double editor_danger(const editor *ed);

#endif
