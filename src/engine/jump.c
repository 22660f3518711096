/* Jump point search's successors, found by scanning the unit's fit bitmap 56 cells at a time:
 * along its rows, and along the rows of its transpose for north and south.
 *
 * A diagonal run does not stop where a straight scan from it finds a jump point: that point becomes
 * a successor itself. So the way to a successor is diagonal first, then straight. */
#include "search_state.h"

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
ALWAYS_INLINE scan scan_forward(track line) {
    ptrdiff_t byte = line.at >> 3;
    uint64_t ahead = (UINT64_MAX - 1) << (line.at & 7);
    for (;; byte += SCAN_BYTES, ahead = UINT64_MAX << 8) {
        const uint64_t above = word_at_byte(line.bits, byte - line.row_bytes);
        const uint64_t open = word_at_byte(line.bits, byte);
        const uint64_t below = word_at_byte(line.bits, byte + line.row_bytes);
        const uint64_t stops = ((above & ~(above << 1)) | (below & ~(below << 1)) | ~open) & ahead;
        if (stops != 0) {
            const uint32_t bit = lowest_bit(stops);
            const bool found = open >> bit & 1;
            return (scan){(int32_t)(byte * 8 + bit - line.at) - !found, found};
        }
    }
}

ALWAYS_INLINE scan scan_backward(track line) {
    ptrdiff_t byte = (line.at >> 3) - SCAN_BYTES;
    uint64_t ahead = ((uint64_t)1 << (SCAN_BITS + (line.at & 7))) - 1;
    for (;; byte -= SCAN_BYTES, ahead = UINT64_MAX >> 8) {
        const uint64_t above = word_at_byte(line.bits, byte - line.row_bytes);
        const uint64_t open = word_at_byte(line.bits, byte);
        const uint64_t below = word_at_byte(line.bits, byte + line.row_bytes);
        const uint64_t stops = ((above & ~(above >> 1)) | (below & ~(below >> 1)) | ~open) & ahead;
        if (stops != 0) {
            const uint32_t bit = 63 - zeros_above(stops);
            const bool found = open >> bit & 1;
            return (scan){(int32_t)(line.at - byte * 8 - bit) - !found, found};
        }
    }
}

/* Where the scans of one expansion have got to, and what they have found. */
typedef struct scout {
    const goal_set *target;
    track row, column;
    fp_pose pose;
    uint64_t cost, straight, diagonal;
    jump *next;
} scout;

ALWAYS_INLINE fp_pose ahead_of(fp_pose pose, move step, int32_t length) {
    return (fp_pose){{pose.cell.x + step_x[step] * length, pose.cell.y + step_y[step] * length},
                     pose.heading};
}

/* Cuts a scan short at the first pose on it that arrives. */
static scan stop_at_goal(const goal_set *target, fp_pose from, move step, scan result) {
    const cell_box *box = &target->box;
    const int32_t gaps[4] = {box->left - from.cell.x, box->top - from.cell.y,
                             from.cell.x - box->right, from.cell.y - box->bottom};
    const int32_t last = lesser(result.length, -gaps[fp_move_reverse(step)]);
    for (int32_t length = greater(gaps[step], 1); length <= last; length++) {
        if (fp_goal_arrives(target, ahead_of(from, step, length))) {
            return (scan){length, true};
        }
    }
    return result;
}

/* Returns whether the first step of the way is open. */
ALWAYS_INLINE bool go_straight(scout *at, move step) {
    const bool across = step_y[step] == 0;
    const track line = across ? at->row : at->column;
    scan result = step <= MOVE_SOUTH ? scan_forward(line) : scan_backward(line);
    const cell_box *box = &at->target->box;
    if (RARELY(across ? (uint32_t)(at->pose.cell.y - box->top) <= (uint32_t)(box->bottom - box->top)
                      : (uint32_t)(at->pose.cell.x - box->left) <=
                            (uint32_t)(box->right - box->left))) {
        result = stop_at_goal(at->target, at->pose, step, result);
    }
    at->next->pose = pack_pose(ahead_of(at->pose, step, result.length));
    at->next->last_move = step;
    at->next->cost = at->cost + at->straight * (uint32_t)result.length;
    at->next += result.found;
    return result.length > 0;
}

/* Both straight steps beside this diagonal are open. */
ALWAYS_INLINE jump *go_diagonal(scout at, move step) {
    const move across = step_x[step] > 0 ? MOVE_EAST : MOVE_WEST;
    const move down = step_y[step] > 0 ? MOVE_SOUTH : MOVE_NORTH;
    for (bool open = true; open;) {
        at.row.at += at.row.row_bytes * 8 * step_y[step] + step_x[step];
        if (!bit_at(at.row.bits, (size_t)at.row.at)) {
            break;
        }
        at.column.at += at.column.row_bytes * 8 * step_x[step] + step_y[step];
        at.pose = ahead_of(at.pose, step, 1);
        at.cost += at.diagonal;
        if (RARELY(box_holds(&at.target->box, at.pose.cell)) &&
            fp_goal_arrives(at.target, at.pose)) {
            *at.next++ = (jump){.pose = pack_pose(at.pose), .last_move = step, .cost = at.cost};
            break;
        }
        open = go_straight(&at, across);
        open &= go_straight(&at, down);
    }
    return at.next;
}

/* Onward, and round each corner that has just opened. A pose reached diagonally is the goal. */
static uint32_t ways_on(uint32_t window, move arrived_by) {
    if (arrived_by == MOVE_NONE) {
        return UINT8_MAX;
    }
    static const uint32_t bit_of[STEP_COUNT] = {5, 7, 3, 1, 8, 6, 0, 2};
    const uint32_t right = (arrived_by + 1) % 4;
    const uint32_t back = (arrived_by + 2) % 4;
    const uint32_t left = (arrived_by + 3) % 4;
    const uint32_t right_opened = ~window >> bit_of[4 + right] & 1;
    const uint32_t left_opened = ~window >> bit_of[4 + back] & 1;
    return 1U << arrived_by | right_opened << right | right_opened << (4 + arrived_by) |
           left_opened << left | left_opened << (4 + left);
}

void fp_jump_from(fp_search *search, fp_pose pose, move arrived_by) {
    const fp_unit *unit = search->unit;
    const layer *plane = unit->poses[pose.heading];
    const size_t cell = plane_index(unit, pose.cell);
    const size_t transposed =
        (size_t)(pose.cell.x + 1) * unit->column_stride + (size_t)(pose.cell.y + 1);
    scout at = {
        .target = &search->target,
        .row = {plane->fits, (ptrdiff_t)unit->stride / 8, (ptrdiff_t)cell},
        .column = {plane->columns, (ptrdiff_t)unit->column_stride / 8, (ptrdiff_t)transposed},
        .pose = pose,
        .straight = search->table.straight,
        .diagonal = search->table.diagonal,
        .next = search->jumps};
    const uint32_t window = window_at(plane->fits, unit->stride, cell);
    const uint32_t ways = ways_on(window, arrived_by) & unit->legal_steps[0][window];
#pragma GCC unroll 4
    for (move step = MOVE_EAST; step <= MOVE_NORTH; step++) {
        if (ways >> step & 1) {
            go_straight(&at, step);
        }
    }
#pragma GCC unroll 4
    for (move step = MOVE_SOUTH_EAST; step <= MOVE_NORTH_EAST; step++) {
        if (ways >> step & 1) {
            at.next = go_diagonal(at, step);
        }
    }
    search->jump_count = (size_t)(at.next - search->jumps);
}
