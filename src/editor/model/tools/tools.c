#include "tools/tools.h"

extern const tool line_tool, fill_tool, pick_tool;

const tool *tool_at(size_t index) {
    static const tool *const all[] = {&brush_tool, &erase_tool,      &line_tool,   &box_tool,
                                      &fill_tool,  &pick_tool,       &select_tool, &start_tool,
                                      &goal_tool,  &more_goals_tool, &block_tool,  &link_tool};
    return index < COUNT_OF(all) ? all[index] : NULL;
}
