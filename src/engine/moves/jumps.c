/* Scanning for jump points with 8 moves.
 *
 * From a pose it scans straight along each direction that is worth taking (pruning.h), until it
 * meets a wall, a goal or a jump point. Along a diagonal it takes a step at a time, and scans to
 * both sides at each. The diagonal run does not stop where such a scan finds a jump point: that
 * point becomes a successor itself. So the way to a successor is diagonal first, then straight. */
#include "moves/jumps.h"

void fp_log_scan(scan_log *log, fp_grid grid, lane_place from, lane_place step, scan result) {
    const bool columns = shifts_columns(grid);
    const fp_scan made = {cell_at_place(columns, from),
                          cell_at_place(columns, place_after(from, step, result.length)),
                          result.found};
    log->box = box_with(box_with(log->box, made.from), made.to);
    if (result.length > 0 && log->count++ < log->capacity) {
        log->scans[log->count - 1] = made;
    }
}

FP_ALWAYS_INLINE lane_place square_place(uint32_t pose) {
    return place_of_cell(FP_GRID_SQUARE, unpack_pose(pose).cell);
}

FP_ALWAYS_INLINE lane_place square_step(move step) {
    return (lane_place){2 * step_x[step], step_y[step]};
}

/* Whether the pose shares a row or a column with the goal's box, so that a scan could meet it. */
FP_ALWAYS_INLINE bool in_line_with_goal(const scan_limits *limits, uint32_t pose) {
    const lane_place place = square_place(pose);
    return lane_has_goal(limits, place.lane) ||
           (uint32_t)(place.along - limits->goal_low.along) <=
               (uint32_t)(limits->goal_high.along - limits->goal_low.along);
}

FP_ALWAYS_INLINE scan stop_at_goal(const scan_limits *limits, uint32_t pose, move step,
                                   scan result) {
    return limits->stop_at_goal(limits->context, square_place(pose), square_step(step), result);
}

FP_ALWAYS_INLINE void end_scan(jumper *out, uint32_t pose, move step, scan result) {
    if (out->log != NULL) {
        fp_log_scan(out->log, FP_GRID_SQUARE, square_place(pose), square_step(step), result);
    }
    add_landing(out, pose + packed_step(step, result.length), step, result.found);
}

/* The first of the steps from `first` to `last` that comes after step `done`, if any does. */
FP_ALWAYS_INLINE int32_t first_after(int32_t done, int32_t first, int32_t last) {
    return last <= done ? INT32_MAX : greater(first, done + 1);
}

/* The next step of a diagonal run at which it is in line with the goal, or has gone far enough. */
FP_ALWAYS_INLINE int32_t next_check(const scan_limits *limits, uint32_t start, move step,
                                    int32_t done) {
    const fp_cell from = unpack_pose(start).cell;
    const fp_cell low = cell_at_place(false, limits->goal_low);
    const fp_cell high = cell_at_place(false, limits->goal_high);
    const int32_t across = step_x[step] > 0 ? first_after(done, low.x - from.x, high.x - from.x)
                                            : first_after(done, from.x - high.x, from.x - low.x);
    const int32_t down = step_y[step] > 0 ? first_after(done, low.y - from.y, high.y - from.y)
                                          : first_after(done, from.y - high.y, from.y - low.y);
    return lesser(lesser(across, down), limits->longest_run);
}

/* Both straight steps beside this diagonal are open, and so is the first step along it. */
FP_ALWAYS_INLINE void go_diagonal(jumper *out, uint32_t start, scanner at, move step) {
    const scan_limits *limits = out->limits;
    const move across = step_x[step] > 0 ? MOVE_EAST : MOVE_WEST;
    const move down = step_y[step] > 0 ? MOVE_SOUTH : MOVE_NORTH;
    scan run = {0, false};
    uint32_t pose = start;
    for (int32_t check = next_check(limits, start, step, 0);;) {
        run.length++;
        scanner_advance(&at, step);
        pose += packed_step(step, 1);
        scan sideways = scan_straight(at, across);
        scan upright = scan_straight(at, down);
        if (FP_UNLIKELY(run.length == check)) {
            if (check == limits->longest_run ||
                step_arrives(limits, square_place(pose), square_step(step))) {
                run.found = true;
                break;
            }
            sideways = stop_at_goal(limits, pose, across, sideways);
            upright = stop_at_goal(limits, pose, down, upright);
            check = next_check(limits, start, step, run.length);
        }
        end_scan(out, pose, across, sideways);
        end_scan(out, pose, down, upright);
        if (!diagonal_is_open(at, step, sideways, upright)) {
            break;
        }
    }
    if (run.found || out->log != NULL) {
        end_scan(out, start, step, run);
    }
}

FP_ALWAYS_INLINE void go_straight(jumper *out, uint32_t pose, scanner at, move step) {
    scan result = scan_straight(at, step);
    if (FP_UNLIKELY(in_line_with_goal(out->limits, pose))) {
        result = stop_at_goal(out->limits, pose, step, result);
    }
    end_scan(out, pose, step, result);
}

/* `ways` are among the `possible` steps, which are a constant, so that each scan is compiled for
 * its direction and none has to be chosen by a branch. */
FP_ALWAYS_INLINE void go_ways(jumper *out, uint32_t pose, scanner at, uint32_t ways,
                              uint32_t possible) {
    FP_UNROLL(8)
    for (move step = 0; step < STEP_COUNT; step++) {
        if ((ways & possible) >> step & 1) {
            step < MOVE_SOUTH_EAST ? go_straight(out, pose, at, step)
                                   : go_diagonal(out, pose, at, step);
        }
    }
}

FP_ALWAYS_INLINE landing *jump_from(jumper out, uint32_t pose, move arrived_by) {
    const scanner at = scanner_at(out.graph, unpack_pose(pose).cell);
    const uint32_t ways = steps_to_scan(out.graph, at, arrived_by);
    /* Most jump points have two straight steps and the diagonal between them. */
    const uint32_t diagonals = ways >> MOVE_SOUTH_EAST;
    if (out.log != NULL || (ways != 0x13 && ways != 0x26 && ways != 0x4C && ways != 0x89)) {
        go_ways(&out, pose, at, ways, ALL_STEPS);
    } else if (diagonals == 1) {
        go_ways(&out, pose, at, ALL_STEPS, 0x13);
    } else if (diagonals == 2) {
        go_ways(&out, pose, at, ALL_STEPS, 0x26);
    } else if (diagonals == 4) {
        go_ways(&out, pose, at, ALL_STEPS, 0x4C);
    } else {
        go_ways(&out, pose, at, ALL_STEPS, 0x89);
    }
    return out.next;
}

landing *fp_scan_from(const jumper *out, uint32_t pose, move arrived_by) {
    if (!has_eight_moves(out->graph->unit)) {
        return fp_fans_from(out, pose, arrived_by);
    }
    return out->log != NULL
               ? jump_from(*out, pose, arrived_by)
               : jump_from((jumper){out->graph, out->limits, out->next, NULL}, pose, arrived_by);
}

landing *fp_scan_whole_runs(const jumper *out, uint32_t key) {
    const bool eight = has_eight_moves(out->graph->unit);
    jumper rest = *out;
    rest.next = fp_scan_from(out, key_pose(key), key_step(key));
    for (landing *at = out->next; at < rest.next && rest.next - out->next <= MOST_LISTED;) {
        const uint32_t end = at->key;
        if (eight ? key_step(end) >= MOVE_SOUTH_EAST : key_step(end) % 2 == 0) {
            *at = *--rest.next;
            rest.next = fp_scan_from(&rest, key_pose(end), key_step(end));
        } else {
            at++;
        }
    }
    return rest.next - out->next <= MOST_LISTED ? rest.next : NULL;
}

uint32_t fp_jump_arrivals(const pose_graph *graph, fp_cell cell) {
    const uint32_t window =
        fit_window(graph->fit.fits, graph->unit->stride, plane_index(graph->unit, cell));
    if (window == 511) {
        return 0;
    }
    uint32_t arrivals = 0;
    if (has_eight_moves(graph->unit)) {
        const uint32_t legal = graph->unit->fit.steps.legal[0][window] & STRAIGHT_STEPS;
        for (move step = MOVE_EAST; step <= MOVE_NORTH; step++) {
            const uint32_t turns =
                fit_onward_steps(&after_square_step[step], window) & ~(1U << step);
            arrivals |= (uint32_t)((legal >> opposite_step(step) & 1) && (turns & legal)) << step;
        }
        return arrivals;
    }
    const bool hex = graph->grid != FP_GRID_SQUARE;
    const move count = hex ? 6 : 4;
    const lane_scanner at =
        lane_scanner_at(graph, shifts_columns(graph->grid), place_of_cell(graph->grid, cell));
    uint32_t legal = 0;
    for (move step = 0; step < count; step++) {
        legal |= (uint32_t)lane_is_open(lane_scanner_after(at, fan_step(hex, step))) << step;
    }
    for (move step = 1; step < count; step += 2) {
        const uint32_t turns = fan_steps_to_scan(at, hex, step) & ~(1U << step);
        arrivals |= (uint32_t)((legal >> (step + count / 2) % count & 1) && (turns & legal))
                    << step;
    }
    return arrivals;
}

/* The ray goes first, backward: a search asks about the same end again and again. */
bool fp_jump_is_clear(const pose_graph *graph, fp_cell from, fp_cell to) {
    const lane_place start = place_of_cell(graph->grid, from);
    const lane_place end = place_of_cell(graph->grid, to);
    const jump_legs legs = fp_jump_legs(graph->unit, start, end);
    const leg back = {{-legs.ray.step.along, -legs.ray.step.lane}, legs.ray.count};
    return fp_clear_steps(graph, end, back) == back.count &&
           fp_clear_steps(graph, start, legs.run) == legs.run.count;
}
