/* The tools for the selected route's lists of cells: those that it blocks, enemies, allies, cells
 * that halt, and danger. An ally is a cell to pass. */
#ifndef MODEL_LIST_TOOLS_H
#define MODEL_LIST_TOOLS_H

#include "state/state.h"

extern const tool block_tool, enemy_tool, ally_tool, halt_tool, danger_tool;

/* What the danger tool paints. */
double editor_danger(const editor *ed);

#endif
