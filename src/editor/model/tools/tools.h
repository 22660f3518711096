/* The table of tools, and those that paint and select cells. To add one, write it in tools.c,
 * edge_tools.c, list_tools.c or place_tools.c and list it in tool_at. */
#ifndef MODEL_TOOLS_H
#define MODEL_TOOLS_H

#include "tools/edge_tools.h"
#include "tools/list_tools.h"
#include "tools/place_tools.h"

extern const tool brush_tool, erase_tool, box_tool, select_tool;

/* NULL past the last. */
const tool *tool_at(size_t index);
size_t tool_count(void);

#endif
