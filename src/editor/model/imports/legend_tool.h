/* In the Map tab this stands in for every tool that paints. */
#ifndef MODEL_LEGEND_TOOL_H
#define MODEL_LEGEND_TOOL_H

#include "tools/tool.h"

extern const tool legend_tool;

/* The tool that acts when this one is chosen. */
const tool *tool_in_tab(const editor *ed, const tool *chosen);

#endif
