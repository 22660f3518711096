/* Jump point search's successors. They come from a direct way to the goal if there is one, or else
 * from the preparation's table (prepare/jump_table.h), or else from scanning (moves/jumps.h). */
#include "search/search.h"

enum {
    /* On a map no larger than this, scanning to its borders is quick, so unless it hurries the
     * search is the one in the books: it seeks no direct way, and finishes every diagonal run. */
    SMALL_SIDE = 64,

    /* A diagonal run stops after this many steps and is opened there, so that one which leads the
       wrong way is never finished. */
    LONGEST_RUN = 32,

    /* For fp_jumps_pay. Copying the bitmaps of so many cells takes as long as a step of A*. */
    NEAR_STEPS = 10,
    NEAR_IF_PREPARED = 4,
    NEAR_OF_SEVERAL = 30,
    LONG_WAY = 50,
    FAR_STEPS = 256,
    CELLS_A_STEP = 4096
};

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

static scan stop_at_goal(const void *context, lane_place from, lane_place step, scan result) {
    const fp_search *search = context;
    const scan_limits *limits = &search->jumps.limits;
    const goal_set *goal = &search->goal;
    int32_t length = 1;
    int32_t last = result.length;
    clip_steps(from.along, step.along, limits->goal_low.along, limits->goal_high.along, &length,
               &last);
    clip_steps(from.lane, step.lane, limits->goal_low.lane, limits->goal_high.lane, &length, &last);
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

/* The direct way. A way whose price is the start's estimate is a cheapest one, and on open ground
 * walking toward the goal finds it for far less than scanning does. */

/* Takes as much of a leg as is clear, or as leads to a pose that arrives. Returns whether one did.
 */
static bool walk(const fp_search *search, leg wanted, lane_place *at, uint64_t *price) {
    const scan clear = {fp_clear_steps(&search->graph, *at, wanted), false};
    const scan taken = stop_at_goal(search, *at, wanted.step, clear);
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
            pack_pose((fp_pose){cell_at_place(shifts_columns(grid), at), 0});
        if (arrived) {
            return count;
        }
    }
    return 0;
}

/* On an empty map. With 8 moves, the goal that is fewest steps away need not be the cheapest. */
static fp_offset way_to_cheapest_goal(const fp_search *search) {
    const fp_cell start = search->query.start.cell;
    goal_set chosen = search->goal;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < search->goal.count; i++) {
        const fp_cell cell = goal_cell(&search->goal, i);
        const uint64_t price = jump_price(search, search->mode.hex, start, cell);
        if (price < least) {
            least = price;
            chosen.cell = cell;
        }
    }
    chosen.count = 1;
    return fp_line_to_goal(&chosen, start).along;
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
    const fp_offset along = way_to_cheapest_goal(search);
    const lane_place end = place_of_cell(grid, fp_grid_add(grid, start.cell, along));
    return plan_hops(search, end, 1, estimate) > 0 ? 1 : plan_hops(search, end, 2, estimate);
}

/* The only successor of a pose on the direct way is the next. */
static uint32_t hop_after(const jump_state *jumps, uint32_t pose) {
    size_t next = jumps->hop_count;
    while (next > 0 && jumps->hops[next - 1] != pose) {
        next--;
    }
    return jumps->hops[next];
}

/* The table knows nothing of goals. It serves a pose whose scans met none, and one whose scans may
 * have met the only pose that arrives, since one jump there is quick to try. NULL if it does not.
 */
FP_ALWAYS_INLINE const jump_list *list_for(const fp_search *search, uint32_t pose, move arrived_by,
                                           bool *near_goal) {
    const jump_list *list =
        search->jumps.table == NULL || arrived_by == MOVE_NONE
            ? NULL
            : find_jump_list(search->jumps.table, landing_key(pose, arrived_by));
    const cell_box goal = search->goal.bounds.box;
    *near_goal = list != NULL && boxes_meet(list_box(list), goal);
    return *near_goal && (goal.left != goal.right || goal.top != goal.bottom) ? NULL : list;
}

static fp_cell goal_corner(const fp_search *search) {
    return (fp_cell){search->goal.bounds.box.left, search->goal.bounds.box.top};
}

static bool jumps_to_goal(const fp_search *search, fp_cell from) {
    const fp_pose goal = {goal_corner(search), search->graph.first_heading};
    return fp_jump_is_clear(&search->graph, from, goal.cell) &&
           fp_goal_arrives(&search->goal, pack_pose(goal));
}

/* The memory that a successor will need is asked for now, so that the waits overlap. */
FP_ALWAYS_INLINE void prefetch_for(const fp_search *search, landing next) {
    const uint32_t *row = &search->bound.distances[next.row * search->bound.columns];
    FP_PREFETCH(row);
    FP_PREFETCH(&row[FP_MAX_LANDMARKS - 1]); /* it may lie across two cache lines */
    if (search->jumps.table != NULL) {
        FP_PREFETCH(first_list_slot(search->jumps.table, next.key));
    }
}

/* Returns the end of the landings. */
static FP_NOINLINE landing *jump_with_help(fp_search *restrict search, fp_cell from,
                                           move arrived_by) {
    const uint32_t pose = pack_pose((fp_pose){from, 0});
    jump_state *jumps = &search->jumps;
    landing *first = jumps->landings; /* of those that have yet to get their rows */
    landing *end = first;
    bool near_goal = false;
    const jump_list *list = list_for(search, pose, arrived_by, &near_goal);
    if (list != NULL) {
        for (size_t i = 0; i < list->count; i++) {
            const landing next = list->landings[i];
            *first = (landing){next.key, next.row & ROW_MASK};
            first += boxes_meet(landing_box(next), search->goal.bounds.box);
        }
        for (const landing *next = jumps->landings; next < first; next++) {
            prefetch_for(search, *next);
        }
        first->key = pack_pose((fp_pose){goal_corner(search), 0});
        end = first + (near_goal && jumps_to_goal(search, from));
    } else if (jumps->hop_count > 0) {
        end++->key = hop_after(jumps, pose);
    } else if (search->query.survives_edits) {
        scan_log log = {.box = box_with(jumps->scanned, from), .box_only = true};
        end =
            fp_scan_from(&(jumper){&search->graph, &jumps->limits, first, &log}, pose, arrived_by);
        jumps->scanned = log.box;
    } else {
        end =
            fp_scan_from(&(jumper){&search->graph, &jumps->limits, first, NULL}, pose, arrived_by);
    }
    for (; search->mode.landmarks && first < end; first++) {
        const fp_cell cell = unpack_pose(key_pose(first->key)).cell;
        first->row = search->bound.row_of[plane_index(search->graph.unit, cell)];
        prefetch_for(search, *first);
    }
    for (const landing *next = jumps->landings; jumps->table != NULL && next < end; next++) {
        FP_PREFETCH(&jumps->table->words[*first_list_slot(jumps->table, next->key)]);
    }
    return end;
}

void fp_jump_from(fp_search *search, fp_cell from, move arrived_by) {
    jump_state *jumps = &search->jumps;
    const bool only_scans =
        !search->mode.landmarks && jumps->hop_count == 0 && !search->query.survives_edits;
    const landing *end =
        only_scans ? fp_scan_from(&(jumper){&search->graph, &jumps->limits, jumps->landings, NULL},
                                  pack_pose((fp_pose){from, 0}), arrived_by)
                   : jump_with_help(search, from, arrived_by);
    search->listed_count = (size_t)(end - jumps->landings);
}

static void log_jump(const pose_graph *graph, scan_log *log, fp_cell from, fp_cell to) {
    const lane_place start = place_of_cell(graph->grid, from);
    const jump_legs legs = fp_jump_legs(graph->unit, start, place_of_cell(graph->grid, to));
    fp_log_scan(log, graph->grid, start, legs.run.step,
                (scan){legs.run.count, legs.ray.count == 0});
    fp_log_scan(log, graph->grid, place_after(start, legs.run.step, legs.run.count), legs.ray.step,
                (scan){legs.ray.count, true});
}

size_t fp_search_scans(const fp_search *search, fp_pose pose, fp_scan *scans, size_t capacity) {
    const pose_graph *graph = &search->graph;
    if (!search->mode.jumps || !has_seen(search, pose) || has_lost_landmarks(search) ||
        search->map_edits != graph->unit->map->edits || arrives(&search->goal, pack_pose(pose)) ||
        !record_is_closed(&search->nodes, record_index(search, search->mode, pose))) {
        return 0;
    }
    const move arrived_by = record_move(&search->nodes, record_index(search, search->mode, pose));
    const uint32_t from = pack_pose((fp_pose){pose.cell, 0});
    scan_log log = {.scans = scans, .capacity = capacity};
    bool near_goal = false;
    const jump_list *list = list_for(search, from, arrived_by, &near_goal);
    if (list != NULL) {
        for (size_t i = 0; i < list->count; i++) {
            const landing next = list->landings[i];
            if (boxes_meet(landing_box(next), search->goal.bounds.box)) {
                log_jump(graph, &log, pose.cell, unpack_pose(key_pose(next.key)).cell);
            }
        }
        if (near_goal && jumps_to_goal(search, pose.cell)) {
            log_jump(graph, &log, pose.cell, goal_corner(search));
        }
    } else if (search->jumps.hop_count > 0) {
        log_jump(graph, &log, pose.cell, unpack_pose(hop_after(&search->jumps, from)).cell);
    } else {
        fp_scan_from(&(jumper){graph, &search->jumps.limits, NULL, &log}, from, arrived_by);
    }
    return log.count;
}

void fp_jumps_begin(fp_search *search) {
    const fp_map *map = search->graph.unit->map;
    const cell_box goal = search->goal.bounds.box;
    jump_state *jumps = &search->jumps;
    jumps->limits.goal_low = place_of_cell(map->grid, (fp_cell){goal.left, goal.top});
    jumps->limits.goal_high = place_of_cell(map->grid, (fp_cell){goal.right, goal.bottom});
    jumps->limits.goal_low.along &= ~1;
    jumps->limits.goal_high.along |= 1;
    jumps->diagonal_saving = has_eight_moves(search->graph.unit)
                                 ? 2 * search->table.straight - search->table.diagonal
                                 : 0;
    const bool hurries = jumps->hurries || greater(map->width, map->height) > SMALL_SIDE;
    jumps->limits.stop_at_goal = stop_at_goal;
    jumps->limits.context = search;
    jumps->limits.longest_run = hurries ? LONGEST_RUN : INT32_MAX;
    const bool exact =
        search->estimate.heuristic == FP_HEURISTIC_EXACT && search->query.weight == 1;
    jumps->hop_count = hurries && exact ? find_direct_way(search) : 0;
    const fp_preparation *preparation = search->query.preparation;
    const bool as_prepared = search->mode.landmarks && search->graph.unit == preparation->unit &&
                             !has_edits(preparation) && preparation->repair == NULL &&
                             !search->query.survives_edits;
    jumps->table = as_prepared && jumps->hop_count == 0 && preparation->tables.jumps.slots != NULL
                       ? &preparation->tables.jumps
                       : NULL;
    /* An edit off the direct way cannot give a cheaper one. */
    jumps->scanned = no_cells();
    for (size_t i = 0; i < jumps->hop_count; i++) {
        jumps->scanned = box_with(box_with(jumps->scanned, search->query.start.cell),
                                  unpack_pose(jumps->hops[i]).cell);
    }
}

/* A* is the quicker for a near goal or a low limit, where setting up the scans is most of the work,
 * and among jagged walls or small obstacles, where jumps are short and have many successors. */
bool fp_jumps_pay(const fp_unit *unit, const fp_query *query) {
    const fp_map *map = unit->map;
    /* Blocked cells mean a copy of the whole map's bitmaps, where A* copies only what it meets. */
    const size_t copying = query->blocked_count > 0 ? map_area(map) / CELLS_A_STEP : 0;
    const int64_t near =
        (int64_t)query->range + greater(query->goal_count > 1        ? NEAR_OF_SEVERAL
                                        : query->preparation != NULL ? NEAR_IF_PREPARED
                                                                     : NEAR_STEPS,
                                        lesser((int32_t)copying, FAR_STEPS));
    const fp_cell *goals = query->goal_count > 0 ? query->goals : &query->goal;
    /* Among occupants, a near goal gets a trial of A* first: see search.c. */
    const bool tried = map->occupant_count > 0 && !query->avoid.nobody;
    int32_t nearest = INT32_MAX;
    for (size_t i = 0; i == 0 || i < query->goal_count; i++) {
        nearest = lesser(
            nearest, steps_between(map->grid, has_four_moves(unit), query->start.cell, goals[i]));
    }
    if (nearest <= near && !tried) {
        return false;
    }
    const size_t obstacles = query->blocked_count + map->occupant_count;
    /* With landmarks and 8 moves, jumps win among small obstacles too, on a long way. */
    const bool guided = query->preparation != NULL && has_eight_moves(unit) && nearest > LONG_WAY;
    return !fp_is_jagged(unit) && (guided || !fp_is_dotted(unit, obstacles)) &&
           (query->max_cost == 0 ||
            (obstacles == 0 && query->max_cost > FAR_STEPS * unit->def.rules.straight));
}
