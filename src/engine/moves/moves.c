/* Long moves. They are listed one at a time, out of line, and only for a unit that has some. */
#include "moves/moves.h"

#include <assert.h>

move fp_next_long_move(const pose_graph *graph, fp_pose pose, direction way, bool through_walls,
                       uint32_t *position) {
    const link_table *table = &graph->unit->links;
    for (const map_link *link; (link = fp_links_next(table, pose.cell, way, position)) != NULL;) {
        const move made = MOVE_FIRST_LINK + (move)(link - table->links);
        if (through_walls || fp_unit_fits(graph->unit, fp_long_move_end(graph, pose, made, way))) {
            return made;
        }
    }
    return MOVE_NONE;
}

fp_pose fp_long_move_end(const pose_graph *graph, fp_pose pose, move made, direction way) {
    assert(made >= MOVE_FIRST_LINK && made - MOVE_FIRST_LINK < graph->unit->links.count);
    const map_link *link = &graph->unit->links.links[made - MOVE_FIRST_LINK];
    return (fp_pose){way == FORWARD ? link->to : link->from, pose.heading};
}

size_t fp_most_long_moves(const pose_graph *graph) {
    return graph->unit->links.count;
}

move fp_edge_part_move(edge whole, int32_t part) {
    assert(part >= 1 && part <= edge_parts(&whole));
    if (whole.made != MOVE_JUMP) {
        return whole.made;
    }
    const fp_cell from = edge_part_end(&whole, part - 1).cell;
    const fp_cell to = edge_part_end(&whole, part).cell;
    move step = 0;
    while (step + 1 < STEP_COUNT &&
           (from.x + step_x[step] != to.x || from.y + step_y[step] != to.y)) {
        step++;
    }
    return step;
}
