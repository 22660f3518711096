/* Scanning for jump points. A jump point is a pose just past a corner, where the rule of pruning.h
 * has more to try than going straight on. A jump is a run of leading steps and then a ray of other
 * steps, either of which may be empty.
 *
 * With 8 moves the runs are diagonal, and each ray lies along a row of the unit's bitmap or of its
 * transpose, so one word holds the next 56 poses of a ray.
 *
 * On hexes and with 4 moves the runs lie along the rows of one bitmap and the rays cross them, side
 * by side. So one word holds the next pose of each of 55 rays, which together are a fan. */
#ifndef ENGINE_MOVES_SCAN_H
#define ENGINE_MOVES_SCAN_H

#include "moves/pruning.h"

enum { JUMP_TRAITS = TRAIT_SCANNABLE | TRAIT_UNIFORM };

/* Whether the map is thick with small obstacles, counting so many more; or with corners. */
bool fp_is_dotted(const fp_unit *unit, size_t more);
bool fp_is_jagged(const fp_unit *unit);

enum { SCAN_BYTES = 7, SCAN_BITS = 8 * SCAN_BYTES };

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
FP_ALWAYS_INLINE scan fit_scan_forward(fit_line line) {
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
    }
}

/* `lag` is 1 where the rows on either side are shifted half a cell to the right of this one. */
FP_ALWAYS_INLINE scan fit_scan_backward(fit_line line, uint32_t lag) {
    ptrdiff_t byte = (line.at >> 3) - SCAN_BYTES;
    uint64_t ahead = ((uint64_t)1 << (SCAN_BITS + (line.at & 7))) - 1;
    for (;; byte -= SCAN_BYTES, ahead = UINT64_MAX >> (8 - lag)) {
        const uint64_t above = word_at_byte(line.bits, byte - line.row_bytes);
        const uint64_t open = word_at_byte(line.bits, byte);
        const uint64_t below = word_at_byte(line.bits, byte + line.row_bytes);
        const uint64_t corners = (above & ~(above >> 1)) | (below & ~(below >> 1));
        const uint64_t stops = (corners << lag | ~open) & ahead;
        if (stops != 0) {
            const uint32_t bit = 63 - fp_leading_zeros(stops);
            const bool found = open >> bit & 1;
            return (scan){(int32_t)(line.at - byte * 8 - (ptrdiff_t)bit) - !found, found};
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

FP_ALWAYS_INLINE void scanner_advance(scanner *at, move step) {
    at->fit_across.at += index_step((size_t)at->fit_across.row_bytes * 8, step);
    at->fit_upright.at += at->fit_upright.row_bytes * 8 * step_x[step] + step_y[step];
}

/* The steps along which to scan from a jump point that this step, or MOVE_NONE, led to. */
FP_ALWAYS_INLINE uint32_t steps_to_scan(const pose_graph *graph, scanner at, move arrived_by) {
    const uint32_t window =
        fit_window(at.fit_across.bits, graph->unit->stride, (size_t)at.fit_across.at);
    return (arrived_by == MOVE_NONE ? ALL_STEPS
                                    : fit_onward_steps(&after_square_step[arrived_by], window)) &
           graph->unit->fit.steps.legal[0][window];
}

/* Scans along a straight step. */
FP_ALWAYS_INLINE scan scan_straight(scanner at, move step) {
    const bool across = step % 2 == 0;
    const fit_line line = {across ? at.fit_across.bits : at.fit_upright.bits,
                           across ? at.fit_across.row_bytes : at.fit_upright.row_bytes,
                           across ? at.fit_across.at : at.fit_upright.at};
    return step <= MOVE_SOUTH ? fit_scan_forward(line) : fit_scan_backward(line, 0);
}

/* Whether a diagonal step is legal, given the scans along the two straight steps beside it. */
FP_ALWAYS_INLINE bool diagonal_is_open(scanner at, move step, scan across, scan upright) {
    const fit_line row = at.fit_across;
    return (across.length > 0) & (upright.length > 0) &
           bit_at(row.bits, (size_t)(row.at + index_step((size_t)row.row_bytes * 8, step)));
}

/* A lane is a straight line of cells that is a row of a bitmap: a row of the map, or a column if
 * the grid shifts its columns. A place is a cell by its lane, and by how far along that it lies, in
 * half cells. So on every grid a step adds a constant to a place. */
typedef struct lane_place {
    int32_t along, lane;
} lane_place;

FP_ALWAYS_INLINE lane_place place_of_cell(fp_grid grid, fp_cell cell) {
    const bool columns = shifts_columns(grid);
    const int32_t lane = columns ? cell.x : cell.y;
    const int32_t shift = grid == FP_GRID_SQUARE ? 0 : (lane ^ ~(int32_t)grid) & 1;
    return (lane_place){2 * (columns ? cell.y : cell.x) + shift, lane};
}

FP_ALWAYS_INLINE fp_cell cell_at_place(bool columns, lane_place place) {
    return columns ? (fp_cell){place.lane, place.along >> 1}
                   : (fp_cell){place.along >> 1, place.lane};
}

FP_ALWAYS_INLINE lane_place place_after(lane_place place, lane_place step, int32_t count) {
    return (lane_place){place.along + step.along * count, place.lane + step.lane * count};
}

/* So many of one step. */
typedef struct leg {
    lane_place step;
    int32_t count;
} leg;

typedef struct jump_legs {
    leg run, ray;
} jump_legs;

/* The one way to jump between two places. */
jump_legs fp_jump_legs(const fp_unit *unit, lane_place from, lane_place to);

/* How many of a leg's steps are legal in turn, from a place that fits. */
int32_t fp_clear_steps(const pose_graph *graph, lane_place from, leg wanted);

/* A path of jumps, by items that each have a packed pose and a parent. The start is its own. */
typedef struct jump_chain {
    const uint32_t *poses, *parents;
    uint32_t last;
} jump_chain;

/* Returns how many poses the path has, and writes them only if there is room for all. */
size_t fp_write_jumps(const fp_unit *unit, jump_chain chain, fp_pose *poses, size_t capacity);

/* Fans. Their steps go round a cell in turn, from the one forward along its lane. The even ones
 * lead. */

FP_ALWAYS_INLINE lane_place fan_step(bool hex, move step) {
    static const lane_place squares[] = {{2, 0}, {0, 1}, {-2, 0}, {0, -1}};
    static const lane_place hexes[] = {{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}};
    return hex ? hexes[step] : squares[step];
}

/* A fan has a bit for each ray. The ray from the jump's start is at FAN_MIDDLE, and to either side
 * are those from a run of up to FAN_RUN steps. With a bit beside each end, that is the 57 that can
 * be read from any bit in one load. */
enum { FAN_RUN = 27, FAN_MIDDLE = FAN_RUN + 1 };

/* A place in the bitmap whose rows are the lanes. It counts half bits, as a place does. */
typedef struct lane_scanner {
    const uint64_t *fit_bits;
    ptrdiff_t fit_stride, fit_at;
} lane_scanner;

FP_ALWAYS_INLINE lane_scanner lane_scanner_at(const pose_graph *graph, bool columns,
                                              lane_place place) {
    const ptrdiff_t stride =
        2 * (ptrdiff_t)(columns ? graph->unit->fit.column_stride : graph->unit->stride);
    return (lane_scanner){columns ? graph->fit.transposed : graph->fit.fits, stride,
                          (place.lane + 1) * stride + place.along + 2};
}

FP_ALWAYS_INLINE lane_scanner lane_scanner_after(lane_scanner at, lane_place step) {
    at.fit_at += step.lane * at.fit_stride + step.along;
    return at;
}

/* Which of the poses along the lane fit, with this one at FAN_MIDDLE. */
FP_ALWAYS_INLINE uint64_t fit_lane_word(lane_scanner at) {
    const ptrdiff_t bit = (at.fit_at >> 1) - FAN_MIDDLE;
    return word_at_byte(at.fit_bits, bit >> 3) >> (bit & 7);
}

FP_ALWAYS_INLINE bool lane_is_open(lane_scanner at) {
    return bit_at(at.fit_bits, (size_t)at.fit_at >> 1);
}

/* How many steps are legal forward along the lane, or back, up to FAN_RUN. */
FP_ALWAYS_INLINE int32_t lane_room(lane_scanner at, bool forward) {
    const uint64_t blocked = ~fit_lane_word(at);
    return (int32_t)(forward ? fp_trailing_zeros(blocked >> (FAN_MIDDLE + 1) | 1U << FAN_RUN)
                             : fp_leading_zeros((blocked | 1) << (64 - FAN_MIDDLE)));
}

/* The steps along which to scan from a jump point that this step, or MOVE_NONE, led to. Some may
 * not be legal. */
FP_ALWAYS_INLINE uint32_t fan_steps_to_scan(lane_scanner at, bool hex, move arrived_by) {
    const move count = hex ? 6 : 4;
    if (arrived_by == MOVE_NONE) {
        return (1U << count) - 1;
    }
    const lane_place ahead = fan_step(hex, arrived_by);
    const move sides[2] = {arrived_by == 0 ? count - 1 : arrived_by - 1,
                           arrived_by == count - 1 ? 0 : arrived_by + 1};
    uint32_t steps = 1U << arrived_by;
    for (size_t i = 0; i < 2; i++) {
        const lane_place corner = place_after(fan_step(hex, sides[i]), ahead, -1);
        steps |= (uint32_t)(!lane_is_open(lane_scanner_after(at, corner)) | !(arrived_by & 1))
                 << sides[i];
    }
    return steps;
}

/* The ray back along a lane of hexes, which is the only one there that crosses no lanes. */
FP_ALWAYS_INLINE scan scan_back_along_lane(lane_scanner at) {
    return fit_scan_backward((fit_line){at.fit_bits, at.fit_stride / 16, at.fit_at >> 1},
                             (uint32_t)~at.fit_at & 1);
}

typedef struct fan {
    uint64_t rays;         /* those that go on */
    uint64_t fit_here;     /* the poses of the lane that they have reached, */
    uint64_t fit_ahead;    /* and of the next */
    lane_scanner fit_next; /* the middle of that */
    lane_place fit_step;
} fan;

/* The rays that ended at a step of their fan: on a jump point, or before a pose that does not fit.
 */
typedef struct fan_ends {
    uint64_t found, blocked;
} fan_ends;

FP_ALWAYS_INLINE fan fan_at(lane_scanner at, lane_place step, uint64_t rays) {
    const lane_scanner next = lane_scanner_after(at, step);
    return (fan){rays, fit_lane_word(at), fit_lane_word(next), next, step};
}

/* Moves every ray on by a step. The rays in `joining` begin in the new lane, at poses that fit. */
FP_ALWAYS_INLINE fan_ends fan_advance(fan *rays, bool hex, uint64_t joining) {
    const uint64_t open = rays->fit_ahead;
    const uint64_t opened = open & ~rays->fit_here;
    fan_ends ends = {0, rays->rays & ~open};
    const uint64_t going = rays->rays & open;
    if ((going | joining) == 0) {
        /* This may be the border, which has no lane beyond it. */
        rays->rays = 0;
        return ends;
    }
    rays->fit_here = open;
    rays->fit_next = lane_scanner_after(rays->fit_next, rays->fit_step);
    rays->fit_ahead = fit_lane_word(rays->fit_next);
    /* One side of a slanting ray lies in the next lane. */
    ends.found = going & (opened >> 1 | (hex ? rays->fit_ahead & ~open : opened) << 1);
    rays->rays = (going ^ ends.found) | joining;
    return ends;
}

#endif
