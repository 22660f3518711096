/* Long moves: arcs, then links. They are listed one at a time, out of line, and only for a unit
 * that has some. */
#include "moves/moves.h"

#include <assert.h>

fp_pose fp_pose_ahead(const pose_graph *graph, fp_pose pose, int32_t steps) {
    const fp_grid grid = graph->unit->map->grid;
    const fp_offset nose = graph->unit->noses[pose.heading];
    pose.cell = fp_grid_add(grid, pose.cell, (fp_offset){nose.a * steps, nose.b * steps});
    return pose;
}

static bool has_arc(const pose_graph *graph, fp_pose pose, move arc, direction way,
                    bool through_walls) {
    const fp_unit *unit = graph->unit;
    if (arc_sign(arc) < 0 && unit->def.facing.enabled && unit->def.facing.reverse == 0) {
        return false;
    }
    const fp_pose end = fp_long_move_end(graph, pose, arc, way);
    if (through_walls || !map_holds(unit->map, end.cell)) {
        return map_holds(unit->map, end.cell);
    }
    const fp_pose from = way == FORWARD ? pose : end;
    const fp_pose corner = {way == FORWARD ? end.cell : pose.cell, from.heading};
    bool clear = legal_turns(graph, corner, plane_index(unit, corner.cell)) >> final_turn(arc) & 1;
    for (int32_t steps = way == FORWARD; clear && steps < graph->run; steps++) {
        clear = fp_unit_fits(unit, fp_pose_ahead(graph, from, arc_sign(arc) * steps));
    }
    return clear;
}

move fp_next_long_move(const pose_graph *graph, fp_pose pose, direction way, bool through_walls,
                       uint32_t *position) {
    while (graph->run > 0 && *position < ARC_COUNT) {
        const move arc = MOVE_FIRST_ARC + (*position)++;
        if (has_arc(graph, pose, arc, way, through_walls)) {
            return arc;
        }
    }
    const link_table *table = &graph->unit->links;
    uint32_t among_links = *position > ARC_COUNT ? *position - ARC_COUNT : 0;
    for (const map_link *link;
         (link = fp_links_next(table, pose.cell, 1, way, &among_links)) != NULL;) {
        const move made = MOVE_FIRST_LINK + (move)(link - table->links);
        if (through_walls || fp_unit_fits(graph->unit, fp_long_move_end(graph, pose, made, way))) {
            *position = among_links + ARC_COUNT;
            return made;
        }
    }
    return MOVE_NONE;
}

fp_pose fp_long_move_end(const pose_graph *graph, fp_pose pose, move made, direction way) {
    if (is_arc(made)) {
        const int32_t run = arc_sign(made) * graph->run;
        return way == FORWARD
                   ? turned(graph, fp_pose_ahead(graph, pose, run), final_turn(made), way)
                   : fp_pose_ahead(graph, turned(graph, pose, final_turn(made), way), -run);
    }
    assert(made >= MOVE_FIRST_LINK && made - MOVE_FIRST_LINK < graph->unit->links.count);
    const map_link *link = &graph->unit->links.links[made - MOVE_FIRST_LINK];
    return (fp_pose){way == FORWARD ? link->to : link->from, pose.heading};
}

size_t fp_most_long_moves(const pose_graph *graph) {
    return graph->unit->links.count + (graph->run > 0 ? ARC_COUNT : 0);
}

bool fp_has_one_way_moves(const pose_graph *graph) {
    const fp_unit *unit = graph->unit;
    bool one_way = unit->def.facing.enabled || graph->run > 0;
    for (size_t i = 0; i < unit->links.count; i++) {
        one_way |= !unit->def.links[unit->links.links[i].source].two_way;
    }
    return one_way;
}

edge fp_edge_part(const pose_graph *graph, edge whole, int32_t part) {
    assert(part >= 1 && part <= edge_parts(graph, &whole));
    if (whole.made != MOVE_JUMP && !is_arc(whole.made)) {
        return whole;
    }
    const fp_pose from = edge_part_end(graph, &whole, part - 1);
    const fp_pose to = edge_part_end(graph, &whole, part);
    move made = 0;
    while (made < STEP_COUNT &&
           (from.cell.x + step_x[made] != to.cell.x || from.cell.y + step_y[made] != to.cell.y)) {
        made++;
    }
    return (edge){made < STEP_COUNT ? made : final_turn(whole.made), from, to,
                  pose_index(graph, from), pose_index(graph, to)};
}
