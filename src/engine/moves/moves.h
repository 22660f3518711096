/* The graph of poses and moves. Only moves/ knows what a legal move is. Other code asks it:
 *
 *   - for one pose's moves, here; their prices are in prices.h, and the cells they need in needs.h
 *   - to flood 64 poses at a time, in flood.h
 *   - whether a slide is clear, in slide.h
 *
 * Without the right traits (unit.h), it may not assume that a move ends at a neighbour, that there
 * is a move back, or that the unit can step wherever it fits.
 *
 *     move_cursor moves = legal_moves(graph, pose, FORWARD, ALL_MOVES);
 *     for (transition next; next_move(&moves, &next);) { ... }
 *
 * Moves come in the order steps, turns, long moves. */
#ifndef ENGINE_MOVES_MOVES_H
#define ENGINE_MOVES_MOVES_H

#include "moves/edges.h"

/* A pose goes by two numbers. Its index is dense, for arrays with an item for each pose: a plane
 * for each heading, and in it the cell's place in the unit's bitmaps. Its packed form holds the
 * coordinates themselves, for queues, since it unpacks without a division. A step adds a constant
 * to either. */
enum { COORDINATE_BITS = 13, PACKED_POSE_BITS = 2 * COORDINATE_BITS + 3 };
_Static_assert(FP_MAX_SIDE == 1 << COORDINATE_BITS, "a coordinate must fit its bits");

/* The poses that one query can visit. */
typedef struct pose_graph {
    const fp_unit *unit;
    fp_grid grid;
    fit_layer fit; /* of the first heading; a copy saves the search loop a load */
    ptrdiff_t index_steps[STEP_COUNT];
    uint32_t packed_steps[STEP_COUNT];

    /* A unit that does not turn has only the heading of its start. */
    int32_t first_heading, last_heading;
    uint32_t heading_stride; /* 0 if there is one heading */
    uint32_t pose_count;     /* of indices, those of the border included */

    uint32_t other_moves; /* BOTH_TURNS and LONG_MOVES, if the unit has them */
    int32_t run;          /* the steps of an arc; 0 if the unit turns in place, or not at all */
} pose_graph;

void fp_graph_init(pose_graph *graph, const fp_unit *unit, int32_t start_heading);

/* Takes any pose. */
static inline bool graph_holds(const pose_graph *graph, fp_pose pose) {
    return map_holds(graph->unit->map, pose.cell) && pose.heading >= graph->first_heading &&
           pose.heading <= graph->last_heading;
}

/* For a pose on the map, or one step off it. The cells of a row have consecutive indices. */
static inline uint32_t pose_index(const pose_graph *graph, fp_pose pose) {
    return (uint32_t)plane_index(graph->unit, pose.cell) +
           (uint32_t)pose.heading * graph->heading_stride;
}

fp_pose fp_indexed_pose(const pose_graph *graph, uint32_t index);

/* For a pose on the map. */
static inline uint32_t pack_pose(fp_pose pose) {
    return (uint32_t)(pose.cell.x | pose.cell.y << COORDINATE_BITS |
                      pose.heading << 2 * COORDINATE_BITS);
}

static inline fp_pose unpack_pose(uint32_t packed) {
    return (fp_pose){
        {(int32_t)(packed % FP_MAX_SIDE), (int32_t)((packed >> COORDINATE_BITS) % FP_MAX_SIDE)},
        (int32_t)(packed >> 2 * COORDINATE_BITS)};
}

/* What `count` steps add to a packed pose. */
FP_ALWAYS_INLINE uint32_t packed_step(move step, int32_t count) {
    return (uint32_t)((step_y[step] * FP_MAX_SIDE + step_x[step]) * count);
}

static inline bool poses_equal(fp_pose a, fp_pose b) {
    return a.cell.x == b.cell.x && a.cell.y == b.cell.y && a.heading == b.heading;
}

enum { ALL_MOVES = ALL_STEPS | BOTH_TURNS | LONG_MOVES };

/* A move between two poses. It is made from `from` to `to`, whichever way it was listed. */
typedef struct transition {
    move made;
    fp_pose from, to;
    uint32_t from_index, to_index;
} transition;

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

/* No move but a link, and nothing that one needs, lies more columns or rows than this away. */
static inline int32_t move_radius(const pose_graph *graph) {
    return greater(graph->run, 1);
}

/* Where a turn leads from a pose, or BACKWARD where it came from. */
FP_ALWAYS_INLINE fp_pose turned(const pose_graph *graph, fp_pose pose, move turn, direction way) {
    if ((turn == MOVE_TURN_RIGHT) == (way == FORWARD)) {
        pose.heading = pose.heading == graph->last_heading ? 0 : pose.heading + 1;
    } else {
        pose.heading = pose.heading == 0 ? graph->last_heading : pose.heading - 1;
    }
    return pose;
}

/* The same by index, forward. */
FP_ALWAYS_INLINE size_t turned_index(const pose_graph *graph, size_t index, move turn) {
    const size_t plane = graph->heading_stride;
    const size_t last = graph->pose_count - plane;
    if (turn == MOVE_TURN_RIGHT) {
        return index < last ? index + plane : index - last;
    }
    return index >= plane ? index - plane : index + last;
}

/* Where any move but a jump leads from a pose, or BACKWARD where it came from. */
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

/* The transition by a move from the pose with this index, or BACKWARD into it. */
FP_ALWAYS_INLINE transition transition_at(const pose_graph *graph, fp_pose pose, uint32_t index,
                                          move made, direction way) {
    const fp_pose end = move_end(graph, pose, made, way);
    if (way == FORWARD) {
        return (transition){made, pose, end, index,
                            made < STEP_COUNT ? index + (uint32_t)graph->index_steps[made]
                                              : pose_index(graph, end)};
    }
    return (transition){made, end, pose,
                        made < STEP_COUNT ? index - (uint32_t)graph->index_steps[made]
                                          : pose_index(graph, end),
                        index};
}

/* The step or turn that would join two poses of the graph, legal or not. False if there is none. */
bool fp_short_move_between(const pose_graph *graph, fp_pose from, fp_pose to, transition *found);

/* The rule for steps, for the files of moves/. A step is legal if the poses round it fit as the
 * unit's corners demand (fit_steps_from), and then, for a unit without TRAIT_PLAIN_STEPS, if its
 * facing and the edges allow it (fit_special_steps). */

FP_ALWAYS_INLINE uint32_t fit_steps_from(const fp_unit *unit, const fit_layer *plane,
                                         int32_t parity, size_t cell) {
    return unit->fit.steps.legal[parity][fit_window(plane->fits, unit->stride, cell)];
}

FP_ALWAYS_INLINE uint32_t fit_special_steps(const fp_unit *unit, fp_pose pose, int32_t parity,
                                            direction way, bool through_walls, uint32_t moves) {
    moves &= unit->fit.steps.allowed[way][pose.heading][parity] | ~(uint32_t)ALL_STEPS;
    return !tracks_edges(unit) ? moves : fp_fit_cross_edges(unit, pose, way, through_walls, moves);
}

/* `moves` are those from the pose by where the unit fits. By that alone, each has a move back. */
FP_ALWAYS_INLINE move_cursor fit_cursor(const pose_graph *graph, fp_pose pose, direction way,
                                        bool through_walls, uint32_t moves) {
    moves = way == FORWARD ? moves : opposite_moves(moves);
    if (FP_UNLIKELY(graph->unit->fit.special)) {
        moves = fit_special_steps(graph->unit, pose, cell_parity(graph->grid, pose.cell), way,
                                  through_walls, moves);
    }
    return (move_cursor){.graph = graph,
                         .pose = pose,
                         .index = pose_index(graph, pose),
                         .way = way,
                         .through_walls = through_walls,
                         .remaining = moves};
}

/* One pose's moves as masks, for loops that are compiled once for each mode. */

typedef struct step_mode {
    bool hex, turns;
    bool mixed;   /* the unit lacks TRAIT_UNIFORM */
    bool faces;   /* it has facing */
    bool edges;   /* it tracks_edges, and they may matter */
    bool by_cell; /* as its prices are; `mixed` is then not read */
} step_mode;

/* A pose that fits, with what has been looked up to give its steps and their prices. */
typedef struct step_site {
    fp_pose pose;
    size_t cell;
    int32_t parity;
    const fit_layer *fit;
    const uint8_t *fit_rank; /* the pose's own; NULL unless the mode is mixed by ranks */
} step_site;

FP_ALWAYS_INLINE step_site site_at(const pose_graph *graph, step_mode mode, fp_pose pose,
                                   size_t index) {
    const fit_layer *plane = mode.turns ? graph->unit->fit.poses[pose.heading] : &graph->fit;
    const size_t cell = mode.turns ? plane_index(graph->unit, pose.cell) : index;
    return (step_site){pose, cell, mode.hex ? cell_parity(graph->grid, pose.cell) : 0, plane,
                       mode.mixed && !mode.by_cell ? &plane->max_ranks[cell] : NULL};
}

/* Those of the `wanted` steps that are legal. */
FP_ALWAYS_INLINE uint32_t legal_steps(const pose_graph *graph, step_mode mode,
                                      const step_site *site, uint32_t wanted) {
    const fp_unit *unit = graph->unit;
    uint32_t steps = wanted & fit_steps_from(unit, site->fit, site->parity, site->cell);
    if (mode.faces) {
        steps &= unit->fit.steps.allowed[FORWARD][site->pose.heading][site->parity];
    }
    if (mode.edges) {
        steps &= site->fit->exits[site->cell];
        if (!mode.hex && FP_UNLIKELY(unit->fit.steps.either_way) && steps > STRAIGHT_STEPS) {
            steps = fp_fit_cross_edges(unit, site->pose, FORWARD, false, steps);
        }
    }
    return steps;
}

/* For a unit that turns. It does not ask for a turn's run. */
FP_ALWAYS_INLINE uint32_t legal_turns(const pose_graph *graph, fp_pose pose) {
    const size_t cell = plane_index(graph->unit, pose.cell);
    const int32_t left = move_end(graph, pose, MOVE_TURN_LEFT, FORWARD).heading;
    return (uint32_t)bit_at(graph->unit->fit.sweeps[pose.heading]->fits, cell) << MOVE_TURN_RIGHT |
           (uint32_t)bit_at(graph->unit->fit.sweeps[left]->fits, cell) << MOVE_TURN_LEFT;
}

/* Which of the 64 poses from this index on fit. It is a multiple of 64. */
static inline uint64_t fitting_poses(const pose_graph *graph, size_t index) {
    const size_t plane = graph->unit->plane;
    return graph->unit->fit.poses[graph->first_heading + (int32_t)(index / plane)]
        ->fits[index % plane / 64];
}

/* One pose's moves as a list. */

/* Those of the `wanted` moves that the unit can make from a pose that fits, or BACKWARD into it. */
FP_ALWAYS_INLINE move_cursor legal_moves(const pose_graph *graph, fp_pose pose, direction way,
                                         uint32_t wanted) {
    const fp_unit *unit = graph->unit;
    const uint32_t steps =
        fit_steps_from(unit, unit->fit.poses[pose.heading], cell_parity(graph->grid, pose.cell),
                       plane_index(unit, pose.cell));
    move_cursor cursor =
        fit_cursor(graph, pose, way, false,
                   steps | (graph->other_moves & BOTH_TURNS ? legal_turns(graph, pose) : 0) |
                       (graph->other_moves & LONG_MOVES));
    cursor.remaining &= wanted;
    return cursor;
}

/* A mask of the steps that are enough to get everywhere: the others can always be replaced. */
FP_ALWAYS_INLINE uint32_t connecting_steps(const pose_graph *graph, fp_cell cell) {
    return graph->unit->fit.steps.connecting[cell_parity(graph->grid, cell)];
}

/* The moves that would be legal if every cell were passable, less the steps that are not
 * connecting. A step may end off the map, but a long move never does. needs.h says which cells each
 * needs. */
FP_ALWAYS_INLINE move_cursor connecting_moves(const pose_graph *graph, fp_pose pose,
                                              direction way) {
    return fit_cursor(graph, pose, way, true,
                      connecting_steps(graph, pose.cell) | graph->other_moves);
}

FP_ALWAYS_INLINE bool next_move(move_cursor *cursor, transition *next) {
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
    *next = transition_at(cursor->graph, cursor->pose, cursor->index, made, cursor->way);
    return true;
}

/* On an empty map. `four` says that a square grid has no diagonal steps. */
FP_ALWAYS_INLINE int32_t steps_between(fp_grid grid, bool four, fp_cell from, fp_cell to) {
    if (grid == FP_GRID_SQUARE) {
        return four ? abs(to.x - from.x) + abs(to.y - from.y)
                    : greater(abs(to.x - from.x), abs(to.y - from.y));
    }
    const int32_t a = hex_axial(grid, to).a - hex_axial(grid, from).a;
    const int32_t b = hex_axial(grid, to).b - hex_axial(grid, from).b;
    return (abs(a) + abs(b) + abs(a + b)) / 2;
}

/* A path lists every pose, so a jump, a slide or an arc has several parts. Any other move has one.
 */
static inline int32_t part_count(const pose_graph *graph, const transition *whole) {
    if (whole->made < MOVE_JUMP || whole->made >= MOVE_FIRST_LINK) {
        return 1;
    }
    return is_arc(whole->made) ? graph->run + 1
                               : steps_between(graph->grid, has_four_moves(graph->unit),
                                               whole->from.cell, whole->to.cell);
}

/* The pose so many steps ahead, or if negative behind. It may be off the map. */
fp_pose fp_pose_ahead(const pose_graph *graph, fp_pose pose, int32_t steps);

/* Turns an offset back until it lies between sides 0 and 1, and returns how many times. */
static inline int32_t turn_to_first_sector(const fp_unit *unit, fp_offset *along) {
    int32_t side = 0;
    for (; side < unit->headings && (along->a <= 0 || along->b < 0); side++) {
        *along = fp_grid_turn(unit->map->grid, *along, -1);
    }
    return side;
}

fp_pose fp_jump_part_end(const pose_graph *graph, transition jump, int32_t part);

/* Of the poses so many steps along a slide, the nearest to its line. */
fp_pose fp_slide_part_end(const pose_graph *graph, transition whole, int32_t part);

/* The pose that a part, counted from 1, leads to. */
static inline fp_pose part_end(const pose_graph *graph, const transition *whole, int32_t part) {
    if (whole->made == MOVE_JUMP) {
        return fp_jump_part_end(graph, *whole, part);
    }
    if (whole->made == MOVE_SLIDE) {
        return fp_slide_part_end(graph, *whole, part);
    }
    return is_arc(whole->made) && part <= graph->run
               ? fp_pose_ahead(graph, whole->from, arc_sign(whole->made) * part)
               : whole->to;
}

/* A part as a transition of its own: a step, a turn or a link. */
transition fp_transition_part(const pose_graph *graph, transition whole, int32_t part);

/* A move as the public interface gives it. */
fp_move fp_describe_move(const pose_graph *graph, transition next);

#endif
