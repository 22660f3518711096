#include "moves/describe.h"

#include "moves/prices.h"

fp_move fp_describe_move(const pose_graph *graph, edge next) {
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
    for (edge next; next_move(&legal, &next); count++) {
        if (count < capacity) {
            moves[count] = fp_describe_move(&graph, next);
        }
    }
    return count;
}
