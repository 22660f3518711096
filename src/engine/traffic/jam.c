/* Choosing a jam's members and their goals, and booking the planner's answer. */
#include "traffic/jam.h"

enum {
    JAM_RADIUS = 12,  /* in cells: who takes part */
    WALL_RADIUS = 32, /* whose berths the planner is told of */
    /* In the planner's steps, which are shorter than a budget's. */
    PLANNER_STEPS = 3,
    MOST_STEPS = 2000000,
    IMPROVING_STEPS = 50000
};

/* From a member's berth to the nearest of those of the jam's first `count`. */
static int32_t distance_to_jam(const jam *tangle, size_t count, const calendar *table,
                               uint32_t id) {
    const fp_cell cell = unpack_pose(berth_of(table, id)).cell;
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const fp_cell other = unpack_pose(berth_of(table, tangle->members[i])).cell;
        least = lesser(least, greater(abs(cell.x - other.x), abs(cell.y - other.y)));
    }
    return least;
}

static bool is_outsider(const jam *tangle, const calendar *table, uint32_t id) {
    return table->itineraries[id].shape != NULL && !jam_has(tangle, id);
}

static void gather(jam *tangle, const roster *all, uint32_t id, uint32_t blocker) {
    const calendar *table = &all->table;
    tangle->members[tangle->count++] = id;
    if (blocker != NOBODY && is_outsider(tangle, table, blocker) &&
        makes_way_for(&all->members[blocker], &all->members[id])) {
        tangle->members[tangle->count++] = blocker;
    }
    const size_t first_count = tangle->count;
    for (uint32_t nearest = id; nearest != NOBODY && tangle->count < MOST_JAMMED;) {
        int32_t least = JAM_RADIUS + 1;
        nearest = NOBODY;
        for (uint32_t other = 0; other < table->count; other++) {
            if (is_outsider(tangle, table, other) &&
                makes_way_for(&all->members[other], &all->members[id]) &&
                distance_to_jam(tangle, first_count, table, other) < least) {
                least = distance_to_jam(tangle, first_count, table, other);
                nearest = other;
            }
        }
        if (nearest != NOBODY) {
            tangle->members[tangle->count++] = nearest;
        }
    }
}

/* Writes the cells under the other berths nearby, unless `cells` is NULL, and counts them. */
static size_t list_walls(const jam *tangle, const calendar *table, fp_cell *cells) {
    size_t count = 0;
    for (uint32_t other = 0; other < table->count; other++) {
        if (is_outsider(tangle, table, other) &&
            distance_to_jam(tangle, tangle->count, table, other) <= WALL_RADIUS) {
            count += fp_unit_cells(unit_of(table, other), unpack_pose(berth_of(table, other)),
                                   cells == NULL ? NULL : cells + count,
                                   cells == NULL ? 0 : FP_MAX_SHAPE_CELLS);
        }
    }
    return count;
}

/* Each member goes to its goal, or back to where it belongs. One whose goal is far off, or whose
 * place the first is to take, may end anywhere nearby. */
static fp_query goal_in_jam(jam *tangle, const roster *all, size_t index, uint32_t target) {
    const uint32_t id = tangle->members[index];
    const uint32_t first = tangle->members[0];
    const crowd_member *who = &all->members[id];
    const fp_unit *unit = unit_of(&all->table, id);
    const bool has_home = who->is_routed || who->is_aside;
    const bool is_displaced = index > 0 && has_home && is_under_way(&all->members[first]) &&
                              who->arrived <= all->members[first].sent->given &&
                              fp_unit_overlap(unit, unpack_pose(who->home),
                                              unit_of(&all->table, first), unpack_pose(target)) > 0;
    const bool has_goal = who->sent != NULL && !who->sent->query.nearest &&
                          (index == 0 || has_home || who->distance <= JAM_RADIUS);
    const bool settles = !is_displaced && (index == 0 || has_goal || has_home);
    tangle->settles[index] = settles;
    if (settles) {
        return has_goal ? who->sent->query : query_for_pose(unit, index == 0 ? target : who->home);
    }
    fp_query query = query_for_pose(unit, berth_of(&all->table, id));
    query.has_goal_heading = false;
    query.range = 2 * JAM_RADIUS;
    return query;
}

bool fp_jam_begin(jam *tangle, const roster *all, uint32_t id, uint32_t blocker, uint32_t target) {
    const calendar *table = &all->table;
    gather(tangle, all, id, blocker);
    const size_t count = list_walls(tangle, table, NULL);
    fp_cell *walls = fp_allocate(&table->map->allocator, count + 1, sizeof *walls);
    /* Each try has a seed of its own. */
    bool whole = walls != NULL && fp_plan_create(table->map, (uint64_t)all->members[id].failures,
                                                 &tangle->plan) == FP_OK;
    if (whole) {
        list_walls(tangle, table, walls);
    }
    for (size_t i = 0; whole && i < tangle->count; i++) {
        fp_query query = goal_in_jam(tangle, all, i, target);
        query.start = unpack_pose(berth_of(table, tangle->members[i]));
        query.blocked = walls;
        query.blocked_count = count;
        whole = fp_plan_add(tangle->plan, unit_of(table, tangle->members[i]), &query) == FP_OK;
    }
    fp_deallocate(&table->map->allocator, walls);
    return whole;
}

/* A move that no other berth is in the way of, timed for when all others have passed; or
 * MOVE_NONE. */
static booked_move free_move(const roster *all, uint32_t id, uint32_t from, uint32_t to) {
    const calendar *table = &all->table;
    pose_graph graph;
    member_graph(table, id, &graph);
    booked_move step = fp_move_between(&graph, from, to);
    if (step.made == MOVE_NONE) {
        return step;
    }
    const move_cells cells = fp_cells_of_move(table, id, from, step.made, to);
    if (fp_berth_holder(cells.under, id) != NOBODY || fp_berth_holder(cells.swept, id) != NOBODY) {
        step.made = MOVE_NONE;
    }
    step.ticks = ticks_for(&all->members[id], step.cost);
    step.start = later_of(later_of(table->now, move_ends(last_move(&table->itineraries[id]))),
                          later_of(fp_last_passing(cells.under, id, FOREVER),
                                   fp_last_passing(cells.swept, id, FOREVER)));
    return step;
}

/* The planner lets a diagonal step graze another unit. Two straight steps then take its place. */
static booking book_move(roster *all, uint32_t id, uint32_t to) {
    const uint32_t from = berth_of(&all->table, id);
    const fp_pose start = unpack_pose(from);
    const fp_cell end = unpack_pose(to).cell;
    const uint32_t ways[] = {to, pack_pose((fp_pose){{end.x, start.cell.y}, start.heading}),
                             pack_pose((fp_pose){{start.cell.x, end.y}, start.heading})};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        const booked_move step = free_move(all, id, from, ways[i]);
        if (step.made != MOVE_NONE &&
            (ways[i] == to || free_move(all, id, ways[i], to).made != MOVE_NONE)) {
            const booking outcome = fp_itinerary_book(&all->table, id, step);
            return outcome != BOOKED || ways[i] == to
                       ? outcome
                       : fp_itinerary_book(&all->table, id, free_move(all, id, ways[i], to));
        }
    }
    return BOOKING_TAKEN;
}

/* In a plan one unit may follow close behind another. Here the one in front moves first, so a ring
 * of units that all move at once cannot be booked. */
static booking book_tick(const jam *tangle, roster *all, size_t tick) {
    for (bool has_moved = true; has_moved;) {
        bool is_done = true;
        has_moved = false;
        for (size_t i = 0; i < tangle->count; i++) {
            const uint32_t to = pack_pose(fp_plan_pose(tangle->plan, i, tick));
            if (berth_of(&all->table, tangle->members[i]) == to) {
                continue;
            }
            const booking outcome = book_move(all, tangle->members[i], to);
            if (outcome == BOOKING_NO_MEMORY) {
                return outcome;
            }
            has_moved |= outcome == BOOKED;
            is_done &= outcome == BOOKED;
        }
        if (is_done) {
            return BOOKED;
        }
    }
    return BOOKING_TAKEN;
}

static booking book_plan(const jam *tangle, roster *all, size_t ticks) {
    booking outcome = BOOKED;
    for (size_t tick = 1; outcome == BOOKED && tick <= ticks; tick++) {
        outcome = book_tick(tangle, all, tick);
    }
    for (size_t i = 0; i < tangle->count; i++) {
        const uint32_t id = tangle->members[i];
        fp_itinerary_confirm(&all->table, id);
        if (outcome == BOOKED && tangle->settles[i]) {
            set_routed(all, id);
        } else if (berth_of(&all->table, id) != all->members[id].home) {
            set_aside(all, id);
        }
    }
    return outcome;
}

fp_status fp_jam_advance(jam *tangle, roster *all, int64_t *budget) {
    enum { SLICE = 1000 };
    const int64_t steps = *budget < SLICE ? *budget : SLICE;
    const fp_plan_state state = fp_plan_advance(tangle->plan, (uint64_t)steps * PLANNER_STEPS);
    const fp_plan_summary summary = fp_plan_summarize(tangle->plan);
    *budget -= steps;
    if (state == FP_PLAN_OUT_OF_MEMORY) {
        return FP_STATUS_OUT_OF_MEMORY;
    }
    if (summary.improvements == 0) {
        return state == FP_PLAN_SEARCHING && summary.steps < MOST_STEPS ? FP_STATUS_SEARCHING
                                                                        : FP_STATUS_NO_PATH;
    }
    tangle->improving += (uint64_t)steps * PLANNER_STEPS;
    if (state == FP_PLAN_FOUND && tangle->improving < IMPROVING_STEPS) {
        return FP_STATUS_SEARCHING;
    }
    *budget -= (int64_t)(summary.ticks * tangle->count);
    const booking outcome = book_plan(tangle, all, summary.ticks);
    return outcome == BOOKED          ? FP_STATUS_FOUND
           : outcome == BOOKING_TAKEN ? FP_STATUS_NO_PATH
                                      : FP_STATUS_OUT_OF_MEMORY;
}

void fp_jam_free(jam *tangle) {
    fp_plan_destroy(tangle->plan);
    *tangle = (jam){0};
}
