/* Jump point search's successors.
 *
 * From a pose it scans straight along each direction that is worth taking (moves/pruning.h), until
 * it meets a wall, a goal or a jump point. Along a diagonal it takes a step at a time, and scans to
 * both sides at each. The diagonal run does not stop where such a scan finds a jump point: that
 * point becomes a successor itself. So the way to a successor is diagonal first, then straight. */
#include "search/search.h"

enum {
    /* With landmarks but without the preparation's diagonals, a diagonal run stops after this many
     * steps and is opened there, so that one which leads the wrong way is never finished. */
    LONGEST_GUIDED_RUN = 32,

    /* On a map no larger than this, scanning to its borders is quick. */
    SMALL_SIDE = 256
};

/* What the scans are specialised on. */
typedef struct jump_mode {
    bool guided;   /* by landmarks, so that long diagonal runs are cut short */
    bool confined; /* to the search's `jump_limits` */
    bool skips;    /* by the preparation's diagonals */
} jump_mode;

FP_ALWAYS_INLINE scan scan_along(fp_search *search, jump_mode mode, scanner at, uint32_t pose,
                                 move step) {
    if (!mode.confined) {
        return scan_straight(at, step, false, 0);
    }
    const fp_cell from = unpack_pose(pose).cell;
    const cell_box *box = &search->jump_limits;
    const int32_t rooms[4] = {box->right - from.x, box->bottom - from.y, from.x - box->left,
                              from.y - box->top};
    const int32_t room = rooms[step];
    scan result = scan_straight(at, step, true, room);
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

/* How many steps a diagonal run can take before it must stop and scan: at a pose that the
 * preparation has marked, or in line with the goal. `bit` is the diagonal_bit of `pose`. */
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
                                               listed_successor *next, uint32_t pose, scanner at,
                                               move step) {
    const move across = step_x[step] > 0 ? MOVE_EAST : MOVE_WEST;
    const move down = step_y[step] > 0 ? MOVE_SOUTH : MOVE_NORTH;
    size_t bit =
        mode.skips ? diagonal_bit(search->graph.unit->map, unpack_pose(pose).cell, step) : 0;
    for (uint64_t price = 0;;) {
        const int32_t count = mode.skips ? steps_to_skip(search, pose, bit, step) : 1;
        bit += (size_t)count;
        price += search->table.diagonal * (uint32_t)count;
        scanner_advance(&at, step, count);
        pose += packed_step(step, count);
        if (mode.confined && !box_holds(search->jump_limits, unpack_pose(pose).cell)) {
            return next;
        }
        if (mode.guided && price == LONGEST_GUIDED_RUN * search->table.diagonal) {
            *next = (listed_successor){.pose = pose, .last_move = step, .price = price};
            return next + 1;
        }
        scan sideways = scan_along(search, mode, at, pose, across);
        scan upright = scan_along(search, mode, at, pose, down);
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
        if (!diagonal_is_open(at, step, sideways, upright)) {
            return next;
        }
    }
}

FP_ALWAYS_INLINE listed_successor *go_straight(fp_search *search, jump_mode mode,
                                               listed_successor *next, uint32_t pose, scanner at,
                                               move step) {
    scan result = scan_along(search, mode, at, pose, step);
    if (FP_UNLIKELY(in_line_with_goal(&search->goal, pose))) {
        result = stop_at_goal(&search->goal, pose, step, result);
    }
    return add_jump(search, next, pose, 0, step, result);
}

FP_ALWAYS_INLINE void jump_from(fp_search *restrict search, jump_mode mode, uint32_t pose,
                                move arrived_by) {
    const scanner at = scanner_at(&search->graph, unpack_pose(pose).cell);
    const uint32_t ways = steps_to_scan(&search->graph, at, arrived_by);
    listed_successor *next = search->listed;
    for (uint32_t left = ways & STRAIGHT_STEPS; left != 0; left &= left - 1) {
        next = go_straight(search, mode, next, pose, at, fp_trailing_zeros(left));
    }
    for (uint32_t left = ways & ~(uint32_t)STRAIGHT_STEPS; left != 0; left &= left - 1) {
        const uint32_t step = fp_trailing_zeros(left);
        next =
            step == MOVE_SOUTH_EAST   ? go_diagonal(search, mode, next, pose, at, MOVE_SOUTH_EAST)
            : step == MOVE_SOUTH_WEST ? go_diagonal(search, mode, next, pose, at, MOVE_SOUTH_WEST)
            : step == MOVE_NORTH_WEST ? go_diagonal(search, mode, next, pose, at, MOVE_NORTH_WEST)
                                      : go_diagonal(search, mode, next, pose, at, MOVE_NORTH_EAST);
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
    const fp_pose start = search->query.start;
    return fp_has_direct_way(&search->graph, start.cell, end) &&
           fp_goal_arrives(&search->goal, pack_pose((fp_pose){end, start.heading}));
}

/* If there is a direct way to the nearest corner or side of the goal's box, the path's cost is the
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
    search->scanned = direct ? search->jump_limits : no_cells();
}
