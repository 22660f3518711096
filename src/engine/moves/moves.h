/* What follows a pose, and what leads to one. Nothing outside moves/ works that out for itself,
 * and nothing may assume that a move ends at a neighbour or that there is a move back.
 *
 *     move_cursor moves = legal_moves(graph, pose, FORWARD, ALL_MOVES);
 *     for (edge next; next_move(&moves, &next);) { ... }
 *
 * Moves come in the order steps, turns, long moves. */
#ifndef ENGINE_MOVES_MOVES_H
#define ENGINE_MOVES_MOVES_H

#include "moves/poses.h"

#include <stdlib.h>

enum { ALL_MOVES = ALL_STEPS | BOTH_TURNS | LONG_MOVES };

/* A move between two poses. It is made from `from` to `to`, whichever way it was listed. */
typedef struct edge {
    move made;
    fp_pose from, to;
    uint32_t from_index, to_index;
} edge;

typedef struct move_cursor {
    const pose_graph *graph;
    fp_pose pose;
    uint32_t index;
    direction way;
    bool through_walls;
    uint32_t remaining;     /* a mask of moves */
    uint32_t long_position; /* fp_next_long_move's */
} move_cursor;

/* The next long move from a pose or into it, or MOVE_NONE. `position` is 0 before the first. */
move fp_next_long_move(const pose_graph *graph, fp_pose pose, direction way, bool through_walls,
                       uint32_t *position);

/* Where a long move leads from a pose, or BACKWARD where it came from. */
fp_pose fp_long_move_end(const pose_graph *graph, fp_pose pose, move made, direction way);

/* At least as many as any pose has. */
size_t fp_most_long_moves(const pose_graph *graph);

/* Whether some move may have no move back that costs the same, terrain aside. */
bool fp_has_one_way_moves(const pose_graph *graph);

/* Where a turn leads from a pose, or BACKWARD where it came from. */
FP_ALWAYS_INLINE fp_pose turned(const pose_graph *graph, fp_pose pose, move turn, direction way) {
    if ((turn == MOVE_TURN_RIGHT) == (way == FORWARD)) {
        pose.heading = pose.heading == graph->last_heading ? 0 : pose.heading + 1;
    } else {
        pose.heading = pose.heading == 0 ? graph->last_heading : pose.heading - 1;
    }
    return pose;
}

/* The same for any move but a jump. */
FP_ALWAYS_INLINE fp_pose move_end(const pose_graph *graph, fp_pose pose, move made, direction way) {
    if (made < STEP_COUNT) {
        const int32_t sign = way == FORWARD ? 1 : -1;
        pose.cell = (fp_cell){pose.cell.x + sign * step_x[made], pose.cell.y + sign * step_y[made]};
    } else if (is_turn(made)) {
        return turned(graph, pose, made, way);
    } else if (made != MOVE_NONE) {
        return fp_long_move_end(graph, pose, made, way);
    }
    return pose;
}

/* The edge of a move from the pose with this index, or BACKWARD into it. */
FP_ALWAYS_INLINE edge edge_at(const pose_graph *graph, fp_pose pose, uint32_t index, move made,
                              direction way) {
    const fp_pose end = move_end(graph, pose, made, way);
    if (way == FORWARD) {
        return (edge){made, pose, end, index,
                      made < STEP_COUNT ? index + (uint32_t)graph->index_steps[made]
                                        : pose_index(graph, end)};
    }
    return (edge){made, end, pose,
                  made < STEP_COUNT ? index - (uint32_t)graph->index_steps[made]
                                    : pose_index(graph, end),
                  index};
}

/* The masks of legal moves from a pose that fits. `cell` is its place in the unit's bitmaps. */
FP_ALWAYS_INLINE uint32_t legal_steps(const fp_unit *unit, const layer *poses, int32_t parity,
                                      size_t cell) {
    return unit->steps.legal[parity][window_at(poses->fits, unit->stride, cell)];
}

FP_ALWAYS_INLINE uint32_t legal_turns(const pose_graph *graph, fp_pose pose, size_t cell) {
    const int32_t left = move_end(graph, pose, MOVE_TURN_LEFT, FORWARD).heading;
    return (uint32_t)bit_at(graph->unit->sweeps[pose.heading]->fits, cell) << MOVE_TURN_RIGHT |
           (uint32_t)bit_at(graph->unit->sweeps[left]->fits, cell) << MOVE_TURN_LEFT;
}

/* The moves into a pose, given those from it. This is the one place that relies on every short move
 * having an opposite that is legal whenever it is, but for facing. */
static inline uint32_t moves_into(uint32_t from) {
    const uint32_t east_and_south = 0x33;
    return (from & east_and_south) << 2 | (from >> 2 & east_and_south) |
           (from & 1U << MOVE_TURN_RIGHT) << 1 | (from & 1U << MOVE_TURN_LEFT) >> 1 |
           (from & LONG_MOVES);
}

FP_ALWAYS_INLINE move_cursor cursor_over(const pose_graph *graph, fp_pose pose, direction way,
                                         uint32_t moves_from) {
    const fp_unit *unit = graph->unit;
    uint32_t moves = way == FORWARD ? moves_from : moves_into(moves_from);
    if (FP_UNLIKELY(unit->def.facing.enabled)) {
        const int32_t parity = cell_parity(unit->map->grid, pose.cell);
        moves &= unit->steps.allowed[way][pose.heading][parity] | ~(uint32_t)ALL_STEPS;
    }
    return (move_cursor){.graph = graph,
                         .pose = pose,
                         .index = pose_index(graph, pose),
                         .way = way,
                         .remaining = moves};
}

/* Those of the `wanted` moves that the unit can make from a pose that fits, or BACKWARD into it. */
FP_ALWAYS_INLINE move_cursor legal_moves(const pose_graph *graph, fp_pose pose, direction way,
                                         uint32_t wanted) {
    const fp_unit *unit = graph->unit;
    const size_t cell = plane_index(unit, pose.cell);
    const int32_t parity = cell_parity(unit->map->grid, pose.cell);
    move_cursor cursor =
        cursor_over(graph, pose, way,
                    legal_steps(unit, unit->poses[pose.heading], parity, cell) |
                        (graph->other_moves & BOTH_TURNS ? legal_turns(graph, pose, cell) : 0) |
                        (graph->other_moves & LONG_MOVES));
    cursor.remaining &= wanted;
    return cursor;
}

/* The moves that would be legal without walls, less any that others can always replace. They may
 * end one step off the map, but a long move never does. moves/needs.h says what each needs to be
 * clear. */
FP_ALWAYS_INLINE move_cursor connecting_moves(const pose_graph *graph, fp_pose pose,
                                              direction way) {
    const fp_unit *unit = graph->unit;
    const uint32_t steps = unit->steps.connecting[cell_parity(unit->map->grid, pose.cell)];
    move_cursor cursor = cursor_over(graph, pose, way, steps | graph->other_moves);
    cursor.through_walls = true;
    return cursor;
}

FP_ALWAYS_INLINE bool next_move(move_cursor *cursor, edge *next) {
    if (cursor->remaining == 0) {
        return false;
    }
    move made = fp_trailing_zeros(cursor->remaining);
    if (FP_UNLIKELY(made == MOVE_LONG)) {
        /* A copy, so that the cursor's address is never taken and it can stay in registers. */
        uint32_t position = cursor->long_position;
        made = fp_next_long_move(cursor->graph, cursor->pose, cursor->way, cursor->through_walls,
                                 &position);
        cursor->long_position = position;
        if (made == MOVE_NONE) {
            return false;
        }
    } else {
        cursor->remaining &= cursor->remaining - 1;
    }
    *next = edge_at(cursor->graph, cursor->pose, cursor->index, made, cursor->way);
    return true;
}

/* A path lists every pose, so a jump or an arc stands for several of its parts. */
static inline int32_t edge_parts(const pose_graph *graph, const edge *whole) {
    if (whole->made < MOVE_JUMP || whole->made >= MOVE_FIRST_LINK) {
        return 1;
    }
    return whole->made == MOVE_JUMP ? greater(abs(whole->to.cell.x - whole->from.cell.x),
                                              abs(whole->to.cell.y - whole->from.cell.y))
                                    : graph->run + 1;
}

static inline int32_t toward(int32_t from, int32_t to, int32_t steps) {
    return to > from ? lesser(from + steps, to) : greater(from - steps, to);
}

/* The pose so many steps ahead, or if negative behind. It may be off the map. */
fp_pose fp_pose_ahead(const pose_graph *graph, fp_pose pose, int32_t steps);

/* 1 for an arc that runs forward, -1 for one in reverse. */
static inline int32_t arc_sign(move arc) {
    return (arc - MOVE_FIRST_ARC) & ARC_REVERSE ? -1 : 1;
}

/* The pose that a part, counted from 1, leads to. */
static inline fp_pose edge_part_end(const pose_graph *graph, const edge *whole, int32_t part) {
    if (whole->made == MOVE_JUMP) {
        return (fp_pose){{toward(whole->from.cell.x, whole->to.cell.x, part),
                          toward(whole->from.cell.y, whole->to.cell.y, part)},
                         whole->to.heading};
    }
    return is_arc(whole->made) && part <= graph->run
               ? fp_pose_ahead(graph, whole->from, arc_sign(whole->made) * part)
               : whole->to;
}

/* A part as an edge of its own: a step, a turn or a link. */
edge fp_edge_part(const pose_graph *graph, edge whole, int32_t part);

#endif
