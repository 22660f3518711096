/* The table of tools. */
#ifndef MODEL_TOOLS_H
#define MODEL_TOOLS_H

#include "tools/tool.h"

extern const tool brush_tool, erase_tool, box_tool, select_tool, start_tool, goal_tool,
    more_goals_tool, block_tool, link_tool;

/* In no toolbar: other tools hand over to them on a nose. */
extern const tool start_nose_tool, goal_nose_tool;

/* NULL past the last. */
const tool *tool_at(size_t index);

#endif
