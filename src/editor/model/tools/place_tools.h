/* The tools for a level's places: starts, goals, their headings, a route's blocked cells, and
 * links. */
#ifndef MODEL_PLACE_TOOLS_H
#define MODEL_PLACE_TOOLS_H

#include "state/state.h"

extern const tool start_tool, goal_tool, more_goals_tool, block_tool, link_tool;

/* In no toolbar: a press on a heading handle with another tool starts one of these. */
extern const tool start_heading_tool, goal_heading_tool;

/* A goal that takes any heading shows a handle for each, while the goal tool is chosen. */
bool offers_goal_headings(const editor *ed);

/* The tool that drags the heading handle under the pointer, or NULL. `item` gets the index of its
 * goal. */
const tool *heading_tool_at_pointer(const editor *ed, size_t *item);

#endif
