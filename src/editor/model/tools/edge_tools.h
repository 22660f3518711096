/* The tools for what lies between cells: edges, rooms of them, and heights. */
#ifndef MODEL_EDGE_TOOLS_H
#define MODEL_EDGE_TOOLS_H

#include "state/state.h"

extern const tool edge_tool, room_tool, height_tool;

/* The side of the cell under the pointer that is nearest to it. The cell may be off the map. */
cell_side edge_at_pointer(const editor *ed);

#endif
