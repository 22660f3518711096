/* The parts of the graph that are not inline: the long moves (arcs, then links,
 * listed one at a time), and moves as the public interface gives them. */
#include "moves/prices.h"

#include <assert.h>

void fp_graph_init(pose_graph *graph, const fp_unit *unit, int32_t start_heading) {
    assert(start_heading >= 0 && start_heading < unit->headings);
    const bool turns = unit->def.turns;
    graph->unit = unit;
    graph->grid = unit->map->grid;
    graph->first_heading = turns ? 0 : start_heading;
    graph->last_heading = turns ? unit->headings - 1 : start_heading;
    graph->fit = *unit->fit.poses[graph->first_heading];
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

bool fp_short_move_between(const pose_graph *graph, fp_pose from, fp_pose to, transition *found) {
    const move made = from.heading == to.heading ? step_between(from.cell, to.cell)
                      : poses_equal(turned(graph, from, MOVE_TURN_RIGHT, FORWARD), to)
                          ? MOVE_TURN_RIGHT
                          : MOVE_TURN_LEFT;
    *found = transition_at(graph, from, pose_index(graph, from), made, FORWARD);
    return made != MOVE_NONE && poses_equal(found->to, to);
}

fp_pose fp_pose_ahead(const pose_graph *graph, fp_pose pose, int32_t steps) {
    const fp_grid grid = graph->unit->map->grid;
    const fp_offset forward = graph->unit->forward_steps[pose.heading];
    pose.cell = fp_grid_add(grid, pose.cell, (fp_offset){forward.a * steps, forward.b * steps});
    return pose;
}

static bool edges_allow_run(const pose_graph *graph, fp_pose from, int32_t sign) {
    for (int32_t steps = 0; steps < graph->run; steps++) {
        const fp_pose pose = fp_pose_ahead(graph, from, sign * steps);
        const move step = step_between(pose.cell, fp_pose_ahead(graph, pose, sign).cell);
        if (fp_fit_cross_edges(graph->unit, pose, FORWARD, false, 1U << step) == 0) {
            return false;
        }
    }
    return true;
}

static bool has_arc(const pose_graph *graph, fp_pose pose, move arc, direction way,
                    bool through_walls) {
    const fp_unit *unit = graph->unit;
    if (arc_sign(arc) < 0 && unit->def.facing.enabled && unit->def.facing.reverse == 0) {
        return false;
    }
    const fp_pose end = fp_long_move_end(graph, pose, arc, way);
    const fp_pose from = way == FORWARD ? pose : end;
    if (!map_holds(unit->map, end.cell) ||
        (tracks_edges(unit) && !edges_allow_run(graph, from, arc_sign(arc)))) {
        return false;
    }
    if (through_walls) {
        return true;
    }
    const fp_pose corner = {way == FORWARD ? end.cell : pose.cell, from.heading};
    bool clear = legal_turns(graph, corner) >> final_turn(arc) & 1;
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

fp_pose fp_slide_part_end(const pose_graph *graph, transition whole, int32_t part) {
    fp_offset along = fp_grid_between(graph->grid, whole.from.cell, whole.to.cell);
    const int32_t side = turn_to_first_sector(graph->unit, &along);
    const int32_t steps = part_count(graph, &whole);
    fp_offset done = {0, (2 * part * along.b + steps) / (2 * steps)};
    /* Without diagonals, each step is along one axis or the other. */
    done.a =
        along.a + along.b == steps ? part - done.b : (2 * part * along.a + steps) / (2 * steps);
    return (fp_pose){
        fp_grid_add(graph->grid, whole.from.cell, fp_grid_turn(graph->grid, done, side)),
        whole.from.heading};
}

transition fp_transition_part(const pose_graph *graph, transition whole, int32_t part) {
    assert(part >= 1 && part <= part_count(graph, &whole));
    if (whole.made != MOVE_JUMP && whole.made != MOVE_SLIDE && !is_arc(whole.made)) {
        return whole;
    }
    const fp_pose from = part_end(graph, &whole, part - 1);
    const fp_pose to = part_end(graph, &whole, part);
    const move made = step_between(from.cell, to.cell);
    return (transition){made < STEP_COUNT ? made : final_turn(whole.made), from, to,
                        pose_index(graph, from), pose_index(graph, to)};
}

fp_move fp_describe_move(const pose_graph *graph, transition next) {
    fp_move described = {.kind = FP_MOVE_JUMP, .to = next.to, .cost = move_cost(graph, &next)};
    if (next.made < STEP_COUNT) {
        described.kind = step_kind(graph->unit, next.from, next.made);
    } else if (next.made >= MOVE_FIRST_LINK) {
        described.kind = FP_MOVE_LINK;
        described.link = graph->unit->links.links[next.made - MOVE_FIRST_LINK].source;
    } else if (next.made != MOVE_JUMP) {
        described.kind =
            final_turn(next.made) == MOVE_TURN_LEFT ? FP_MOVE_TURN_LEFT : FP_MOVE_TURN_RIGHT;
        described.run = is_arc(next.made) ? arc_sign(next.made) * graph->run : 0;
    }
    return described;
}

size_t fp_unit_moves(const fp_unit *unit, fp_pose pose, fp_move *moves, size_t capacity) {
    if (!fp_unit_fits(unit, pose)) {
        return 0;
    }
    pose_graph graph;
    fp_graph_init(&graph, unit, pose.heading);
    size_t count = 0;
    move_cursor legal = legal_moves(&graph, pose, FORWARD, ALL_MOVES);
    for (transition next; next_move(&legal, &next); count++) {
        if (count < capacity) {
            moves[count] = fp_describe_move(&graph, next);
        }
    }
    return count;
}
