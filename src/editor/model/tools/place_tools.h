/* The tools for a level's places: starts, goals, their headings, and links. */
#ifndef MODEL_PLACE_TOOLS_H
#define MODEL_PLACE_TOOLS_H

#include "state/state.h"

extern const tool start_tool, goal_tool, more_goals_tool, link_tool;

/* In no toolbar: a press on a heading handle with another tool starts one of these. */
extern const tool start_heading_tool, goal_heading_tool;

/* A goal that takes any heading shows a handle for each, while the goal tool is chosen. */
bool offers_goal_headings(const editor *ed);

/* A badge or a heading arrow. Each can be dragged whatever tool is chosen. */
typedef struct handle {
    const tool *with; /* that drags it; NULL if there is none */
    size_t item;      /* the index of its goal */
    fp_cell cell;     /* of a badge's start or goal */
    double miss;      /* pixels from its rim to the pointer; negative inside */
} handle;

handle handle_at_pointer(const editor *ed, bool by_finger);
const tool *handle_tool_at_pointer(const editor *ed);

#endif
