/* Which edges forbid a pose or a move. It is to edges what needs.h is to cells: with it, an
 * explanation works out what to open without knowing the rules. It reads the map, not the unit's
 * bitmaps, so it also takes poses that lie on walls. They must lie wholly on the map. */
#ifndef ENGINE_MOVES_EDGE_NEEDS_H
#define ENGINE_MOVES_EDGE_NEEDS_H

#include "moves/needs.h"

/* Is told of each edge, by a side that is shut, and may be told of one twice. */
typedef struct edge_visitor {
    const fp_unit *unit; /* whose rules say what is shut */
    /* Leaves out the edges that are under the unit before a step, which an earlier move has met. */
    bool only_new;
    void (*visit)(void *context, fp_edge edge); /* may be NULL */
    void *context;
    size_t count;
} edge_visitor;

void fp_visit_pose_edges(edge_visitor *visitor, fp_pose pose);

/* Those that forbid a move from a pose that no edge forbids, by both ways if it is diagonal. Any
 * graph of the unit's shape and turn_run will do. */
void fp_visit_move_edges(edge_visitor *visitor, const pose_graph *graph, transition next);

/* The same together with fp_cheapest_needs, whose result it returns: where one way round a diagonal
 * is enough, both take the way that has fewer cells and edges against it. `counts` are those of a
 * unit to which every edge is open. */
size_t fp_cheapest_way(edge_visitor *visitor, const obstruction *counts, transition next,
                       need needs[MAX_MORE_NEEDS]);

#endif
