/* Jump point search's successors, found by scanning the unit's fit bitmap 56 cells at a time:
 * along its rows, and along the rows of its transpose for north and south.
 *
 * A diagonal run does not stop where a straight scan from it finds a jump point: that point becomes
 * a successor itself. So the way to a successor is diagonal first, then straight. */
#include "search/jump.h"

#include "prepare/pruning.h"

enum {
    SCAN_BYTES = 7,
    SCAN_BITS = 8 * SCAN_BYTES,

    /* With landmarks but nothing to skip by, a diagonal run stops after this many steps and is
     * opened there, so that one which leads the wrong way is never finished. */
    LONGEST_GUIDED_RUN = 32,

    /* On a map no larger than this, scanning to the edges is quick. */
    SMALL_SIDE = 256
};

/* What the scans are specialised on. */
typedef struct jump_mode {
    bool guided, confined;
    bool skips; /* by the preparation's diagonals */
} jump_mode;

/* A bitmap to scan along, and a place in it. */
typedef struct track {
    const uint64_t *bits;
    ptrdiff_t row_bytes;
    ptrdiff_t at;
} track;

/* How far a scan went, and whether it ended on a jump point rather than before a wall. */
typedef struct scan {
    int32_t length;
    bool found;
} scan;

/* A jump point is where a blocked side opens: no diagonal could have got round that corner. A scan
 * that is confined may give up once it has passed `room`. */
FP_ALWAYS_INLINE scan scan_forward(track line, bool confined, int32_t room) {
    ptrdiff_t byte = line.at >> 3;
    uint64_t ahead = (UINT64_MAX - 1) << (line.at & 7);
    for (;; byte += SCAN_BYTES, ahead = UINT64_MAX << 8) {
        const uint64_t above = word_at_byte(line.bits, byte - line.row_bytes);
        const uint64_t open = word_at_byte(line.bits, byte);
        const uint64_t below = word_at_byte(line.bits, byte + line.row_bytes);
        const uint64_t stops = ((above & ~(above << 1)) | (below & ~(below << 1)) | ~open) & ahead;
        if (stops != 0) {
            const uint32_t bit = fp_trailing_zeros(stops);
            const bool found = open >> bit & 1;
            return (scan){(int32_t)(byte * 8 + (ptrdiff_t)bit - line.at) - !found, found};
        }
        if (confined && byte * 8 - line.at >= room) {
            return (scan){room, false};
        }
    }
}

FP_ALWAYS_INLINE scan scan_backward(track line, bool confined, int32_t room) {
    ptrdiff_t byte = (line.at >> 3) - SCAN_BYTES;
    uint64_t ahead = ((uint64_t)1 << (SCAN_BITS + (line.at & 7))) - 1;
    for (;; byte -= SCAN_BYTES, ahead = UINT64_MAX >> 8) {
        const uint64_t above = word_at_byte(line.bits, byte - line.row_bytes);
        const uint64_t open = word_at_byte(line.bits, byte);
        const uint64_t below = word_at_byte(line.bits, byte + line.row_bytes);
        const uint64_t stops = ((above & ~(above >> 1)) | (below & ~(below >> 1)) | ~open) & ahead;
        if (stops != 0) {
            const uint32_t bit = 63 - fp_leading_zeros(stops);
            const bool found = open >> bit & 1;
            return (scan){(int32_t)(line.at - byte * 8 - (ptrdiff_t)bit) - !found, found};
        }
        if (confined && line.at - byte * 8 >= room) {
            return (scan){room, false};
        }
    }
}

FP_ALWAYS_INLINE scan scan_along(fp_search *search, jump_mode mode, track line, uint32_t pose,
                                 move step) {
    if (!mode.confined) {
        return step <= MOVE_SOUTH ? scan_forward(line, false, 0) : scan_backward(line, false, 0);
    }
    const fp_cell from = unpack_pose(pose).cell;
    const cell_box *box = &search->jump_limits;
    const int32_t rooms[4] = {box->right - from.x, box->bottom - from.y, from.x - box->left,
                              from.y - box->top};
    const int32_t room = rooms[step];
    scan result =
        step <= MOVE_SOUTH ? scan_forward(line, true, room) : scan_backward(line, true, room);
    result = result.length > room ? (scan){room, false} : result;
    search->scanned = box_with(box_with(search->scanned, from),
                               unpack_pose(pose + packed_step(step, result.length)).cell);
    return result;
}

/* Whether the pose shares a row or a column with the goal's box, so that a scan could meet it. */
FP_ALWAYS_INLINE bool in_line_with_goal(const goal_set *goal, uint32_t pose) {
    const fp_cell cell = unpack_pose(pose).cell;
    const cell_box *box = &goal->bounds.box;
    return (uint32_t)(cell.x - box->left) <= (uint32_t)(box->right - box->left) ||
           (uint32_t)(cell.y - box->top) <= (uint32_t)(box->bottom - box->top);
}

/* Cuts a scan short at the first pose on it that arrives. */
static FP_NOINLINE scan stop_at_goal(const goal_set *goal, uint32_t pose, move step, scan result) {
    const fp_cell from = unpack_pose(pose).cell;
    const cell_box *box = &goal->bounds.box;
    const int32_t gaps[4] = {box->left - from.x, box->top - from.y, from.x - box->right,
                             from.y - box->bottom};
    if (gaps[(step + 1) % 4] > 0 || gaps[(step + 3) % 4] > 0) {
        return result;
    }
    const int32_t last = lesser(result.length, -gaps[(step + 2) % 4]);
    for (int32_t length = greater(gaps[step], 1); length <= last; length++) {
        if (fp_goal_arrives(goal, pose + packed_step(step, length))) {
            return (scan){length, true};
        }
    }
    return result;
}

/* Always writes the jump, and keeps it only if the scan found one, which needs no branch. */
FP_ALWAYS_INLINE listed_successor *add_jump(const fp_search *search, listed_successor *next,
                                            uint32_t pose, uint64_t price, move step, scan result) {
    next->pose = pose + packed_step(step, result.length);
    next->last_move = step;
    next->price = price + search->table.straight * (uint32_t)result.length;
    return next + result.found;
}

/* The first of the steps from `first` to `last` that is still to come, if any is. */
FP_ALWAYS_INLINE int32_t first_ahead(int32_t first, int32_t last) {
    return last < 1 ? INT32_MAX : greater(first, 1);
}

/* How many steps a diagonal run can take before it must look round: at a pose that the preparation
 * has marked, or in line with the goal. `bit` is that of the pose that it has got to. */
FP_ALWAYS_INLINE int32_t steps_to_skip(const fp_search *search, uint32_t pose, size_t bit,
                                       move step) {
    size_t next = bit + 1;
    uint64_t marks = 0;
    while ((marks = word_at_byte(search->diagonals, (ptrdiff_t)(next / 8)) >> next % 8) == 0) {
        next += SCAN_BITS;
    }
    const fp_cell from = unpack_pose(pose).cell;
    const cell_box *box = &search->goal.bounds.box;
    const int32_t across = step_x[step] > 0 ? first_ahead(box->left - from.x, box->right - from.x)
                                            : first_ahead(from.x - box->right, from.x - box->left);
    const int32_t down = step_y[step] > 0 ? first_ahead(box->top - from.y, box->bottom - from.y)
                                          : first_ahead(from.y - box->bottom, from.y - box->top);
    return lesser((int32_t)(next + fp_trailing_zeros(marks) - bit), lesser(across, down));
}

/* Both straight steps beside this diagonal are open, and so is the first step along it. */
FP_ALWAYS_INLINE listed_successor *go_diagonal(fp_search *search, jump_mode mode,
                                               listed_successor *next, uint32_t pose, track row,
                                               track column, move step) {
    const move across = step_x[step] > 0 ? MOVE_EAST : MOVE_WEST;
    const move down = step_y[step] > 0 ? MOVE_SOUTH : MOVE_NORTH;
    const ptrdiff_t row_step = index_step((size_t)row.row_bytes * 8, step);
    size_t bit =
        mode.skips ? diagonal_bit(search->graph.unit->map, unpack_pose(pose).cell, step) : 0;
    for (uint64_t price = 0;;) {
        const int32_t count = mode.skips ? steps_to_skip(search, pose, bit, step) : 1;
        bit += (size_t)count;
        price += search->table.diagonal * (uint32_t)count;
        row.at += row_step * count;
        column.at += (column.row_bytes * 8 * step_x[step] + step_y[step]) * count;
        pose += packed_step(step, count);
        if (mode.confined && !box_holds(&search->jump_limits, unpack_pose(pose).cell)) {
            return next;
        }
        if (mode.guided && price == LONGEST_GUIDED_RUN * search->table.diagonal) {
            *next = (listed_successor){.pose = pose, .last_move = step, .price = price};
            return next + 1;
        }
        scan sideways = scan_along(search, mode, row, pose, across);
        scan upright = scan_along(search, mode, column, pose, down);
        if (FP_UNLIKELY(in_line_with_goal(&search->goal, pose))) {
            if (arrives(&search->goal, pose)) {
                *next = (listed_successor){.pose = pose, .last_move = step, .price = price};
                return next + 1;
            }
            sideways = stop_at_goal(&search->goal, pose, across, sideways);
            upright = stop_at_goal(&search->goal, pose, down, upright);
        }
        next = add_jump(search, next, pose, price, across, sideways);
        next = add_jump(search, next, pose, price, down, upright);
        if (!((sideways.length > 0) & (upright.length > 0) &
              bit_at(row.bits, (size_t)(row.at + row_step)))) {
            return next;
        }
    }
}

FP_ALWAYS_INLINE listed_successor *go_straight(fp_search *search, jump_mode mode,
                                               listed_successor *next, uint32_t pose, track row,
                                               track column, move step) {
    const bool across = step % 2 == 0;
    const track line = {across ? row.bits : column.bits, across ? row.row_bytes : column.row_bytes,
                        across ? row.at : column.at};
    scan result = scan_along(search, mode, line, pose, step);
    if (FP_UNLIKELY(in_line_with_goal(&search->goal, pose))) {
        result = stop_at_goal(&search->goal, pose, step, result);
    }
    return add_jump(search, next, pose, 0, step, result);
}

FP_ALWAYS_INLINE void jump_from(fp_search *restrict search, jump_mode mode, uint32_t pose,
                                move arrived_by) {
    const fp_unit *unit = search->graph.unit;
    const fp_cell cell = unpack_pose(pose).cell;
    const track row = {search->graph.first_layer.fits, (ptrdiff_t)(unit->stride / 8),
                       (ptrdiff_t)plane_index(unit, cell)};
    const track column = {search->graph.first_layer.columns, (ptrdiff_t)(unit->column_stride / 8),
                          (cell.x + 1) * (ptrdiff_t)unit->column_stride + cell.y + 1};
    const uint32_t window = window_at(row.bits, unit->stride, (size_t)row.at);
    const uint32_t ways =
        (arrived_by == MOVE_NONE ? ALL_STEPS
                                 : onward_steps(&after_square_step[arrived_by], window)) &
        legal_steps(unit, &search->graph.first_layer, 0, (size_t)row.at);
    listed_successor *next = search->listed;
    for (uint32_t left = ways & STRAIGHT_STEPS; left != 0; left &= left - 1) {
        next = go_straight(search, mode, next, pose, row, column, fp_trailing_zeros(left));
    }
    for (uint32_t left = ways & ~(uint32_t)STRAIGHT_STEPS; left != 0; left &= left - 1) {
        const uint32_t step = fp_trailing_zeros(left);
        next = step == MOVE_SOUTH_EAST
                   ? go_diagonal(search, mode, next, pose, row, column, MOVE_SOUTH_EAST)
               : step == MOVE_SOUTH_WEST
                   ? go_diagonal(search, mode, next, pose, row, column, MOVE_SOUTH_WEST)
               : step == MOVE_NORTH_WEST
                   ? go_diagonal(search, mode, next, pose, row, column, MOVE_NORTH_WEST)
                   : go_diagonal(search, mode, next, pose, row, column, MOVE_NORTH_EAST);
    }
    search->listed_count = (size_t)(next - search->listed);
}

static FP_NOINLINE void jump_guided(fp_search *restrict search, uint32_t pose, move arrived_by) {
    jump_from(search, (jump_mode){.guided = true}, pose, arrived_by);
}

static FP_NOINLINE void jump_skipping(fp_search *restrict search, uint32_t pose, move arrived_by) {
    jump_from(search, (jump_mode){.skips = true}, pose, arrived_by);
}

static FP_NOINLINE void jump_confined(fp_search *restrict search, uint32_t pose, move arrived_by) {
    search->scanned = box_with(search->scanned, unpack_pose(pose).cell);
    const bool skips = search->diagonals != NULL;
    jump_from(search, (jump_mode){search->mode.landmarks && !skips, true, skips}, pose, arrived_by);
}

void fp_jump_from(fp_search *restrict search, uint32_t pose, move arrived_by) {
    if (search->confined) {
        jump_confined(search, pose, arrived_by);
    } else if (search->mode.landmarks) {
        (search->diagonals != NULL ? jump_skipping : jump_guided)(search, pose, arrived_by);
    } else {
        jump_from(search, (jump_mode){0}, pose, arrived_by);
    }
}

/* Whether diagonal steps and then straight ones lead from the start to a pose that arrives. */
static bool has_direct_way(const fp_search *search, fp_cell end) {
    const pose_graph *graph = &search->graph;
    const uint64_t *fits = graph->first_layer.fits;
    for (fp_cell cell = search->query.start.cell; cell.x != end.x || cell.y != end.y;) {
        const fp_cell next = {toward(cell.x, end.x, 1), toward(cell.y, end.y, 1)};
        if (!(bit_at(fits, plane_index(graph->unit, next)) &&
              bit_at(fits, plane_index(graph->unit, (fp_cell){next.x, cell.y})) &&
              bit_at(fits, plane_index(graph->unit, (fp_cell){cell.x, next.y})))) {
            return false;
        }
        cell = next;
    }
    return fp_goal_arrives(&search->goal, pack_pose((fp_pose){end, graph->first_heading}));
}

/* If there is a direct way to the nearest corner or side of the goal's box, the path costs just the
 * start's f. A pose outside the box round the start and the goal has a higher f, so it would never
 * be expanded, and the scans need not find it. The expansions and the path stay the same. */
void fp_jumps_confine(fp_search *search) {
    const fp_map *map = search->graph.unit->map;
    const fp_cell start = search->query.start.cell;
    const cell_box goal = search->goal.bounds.box;
    const fp_cell end = {lesser(greater(start.x, goal.left), goal.right),
                         lesser(greater(start.y, goal.top), goal.bottom)};
    const bool direct = greater(map->width, map->height) > SMALL_SIDE && search->mode.plain &&
                        search->estimate.heuristic == FP_HEURISTIC_EXACT &&
                        !search->mode.targeted && search->table.diagonal > search->table.straight &&
                        search->table.diagonal < 2 * search->table.straight &&
                        has_direct_way(search, end);
    search->confined = direct || search->query.survives_edits;
    search->jump_limits =
        map_clip(map, direct ? box_with(goal, start) : box_grown(goal, FP_MAX_SIDE));
    search->scanned = direct ? search->jump_limits : box_empty();
}
