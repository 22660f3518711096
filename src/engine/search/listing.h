/* What bidirectional A* and Theta* share. They list each pose's moves one by one, where the main
 * loop handles them as masks. Their open list is always the heap, and their records are wide. */
#ifndef ENGINE_SEARCH_LISTING_H
#define ENGINE_SEARCH_LISTING_H

#include "search/open_list.h"

/* The main loop's order, so that ties fall as they do in A*. */
static const uint32_t listing_order[] = {BOTH_TURNS, ALL_STEPS | LONG_MOVES};

/* Closes the next pose. False if none is open. */
static inline bool take_listing(fp_search *search, origin *from) {
    if (!take_next(search, search->mode, from)) {
        return false;
    }
    record_close(&search->nodes, from->at);
    search->expanded++;
    search->last_pose = from->packed;
    search->last_was_wide = true;
    search->listed_count = 0;
    if (search->mode.nearest) {
        note_if_nearest(search, from->packed, from->g);
    }
    return true;
}

static inline listed_successor *list_successor(fp_search *search, fp_pose pose, move made) {
    assert(search->listed_count < search->successor_capacity);
    listed_successor *listed = &search->listed[search->listed_count++];
    *listed = (listed_successor){.pose = pack_pose(pose), .last_move = made};
    return listed;
}

/* Whether a pose is not closed, and this g is within the limit. */
static inline bool may_open(const fp_search *search, size_t at, uint64_t g) {
    return !(record_is_seen(&search->nodes, at) && record_is_closed(&search->nodes, at)) &&
           !(search->mode.limited && g > search->max_g);
}

/* Opens or improves a successor, whose index is `at`. */
static inline void open_listed(fp_search *search, listed_successor *listed, size_t at, uint64_t g,
                               move made) {
    listed->previous_g = record_g(&search->nodes, at, true);
    const uint32_t code = made == MOVE_SLIDE ? made : move_code(made);
    if (code == MOVE_LONG) {
        search->nodes.long_moves[at] = made;
    }
    const priority order = {.h = fp_estimate(&search->estimate, unpack_pose(listed->pose))};
    open_pose(search, search->mode, listed->pose, at, g, order, code);
}

#endif
