#include "moves/poses.h"

#include <assert.h>

void fp_graph_init(pose_graph *graph, const fp_unit *unit, int32_t start_heading) {
    assert(start_heading >= 0 && start_heading < unit->headings);
    const bool turns = unit->def.turns;
    graph->unit = unit;
    graph->first_heading = turns ? 0 : start_heading;
    graph->last_heading = turns ? unit->headings - 1 : start_heading;
    graph->first_layer = *unit->poses[graph->first_heading];
    graph->heading_stride = turns ? (uint32_t)unit->plane : 0;
    graph->pose_count = (uint32_t)unit->plane * (turns ? (uint32_t)unit->headings : 1);
    graph->run = turns ? unit->def.turn_run : 0;
    graph->other_moves = (turns && graph->run == 0 ? BOTH_TURNS : 0U) |
                         (graph->run > 0 || unit->links.count > 0 ? LONG_MOVES : 0U);
    for (move step = 0; step < STEP_COUNT; step++) {
        graph->index_steps[step] = index_step(unit->stride, step);
        graph->packed_steps[step] = packed_step(step, 1);
    }
}

fp_pose fp_indexed_pose(const pose_graph *graph, uint32_t index) {
    assert(index < graph->pose_count);
    const uint32_t plane = (uint32_t)graph->unit->plane;
    const uint32_t stride = (uint32_t)graph->unit->stride;
    const uint32_t at = index % plane;
    return (fp_pose){{(int32_t)(at % stride) - 1, (int32_t)(at / stride) - 1},
                     graph->first_heading + (int32_t)(index / plane)};
}
