/* Jump point search's successors with 8 moves, and what it does on every grid.
 *
 * From a pose it scans straight along each direction that is worth taking (moves/pruning.h), until
 * it meets a wall, a goal or a jump point. Along a diagonal it takes a step at a time, and scans to
 * both sides at each. The diagonal run does not stop where such a scan finds a jump point: that
 * point becomes a successor itself. So the way to a successor is diagonal first, then straight. */
#include "search/jump.h"

enum {
    /* On a map no larger than this, scanning to its borders is quick, so unless it hurries the
     * search is the one in the books: it seeks no direct way, and finishes every diagonal run. */
    SMALL_SIDE = 64,

    /* Without the preparation's diagonals, a diagonal run stops after this many steps and is opened
     * there, so that one which leads the wrong way is never finished. */
    LONGEST_RUN = 32,

    /* For fp_jumps_pay. Copying the bitmaps of so many cells takes as long as a step of A*. */
    NEAR_STEPS = 10,
    FAR_STEPS = 256,
    CELLS_A_STEP = 4096
};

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

/* Narrows the steps from `first` to `last` to those that end between `low` and `high`. A step adds
 * at most 2. */
static void clip_steps(int32_t from, int32_t step, int32_t low, int32_t high, int32_t *first,
                       int32_t *last) {
    const int32_t near = step < 0 ? from - high : low - from;
    const int32_t far = step < 0 ? from - low : high - from;
    if (step == 0) {
        *last = near > 0 || far < 0 ? 0 : *last;
        return;
    }
    const int32_t halves = abs(step) - 1;
    *first = greater(*first, (near + halves) >> halves);
    *last = lesser(*last, far >> halves);
}

scan fp_stop_at_goal(const fp_search *search, lane_place from, lane_place step, scan result) {
    const jump_state *jumps = &search->jumps;
    const goal_set *goal = &search->goal;
    int32_t length = 1;
    int32_t last = result.length;
    clip_steps(from.along, step.along, jumps->goal_low.along, jumps->goal_high.along, &length,
               &last);
    clip_steps(from.lane, step.lane, jumps->goal_low.lane, jumps->goal_high.lane, &length, &last);
    while (length <= last) {
        const fp_pose pose = {
            cell_at_place(shifts_columns(goal->grid), place_after(from, step, length)),
            search->graph.first_heading};
        /* A step changes the distance by one at most. */
        const int32_t short_by =
            goal->count == 1 && goal->range == 0
                ? 0
                : fp_goal_distance(goal, pose, goal->range + last - length + 1) - goal->range;
        if (short_by <= 0 && fp_goal_arrives(goal, pack_pose(pose))) {
            return (scan){length, true};
        }
        length += greater(short_by, 1);
    }
    return result;
}

FP_ALWAYS_INLINE lane_place square_place(uint32_t pose) {
    return place_of_cell(FP_GRID_SQUARE, unpack_pose(pose).cell);
}

FP_ALWAYS_INLINE lane_place square_step(move step) {
    return (lane_place){2 * step_x[step], step_y[step]};
}

/* Whether the pose shares a row or a column with the goal's box, so that a scan could meet it. */
FP_ALWAYS_INLINE bool in_line_with_goal(const goal_set *goal, uint32_t pose) {
    const fp_cell cell = unpack_pose(pose).cell;
    const cell_box *box = &goal->bounds.box;
    return (uint32_t)(cell.x - box->left) <= (uint32_t)(box->right - box->left) ||
           (uint32_t)(cell.y - box->top) <= (uint32_t)(box->bottom - box->top);
}

FP_ALWAYS_INLINE scan stop_at_goal(const fp_search *search, uint32_t pose, move step, scan result) {
    return fp_stop_at_goal(search, square_place(pose), square_step(step), result);
}

FP_ALWAYS_INLINE void end_scan(jumper *out, uint32_t pose, move step, scan result) {
    if (out->log != NULL) {
        fp_log_scan(out->log, FP_GRID_SQUARE, square_place(pose), square_step(step), result);
    }
    add_jump(out, pose + packed_step(step, result.length), step, result.found);
}

/* The first of the steps from `first` to `last` that comes after step `done`, if any does. */
FP_ALWAYS_INLINE int32_t first_after(int32_t done, int32_t first, int32_t last) {
    return last <= done ? INT32_MAX : greater(first, done + 1);
}

/* The next step of a diagonal run at which it is in line with the goal, or has gone far enough. */
FP_ALWAYS_INLINE int32_t next_check(const fp_search *search, fp_cell from, move step,
                                    int32_t done) {
    const cell_box *box = &search->goal.bounds.box;
    const int32_t across = step_x[step] > 0
                               ? first_after(done, box->left - from.x, box->right - from.x)
                               : first_after(done, from.x - box->right, from.x - box->left);
    const int32_t down = step_y[step] > 0
                             ? first_after(done, box->top - from.y, box->bottom - from.y)
                             : first_after(done, from.y - box->bottom, from.y - box->top);
    return lesser(lesser(across, down), search->jumps.longest_run);
}

/* How far it is from a diagonal_bit to the next that the preparation has marked. */
FP_ALWAYS_INLINE int32_t steps_to_mark(const uint64_t *diagonals, size_t bit) {
    size_t next = bit + 1;
    uint64_t marks = 0;
    while ((marks = word_at_byte(diagonals, (ptrdiff_t)(next / 8)) >> next % 8) == 0) {
        next += SCAN_BITS;
    }
    return (int32_t)(next + fp_trailing_zeros(marks) - bit);
}

/* Both straight steps beside this diagonal are open, and so is the first step along it. With
 * `skips` it scans only where the preparation has marked it, or in line with the goal. */
FP_ALWAYS_INLINE void go_diagonal(jumper *out, bool skips, uint32_t start, scanner at, move step) {
    const fp_search *search = out->search;
    const fp_cell from = unpack_pose(start).cell;
    const move across = step_x[step] > 0 ? MOVE_EAST : MOVE_WEST;
    const move down = step_y[step] > 0 ? MOVE_SOUTH : MOVE_NORTH;
    const size_t bit = skips ? diagonal_bit(search->graph.unit->map, from, step) : 0;
    scan run = {0, false};
    for (int32_t check = next_check(search, from, step, 0);;) {
        const int32_t count =
            skips ? lesser(steps_to_mark(search->diagonals, bit + (size_t)run.length),
                           check - run.length)
                  : 1;
        run.length += count;
        scanner_advance(&at, step, count);
        const uint32_t pose = start + packed_step(step, run.length);
        scan sideways = scan_straight(at, across);
        scan upright = scan_straight(at, down);
        if (FP_UNLIKELY(run.length == check)) {
            if (check == search->jumps.longest_run || arrives(&search->goal, pose)) {
                run.found = true;
                break;
            }
            sideways = stop_at_goal(search, pose, across, sideways);
            upright = stop_at_goal(search, pose, down, upright);
            check = next_check(search, from, step, run.length);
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

FP_ALWAYS_INLINE listed_successor *jump_from(jumper out, bool skips, uint32_t pose,
                                             move arrived_by) {
    const fp_search *search = out.search;
    const scanner at = scanner_at(&search->graph, unpack_pose(pose).cell);
    const uint32_t ways = steps_to_scan(&search->graph, at, arrived_by);
    for (uint32_t left = ways & STRAIGHT_STEPS; left != 0; left &= left - 1) {
        const move step = fp_trailing_zeros(left);
        scan result = scan_straight(at, step);
        if (FP_UNLIKELY(in_line_with_goal(&search->goal, pose))) {
            result = stop_at_goal(search, pose, step, result);
        }
        end_scan(&out, pose, step, result);
    }
    for (uint32_t left = ways & ~(uint32_t)STRAIGHT_STEPS; left != 0; left &= left - 1) {
        const uint32_t step = fp_trailing_zeros(left);
        step == MOVE_SOUTH_EAST   ? go_diagonal(&out, skips, pose, at, MOVE_SOUTH_EAST)
        : step == MOVE_SOUTH_WEST ? go_diagonal(&out, skips, pose, at, MOVE_SOUTH_WEST)
        : step == MOVE_NORTH_WEST ? go_diagonal(&out, skips, pose, at, MOVE_NORTH_WEST)
                                  : go_diagonal(&out, skips, pose, at, MOVE_NORTH_EAST);
    }
    return out.next;
}

/* The direct way. A way whose price is the start's estimate is a cheapest one, and on open ground
 * walking toward the goal finds it for far less than scanning does. */

/* Takes as much of a leg as is clear, or as leads to a pose that arrives. Returns whether one did.
 */
static bool walk(const fp_search *search, leg wanted, lane_place *at, uint64_t *price) {
    const scan clear = {fp_clear_steps(&search->graph, *at, wanted), false};
    const scan taken = fp_stop_at_goal(search, *at, wanted.step, clear);
    const bool diagonal = !search->mode.hex && wanted.step.along != 0 && wanted.step.lane != 0;
    *at = place_after(*at, wanted.step, taken.length);
    *price += (diagonal ? search->table.diagonal : search->table.straight) * (uint32_t)taken.length;
    return taken.found;
}

/* Each hop takes one `share`th of what is left of each leg. Returns how many it took to arrive at
 * the price of the estimate, or 0. */
static size_t plan_hops(fp_search *search, lane_place end, int32_t share, uint64_t estimate) {
    const fp_grid grid = search->graph.grid;
    const fp_pose start = search->query.start;
    lane_place at = place_of_cell(grid, start.cell);
    for (size_t count = 0; count < (share == 1 ? 1 : MOST_HOPS);) {
        jump_legs legs = fp_jump_legs(search->graph.unit, at, end);
        legs.run.count = (legs.run.count + share - 1) / share;
        legs.ray.count = (legs.ray.count + share - 1) / share;
        uint64_t price = 0;
        const bool arrived =
            walk(search, legs.run, &at, &price) || walk(search, legs.ray, &at, &price);
        if (price == 0 || price > estimate) {
            break;
        }
        estimate -= price;
        search->jumps.hops[count++] =
            pack_pose((fp_pose){cell_at_place(shifts_columns(grid), at), start.heading});
        if (arrived) {
            return count;
        }
    }
    return 0;
}

/* One jump if that is clear. Or else hops of half the way, which keep steps of both kinds in hand
 * for getting past what is in the way. */
static size_t find_direct_way(fp_search *search) {
    const fp_pose start = search->query.start;
    const uint64_t estimate = fp_estimate(&search->estimate, start);
    if (search->mode.landmarks &&
        raised_estimate(&search->bound, search->mode.rescaled,
                        read_landmarks(&search->bound, pose_index(&search->graph, start)),
                        estimate) > estimate) {
        return 0;
    }
    const fp_grid grid = search->graph.grid;
    const fp_offset along = fp_line_to_goal(&search->goal, start.cell).along;
    const lane_place end = place_of_cell(grid, fp_grid_add(grid, start.cell, along));
    return plan_hops(search, end, 1, estimate) > 0 ? 1 : plan_hops(search, end, 2, estimate);
}

/* The only successor of a pose on the direct way is the next. */
static listed_successor *hop_from(jumper out, uint32_t pose) {
    const jump_state *jumps = &out.search->jumps;
    size_t next = jumps->hop_count;
    while (next > 0 && jumps->hops[next - 1] != pose) {
        next--;
    }
    const uint32_t taken = jumps->hops[next];
    add_jump(&out, taken, MOVE_NONE, true);
    if (out.log != NULL) {
        const fp_grid grid = out.search->graph.grid;
        const lane_place from = place_of_cell(grid, unpack_pose(pose).cell);
        const jump_legs legs = fp_jump_legs(out.search->graph.unit, from,
                                            place_of_cell(grid, unpack_pose(taken).cell));
        fp_log_scan(out.log, grid, from, legs.run.step,
                    (scan){legs.run.count, legs.ray.count == 0});
        fp_log_scan(out.log, grid, place_after(from, legs.run.step, legs.run.count), legs.ray.step,
                    (scan){legs.ray.count, true});
    }
    return out.next;
}

/* Returns the end of the successors. */
static listed_successor *scan_from(const fp_search *restrict search, listed_successor *next,
                                   scan_log *log, uint32_t pose, move arrived_by) {
    if (search->jumps.hop_count > 0) {
        return hop_from((jumper){search, next, log}, pose);
    }
    if (!has_eight_moves(search->graph.unit)) {
        return fp_fans_from(search, next, log, pose, arrived_by);
    }
    const bool skips = search->diagonals != NULL;
    if (log != NULL) {
        return jump_from((jumper){search, next, log}, skips, pose, arrived_by);
    }
    return skips ? jump_from((jumper){search, next, NULL}, true, pose, arrived_by)
                 : jump_from((jumper){search, next, NULL}, false, pose, arrived_by);
}

void fp_jump_from(fp_search *search, uint32_t pose, move arrived_by) {
    listed_successor *end = NULL;
    if (search->query.survives_edits) {
        scan_log log = {.box = box_with(search->jumps.scanned, unpack_pose(pose).cell)};
        end = scan_from(search, search->listed, &log, pose, arrived_by);
        search->jumps.scanned = log.box;
    } else {
        end = scan_from(search, search->listed, NULL, pose, arrived_by);
    }
    search->listed_count = (size_t)(end - search->listed);
}

size_t fp_search_scans(const fp_search *search, fp_pose pose, fp_scan *scans, size_t capacity) {
    if (!search->mode.jumps || !has_seen(search, pose) || has_lost_landmarks(search) ||
        search->map_edits != search->graph.unit->map->edits ||
        arrives(&search->goal, pack_pose(pose))) {
        return 0;
    }
    const size_t at = record_index(search, search->mode, pose);
    scan_log log = {.scans = scans, .capacity = capacity};
    if (record_is_closed(&search->nodes, at)) {
        scan_from(search, NULL, &log, pack_pose(pose), record_move(&search->nodes, at));
    }
    return log.count;
}

void fp_jumps_begin(fp_search *search) {
    const fp_map *map = search->graph.unit->map;
    const cell_box goal = search->goal.bounds.box;
    jump_state *jumps = &search->jumps;
    jumps->goal_low = place_of_cell(map->grid, (fp_cell){goal.left, goal.top});
    jumps->goal_high = place_of_cell(map->grid, (fp_cell){goal.right, goal.bottom});
    jumps->goal_low.along &= ~1;
    jumps->goal_high.along |= 1;
    jumps->diagonal_saving = has_eight_moves(search->graph.unit)
                                 ? 2 * search->table.straight - search->table.diagonal
                                 : 0;
    const bool hurries = jumps->hurries || greater(map->width, map->height) > SMALL_SIDE;
    jumps->longest_run = hurries && search->diagonals == NULL ? LONGEST_RUN : INT32_MAX;
    const bool exact =
        search->estimate.heuristic == FP_HEURISTIC_EXACT && search->query.weight == 1;
    jumps->hop_count = hurries && exact ? find_direct_way(search) : 0;
    /* An edit off the direct way cannot give a cheaper one. */
    jumps->scanned = no_cells();
    for (size_t i = 0; i < jumps->hop_count; i++) {
        jumps->scanned = box_with(box_with(jumps->scanned, search->query.start.cell),
                                  unpack_pose(jumps->hops[i]).cell);
    }
}

/* A* is the quicker for a near goal or a low limit, where setting up the scans is most of the work,
 * and among scattered obstacles, where jumps are short and have many successors. */
bool fp_jumps_pay(const fp_unit *unit, const fp_query *query) {
    const fp_map *map = unit->map;
    /* Blocked cells mean a copy of the whole map's bitmaps, where A* copies only what it meets. */
    const size_t copying = query->blocked_count > 0 ? map_area(map) / CELLS_A_STEP : 0;
    const int64_t near =
        (int64_t)query->range + greater(NEAR_STEPS, lesser((int32_t)copying, FAR_STEPS));
    const fp_cell *goals = query->goal_count > 0 ? query->goals : &query->goal;
    /* Among occupants, a near goal gets a trial of A* first: see search.c. */
    const bool tried = map->occupant_count > 0 && !query->avoid.nobody;
    for (size_t i = 0; !tried && (i == 0 || i < query->goal_count); i++) {
        if (steps_between(map->grid, has_four_moves(unit), query->start.cell, goals[i]) <= near) {
            return false;
        }
    }
    const size_t obstacles = query->blocked_count + map->occupant_count;
    return !fp_is_scattered(unit, obstacles) &&
           (query->max_cost == 0 ||
            (obstacles == 0 && query->max_cost > FAR_STEPS * unit->def.rules.straight));
}
