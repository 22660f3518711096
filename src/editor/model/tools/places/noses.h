/* Dragging the nose of a route's start or goal, to set its heading. */
#ifndef MODEL_NOSES_H
#define MODEL_NOSES_H

#include "state/state.h"

/* A goal that takes any heading offers a nose for each, while a goal's tool is in hand. */
bool offers_goal_noses(const editor *ed);

/* The tool that drags the nose under the pointer, or NULL. `item` gets the index of its goal. */
const tool *nose_tool_at_pointer(const editor *ed, size_t *item);

#endif
