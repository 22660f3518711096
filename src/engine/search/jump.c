/* Jump point search's successors, found by scanning the unit's fit bitmap 56 cells at a time:
 * along its rows, and along the rows of its transpose for north and south.
 *
 * A diagonal run does not stop where a straight scan from it finds a jump point: that point becomes
 * a successor itself. So the way to a successor is diagonal first, then straight. */
#include "search/jump.h"

enum { SCAN_BYTES = 7, SCAN_BITS = 8 * SCAN_BYTES };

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

/* A jump point is where a blocked side opens: no diagonal could have got round that corner. */
FP_ALWAYS_INLINE scan scan_forward(track line) {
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
            return (scan){(int32_t)(byte * 8 + bit - line.at) - !found, found};
        }
    }
}

FP_ALWAYS_INLINE scan scan_backward(track line) {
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
            return (scan){(int32_t)(line.at - byte * 8 - bit) - !found, found};
        }
    }
}

FP_ALWAYS_INLINE scan scan_along(track line, move step) {
    return step <= MOVE_SOUTH ? scan_forward(line) : scan_backward(line);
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

/* Both straight steps beside this diagonal are open, and so is the first step along it. */
FP_ALWAYS_INLINE listed_successor *go_diagonal(const fp_search *search, listed_successor *next,
                                               uint32_t pose, track row, track column, move step) {
    const move across = step_x[step] > 0 ? MOVE_EAST : MOVE_WEST;
    const move down = step_y[step] > 0 ? MOVE_SOUTH : MOVE_NORTH;
    const ptrdiff_t row_step = index_step((size_t)row.row_bytes * 8, step);
    for (uint64_t price = search->table.diagonal;; price += search->table.diagonal) {
        row.at += row_step;
        column.at += column.row_bytes * 8 * step_x[step] + step_y[step];
        pose += packed_step(step, 1);
        scan sideways = scan_along(row, across);
        scan upright = scan_along(column, down);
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

FP_ALWAYS_INLINE listed_successor *go_straight(const fp_search *search, listed_successor *next,
                                               uint32_t pose, track row, track column, move step) {
    const bool across = step % 2 == 0;
    const track line = {across ? row.bits : column.bits, across ? row.row_bytes : column.row_bytes,
                        across ? row.at : column.at};
    scan result = scan_along(line, step);
    if (FP_UNLIKELY(in_line_with_goal(&search->goal, pose))) {
        result = stop_at_goal(&search->goal, pose, step, result);
    }
    return add_jump(search, next, pose, 0, step, result);
}

/* Straight on, and round each corner that has just opened. `arrived_by` is never diagonal: only a
 * jump to the goal ends so, and the goal is not expanded. */
static uint32_t unpruned_steps(uint32_t window, move arrived_by) {
    if (arrived_by == MOVE_NONE) {
        return ALL_STEPS;
    }
    const uint32_t right = (arrived_by + 1) % 4;
    const uint32_t back = (arrived_by + 2) % 4;
    const uint32_t left = (arrived_by + 3) % 4;
    const uint32_t right_opened = ~window >> window_bit[4 + right] & 1;
    const uint32_t left_opened = ~window >> window_bit[4 + back] & 1;
    return 1U << arrived_by | right_opened << right | right_opened << (4 + arrived_by) |
           left_opened << left | left_opened << (4 + left);
}

void fp_jump_from(fp_search *restrict search, uint32_t pose, move arrived_by) {
    const fp_unit *unit = search->graph.unit;
    const fp_cell cell = unpack_pose(pose).cell;
    const track row = {search->graph.first_layer.fits, (ptrdiff_t)(unit->stride / 8),
                       (ptrdiff_t)plane_index(unit, cell)};
    const track column = {search->graph.first_layer.columns, (ptrdiff_t)(unit->column_stride / 8),
                          (cell.x + 1) * (ptrdiff_t)unit->column_stride + cell.y + 1};
    const uint32_t window = window_at(row.bits, unit->stride, (size_t)row.at);
    const uint32_t ways = unpruned_steps(window, arrived_by) &
                          legal_steps(unit, &search->graph.first_layer, 0, (size_t)row.at);
    listed_successor *next = search->listed;
    for (uint32_t left = ways & STRAIGHT_STEPS; left != 0; left &= left - 1) {
        next = go_straight(search, next, pose, row, column, fp_trailing_zeros(left));
    }
    for (uint32_t left = ways & ~(uint32_t)STRAIGHT_STEPS; left != 0; left &= left - 1) {
        const uint32_t step = fp_trailing_zeros(left);
        next = step == MOVE_SOUTH_EAST
                   ? go_diagonal(search, next, pose, row, column, MOVE_SOUTH_EAST)
               : step == MOVE_SOUTH_WEST
                   ? go_diagonal(search, next, pose, row, column, MOVE_SOUTH_WEST)
               : step == MOVE_NORTH_WEST
                   ? go_diagonal(search, next, pose, row, column, MOVE_NORTH_WEST)
                   : go_diagonal(search, next, pose, row, column, MOVE_NORTH_EAST);
    }
    search->listed_count = (size_t)(next - search->listed);
}
