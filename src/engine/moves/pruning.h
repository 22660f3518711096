/* Shortcuts for steps that commute: leaving steps out, and scanning for jump points.
 *
 * Where steps cost the same, most cheapest paths have twins that take the same steps in another
 * order. Every other direction is called leading: on squares with 8 moves, the diagonals. A search
 * that tries only the order with the leading steps first still reaches every pose at its cheapest,
 * and looks at one or three neighbours rather than all.
 *
 * So after a leading step it goes on, or to either side. After any other step it only goes on, and
 * round a corner that kept a leading step from coming first. After a turn or a link, or where the
 * terrain changes, it tries every step. Jump point search follows the same rule, and also skips the
 * poses at which there is no choice. */
#ifndef ENGINE_MOVES_PRUNING_H
#define ENGINE_MOVES_PRUNING_H

#include "moves/moves.h"

/* The steps worth taking after a move. */
typedef struct onward_rule {
    uint8_t always;
    uint8_t corners[2], opened[2]; /* a bit of the window, and the steps if that is a wall */
} onward_rule;

typedef struct pruning {
    onward_rule after[2][MOVE_LONG + 1]; /* by the parity of the cell reached, and a move's code */
    uint8_t leading[2];                  /* by the parity of the cell left */
} pruning;

static const onward_rule after_square_step[STEP_COUNT] = {
    [MOVE_EAST] = {0x01, {6, 0}, {0x12, 0x88}}, [MOVE_SOUTH] = {0x02, {0, 2}, {0x24, 0x11}},
    [MOVE_WEST] = {0x04, {2, 8}, {0x48, 0x22}}, [MOVE_NORTH] = {0x08, {8, 6}, {0x81, 0x44}},
    [MOVE_SOUTH_EAST] = {.always = 0x13},       [MOVE_SOUTH_WEST] = {.always = 0x26},
    [MOVE_NORTH_WEST] = {.always = 0x4C},       [MOVE_NORTH_EAST] = {.always = 0x89}};

/* Without TRAIT_COMMUTING, the rules allow every step and none leads. */
void fp_pruning_init(pruning *rules, const fp_unit *unit);

FP_ALWAYS_INLINE uint32_t fit_onward_steps(const onward_rule *rule, uint32_t window) {
    return rule->always | (rule->opened[0] & ((window >> rule->corners[0] & 1) - 1)) |
           (rule->opened[1] & ((window >> rule->corners[1] & 1) - 1));
}

/* Whether the 3x3 poses round one all have the same cost rank. */
FP_ALWAYS_INLINE bool fit_is_even(const uint8_t *rank, size_t stride) {
    uint32_t rows[3];
    memcpy(&rows[0], rank - stride - 1, sizeof *rows);
    memcpy(&rows[1], rank - 1, sizeof *rows);
    memcpy(&rows[2], rank + stride - 2, sizeof *rows);
    const uint32_t same = *rank * 0x010101U;
    return ((rows[0] ^ same) | (rows[1] ^ same) | (rows[2] >> 8 ^ same)) << 8 == 0;
}

/* The steps worth taking from a site, given the code of the move that led to it. */
FP_ALWAYS_INLINE uint32_t unpruned_steps(const pose_graph *graph, const pruning *rules,
                                         step_mode mode, const step_site *site, move arrived_by) {
    const size_t stride = graph->unit->stride;
    return fit_onward_steps(&rules->after[site->parity][arrived_by],
                            fit_window(site->fit->fits, stride, site->cell)) |
           (!mode.mixed || fit_is_even(site->fit_rank, stride) ? 0 : ALL_STEPS);
}

/* The steps that are both legal and worth taking, for a unit that has all of these traits. */
enum { PRUNED_BY_INDEX = TRAIT_COMMUTING | TRAIT_STEPS_ONLY | TRAIT_UNIFORM };

FP_ALWAYS_INLINE uint32_t unpruned_legal_steps(const pose_graph *graph, const pruning *rules,
                                               size_t index, uint32_t parity, move arrived_by) {
    const uint32_t window = fit_window(graph->fit.fits, graph->unit->stride, index);
    return graph->unit->fit.steps.legal[parity][window] &
           fit_onward_steps(&rules->after[parity][arrived_by], window);
}

/* Scanning for jump points, which needs these traits. A jump point is a pose just past a corner,
 * where the rule above has more to try than going straight on. */
enum { JUMP_TRAITS = TRAIT_SCANNABLE | TRAIT_UNIFORM };

enum { SCAN_BYTES = 7, SCAN_BITS = 8 * SCAN_BYTES };

/* A bit for each diagonal, from bit 0, that is missing from a pose's moves though both steps beside
 * it are there. A pose that has one is a jump point. */
static inline uint32_t blocked_diagonals(uint32_t moves) {
    const uint32_t straight = moves & STRAIGHT_STEPS;
    return straight & (straight >> 1 | straight << 3) & ~(moves >> MOVE_SOUTH_EAST);
}

/* A bitmap to scan along, and a place in it. */
typedef struct fit_line {
    const uint64_t *bits;
    ptrdiff_t row_bytes;
    ptrdiff_t at;
} fit_line;

/* How far a scan went, and whether it ended on a jump point rather than before a wall. */
typedef struct scan {
    int32_t length;
    bool found;
} scan;

/* Looks at 56 poses at a time, for one that does not fit or whose blocked side has just opened. */
FP_ALWAYS_INLINE scan fit_scan_forward(fit_line line, bool confined, int32_t room) {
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

FP_ALWAYS_INLINE scan fit_scan_backward(fit_line line, bool confined, int32_t room) {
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

/* A pose from which to scan: its place in the bitmap, and in its transpose for north and south. */
typedef struct scanner {
    fit_line fit_across, fit_upright;
} scanner;

FP_ALWAYS_INLINE scanner scanner_at(const pose_graph *graph, fp_cell cell) {
    const fp_unit *unit = graph->unit;
    const ptrdiff_t column_stride = (ptrdiff_t)unit->fit.column_stride;
    return (scanner){
        {graph->fit.fits, (ptrdiff_t)(unit->stride / 8), (ptrdiff_t)plane_index(unit, cell)},
        {graph->fit.transposed, (ptrdiff_t)(unit->fit.column_stride / 8),
         (cell.x + 1) * column_stride + cell.y + 1}};
}

FP_ALWAYS_INLINE void scanner_advance(scanner *at, move step, int32_t count) {
    at->fit_across.at += index_step((size_t)at->fit_across.row_bytes * 8, step) * count;
    at->fit_upright.at += (at->fit_upright.row_bytes * 8 * step_x[step] + step_y[step]) * count;
}

/* The steps along which to scan from a jump point that this step, or MOVE_NONE, led to. */
FP_ALWAYS_INLINE uint32_t steps_to_scan(const pose_graph *graph, scanner at, move arrived_by) {
    const uint32_t window =
        fit_window(at.fit_across.bits, graph->unit->stride, (size_t)at.fit_across.at);
    return (arrived_by == MOVE_NONE ? ALL_STEPS
                                    : fit_onward_steps(&after_square_step[arrived_by], window)) &
           graph->unit->fit.steps.legal[0][window];
}

/* Scans along a straight step. If `confined`, it may give up once it has passed `room`. */
FP_ALWAYS_INLINE scan scan_straight(scanner at, move step, bool confined, int32_t room) {
    const bool across = step % 2 == 0;
    const fit_line line = {across ? at.fit_across.bits : at.fit_upright.bits,
                           across ? at.fit_across.row_bytes : at.fit_upright.row_bytes,
                           across ? at.fit_across.at : at.fit_upright.at};
    return step <= MOVE_SOUTH ? fit_scan_forward(line, confined, room)
                              : fit_scan_backward(line, confined, room);
}

/* Whether a diagonal step is legal, given the scans along the two straight steps beside it. */
FP_ALWAYS_INLINE bool diagonal_is_open(scanner at, move step, scan across, scan upright) {
    const fit_line row = at.fit_across;
    return (across.length > 0) & (upright.length > 0) &
           bit_at(row.bits, (size_t)(row.at + index_step((size_t)row.row_bytes * 8, step)));
}

/* Whether diagonal steps and then straight ones lead from one cell to another. */
bool fp_has_direct_way(const pose_graph *graph, fp_cell from, fp_cell to);

#endif
