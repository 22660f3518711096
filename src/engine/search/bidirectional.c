/* Bidirectional A*: one search goes forward from the start, another backward from every pose that
 * arrives, and they take turns. The backward one is a second fp_search on the same graph. It lists
 * the moves into each pose, so one-way moves need no care, and it estimates the cost from the
 * start.
 *
 * When one takes a pose that the other has reached, they meet, and their two ways to it make a
 * path. The first such path need not be the cheapest. But a cheaper one would have to pass through
 * an open pose of each search, and so cost at least the lowest f of either. That is the bound, and
 * they stop when the best path costs no more. Without an estimate f is g, the two open poses lie on
 * different parts of that path, and the bound is the sum.
 *
 * A pose that both have closed is not expanded again: the best path through it is known. */
#include "search/listing.h"

#include <math.h>

static fp_search *half_of(fp_search *search, direction way) {
    return way == FORWARD ? search : search->two_way.backward;
}

/* UINT64_MAX if no pose is open. */
static uint64_t lowest_f(fp_search *half) {
    heap *open = &half->sorted;
    while (open->count > 0 &&
           (open->top_taken ||
            record_is_closed(&half->nodes,
                             pose_index(&half->graph, unpack_pose(heap_top_pose(open)))))) {
        heap_remove_top(open);
        open->top_taken = false;
    }
    return open->count > 0 ? open->entries[1].key : UINT64_MAX;
}

static uint64_t bound_of(fp_search *search) {
    const uint64_t forward = lowest_f(search);
    const uint64_t backward = lowest_f(search->two_way.backward);
    const uint64_t higher = forward > backward ? forward : backward;
    const bool estimates = search->query.heuristic != FP_HEURISTIC_ZERO && search->query.weight > 0;
    return estimates || higher == UINT64_MAX ? higher : forward + backward;
}

/* Gives the backward search the forward one's graph and prices, and the start as its goal. */
static bool set_up_backward(fp_search *back, const fp_search *search) {
    back->status = FP_STATUS_SEARCHING;
    back->query = search->query;
    back->algorithm = search->algorithm;
    back->algorithm.two_way = false;
    back->graph = search->graph;
    back->table = search->table;
    back->mode = search->mode;
    back->mode.backward = true;
    back->tie_shift = search->tie_shift;
    back->line = search->line;
    back->max_g = search->max_g;
    back->pushes = back->expanded = back->listed_count = 0;

    const fp_pose start = search->query.start;
    fp_query reversed = fp_default_query(start.cell, start.cell);
    reversed.arrive = FP_ARRIVE_ANCHOR;
    reversed.has_goal_heading = true;
    reversed.goal_heading = start.heading;
    return fp_search_reserve(back) && reset_open_list(back, 0) &&
           fp_goal_init(&back->goal, &back->allocator, &back->graph, &reversed) &&
           fp_estimator_init(&back->estimate, &back->allocator, &back->goal, &back->query,
                             &back->table, BACKWARD);
}

bool fp_two_way_begin(fp_search *search) {
    two_way_state *both = &search->two_way;
    both->best = UINT64_MAX;
    both->latest = BACKWARD;
    if ((both->backward == NULL &&
         fp_search_create_with(&search->allocator, &both->backward) != FP_OK) ||
        !set_up_backward(both->backward, search) ||
        !fp_expand_goals(both->backward, &search->goal)) {
        return false;
    }
    both->bound = bound_of(search);
    return true;
}

/* False when out of memory. */
static bool expand_half(fp_search *half, const origin *from, direction way) {
    if (!reserve_open_list(half, half->mode)) {
        return false;
    }
    for (size_t i = 0; i < sizeof listing_order / sizeof *listing_order; i++) {
        move_cursor moves = legal_moves(&half->graph, from->pose, way, listing_order[i]);
        for (transition next; next_move(&moves, &next);) {
            listed_successor *listed =
                list_successor(half, way == FORWARD ? next.to : next.from, next.made);
            const size_t at = way == FORWARD ? next.to_index : next.from_index;
            const uint64_t g = from->g + move_price(&half->table, &half->graph, &next);
            if (g < record_g(&half->nodes, at, true) && may_open(half, at, g)) {
                open_listed(half, listed, at, g, next.made);
            }
        }
    }
    return true;
}

/* The forward search takes every turn once the backward one has nothing left. */
static bool take_turn(fp_search *search) {
    two_way_state *both = &search->two_way;
    const direction way =
        both->latest == FORWARD && both->backward->sorted.count > 0 ? BACKWARD : FORWARD;
    fp_search *half = half_of(search, way);
    const records *other = &half_of(search, way == FORWARD ? BACKWARD : FORWARD)->nodes;
    origin from = {0};
    take_listing(half, &from); /* the bound has shown that a pose is open */
    both->latest = way;
    search->expanded += way == BACKWARD;
    if (!record_is_seen(other, from.at)) {
        return expand_half(half, &from, way);
    }
    const uint64_t cost = from.g + record_g(other, from.at, true);
    if (cost < both->best && (!search->mode.limited || cost <= search->max_g)) {
        both->best = cost;
        both->meeting = from.packed;
    }
    /* With a meeting past the limit, a search for the nearest pose must go on through it. */
    return (both->best <= cost && record_is_closed(other, from.at)) ||
           expand_half(half, &from, way);
}

/* Copies the moves from the meeting on, so that the path can be read from its end as any other. */
static bool join_halves(fp_search *search) {
    two_way_state *both = &search->two_way;
    fp_pose pose = unpack_pose(both->meeting);
    size_t count = 0;
    for (transition next; (next = departure_from(both->backward, pose)).made != MOVE_NONE;
         pose = next.to) {
        if (count == both->onward_capacity) {
            const size_t capacity = 2 * count + 64;
            move *onward =
                fp_reallocate(&search->allocator, both->onward, count, capacity, sizeof *onward);
            if (onward == NULL) {
                return false;
            }
            both->onward = onward;
            both->onward_capacity = capacity;
        }
        both->onward[count++] = next.made;
    }
    both->onward_count = count;
    both->end = pack_pose(pose);
    return true;
}

void fp_two_way_step(fp_search *search) {
    two_way_state *both = &search->two_way;
    if (!take_turn(search)) {
        search->status = FP_STATUS_OUT_OF_MEMORY;
        return;
    }
    both->bound = bound_of(search);
    if (both->best > both->bound) {
        return;
    }
    if (both->best != UINT64_MAX) {
        search->status = join_halves(search) ? FP_STATUS_FOUND : FP_STATUS_OUT_OF_MEMORY;
    } else if (!search->mode.nearest || search->sorted.count == 0) {
        search->status = FP_STATUS_NO_PATH;
    }
}

const fp_search *fp_search_backward(const fp_search *search) {
    return search->status != FP_STATUS_IDLE ? running_backward(search) : NULL;
}

static double cost_of(const fp_search *search, uint64_t price) {
    return price == UINT64_MAX ? INFINITY : (double)price * search->table.tick;
}

fp_meeting fp_search_meeting(const fp_search *search) {
    const two_way_state *both = &search->two_way;
    if (fp_search_backward(search) == NULL) {
        return (fp_meeting){.cost = INFINITY};
    }
    const fp_pose pose =
        both->best != UINT64_MAX ? unpack_pose(both->meeting) : search->query.start;
    return (fp_meeting){pose, cost_of(search, both->best), cost_of(search, both->bound)};
}
