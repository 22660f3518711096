/* The open list as the search loop sees it: the heap, the ring, or the ring with the heap for the
 * poses whose f is beyond its span.
 *
 * Where prices are too fine for a bucket to each f, a bucket may hold a band of them, unsorted. The
 * heap then sorts only the lowest band, so it stays small. Poses come in the heap's own order.
 *
 * With landmarks, f is often the path's cost from the first pose on, so the ties decide how much is
 * expanded. A landmark behind the start gives the same f to every pose that leads away from it,
 * toward the goal or not, whereas one beyond the goal tells the two apart. So the tie goes to the
 * pose that the landmarks beyond the goal put nearest to it, not to the newest. Beside the ring, a
 * second heap sorts the poses of the lowest f for that. */
#ifndef ENGINE_SEARCH_OPEN_LIST_H
#define ENGINE_SEARCH_OPEN_LIST_H

#include "search/search.h"

#define TIE_MASK (((uint64_t)1 << TIE_BITS) - 1)

/* The pose being expanded. */
typedef struct origin {
    uint32_t packed;
    fp_pose pose;
    size_t at;
    uint64_t g;
} origin;

typedef struct priority {
    uint64_t h;
    uint32_t beyond; /* with landmarks */
} priority;

/* An entry of the ring keeps in `at` how far its f is into its band, which must fit 32 bits. */
enum { BAND_BITS = 14, BANDS = 1 << BAND_BITS };

static inline bool reset_open_list(fp_search *search, uint64_t f) {
    search->tied.count = 0;
    search->tied.top_taken = false;
    search->sorted.count = 0;
    search->sorted.top_taken = false;
    search->lowest_f = f;
    search_mode *mode = &search->mode;
    const uint64_t span = ring_span(&search->table);
    if (mode->ring) {
        return fp_ring_reset(&search->buckets, &search->allocator, f, span);
    }
    mode->banded = mode->plain && !mode->jumps && !mode->overflows && !mode->landmarks &&
                   span >> (31 + BAND_BITS) == 0;
    for (search->band_shift = 0; mode->banded && span >> search->band_shift >= BANDS - 1;) {
        search->band_shift++;
    }
    return !mode->banded ||
           fp_ring_reset(&search->buckets, &search->allocator, f >> search->band_shift, BANDS - 1);
}

/* Room for all that one expansion can push. The ring also keeps room for its overflow, so that
 * taking the next pose cannot fail. */
FP_ALWAYS_INLINE bool reserve_open_list(fp_search *search, search_mode mode) {
    const fp_allocator *allocator = &search->allocator;
    const size_t most =
        SHORT_MOVE_COUNT + (mode.long_moves ? fp_most_long_moves(&search->graph) : 0);
    if (mode.ring && mode.landmarks && !heap_reserve(&search->tied, allocator, most)) {
        return false;
    }
    if (mode.ring && !mode.overflows) {
        return ring_reserve(&search->buckets, allocator, most);
    }
    if (!mode.ring && mode.banded) {
        return ring_reserve(&search->buckets, allocator, most) &&
               heap_reserve(&search->sorted, allocator, search->buckets.listed + most);
    }
    return heap_reserve(&search->sorted, allocator, most) &&
           (!mode.ring || ring_reserve(&search->buckets, allocator, most + search->sorted.count));
}

/* The lowest h comes first. With straight ties, nearness to the line counts before that. */
FP_ALWAYS_INLINE uint64_t tie_by_estimate(const fp_search *search, search_mode mode, uint32_t pose,
                                          uint64_t h) {
    const int bits = mode.straight ? TIE_BITS - DEVIATION_BITS : TIE_BITS;
    const uint64_t most = ((uint64_t)1 << bits) - 1;
    const uint64_t tie = h >> search->tie_shift < most ? h >> search->tie_shift : most;
    return mode.straight
               ? (uint64_t)fp_line_deviation(&search->line, unpack_pose(pose).cell) << bits | tie
               : tie;
}

FP_ALWAYS_INLINE void push_sorted(fp_search *search, search_mode mode, uint32_t pose, size_t at,
                                  uint64_t g, priority order) {
    const uint64_t h = order.h;
    uint64_t key = g + h;
    uint64_t tie = TIE_MASK - ++search->pushes;
    if (mode.plain && mode.landmarks) {
        tie = order.beyond;
    }
    if (!mode.plain) {
        if (search->algorithm.sorts_by == FP_SORT_BY_ESTIMATE) {
            key = h;
        } else if (search->algorithm.sorts_by == FP_SORT_BY_MOVES) {
            key = search->nodes.notes[at];
        }
        if (search->query.ties != FP_TIES_NEWEST) {
            tie = search->query.ties == FP_TIES_OLDEST ? search->pushes
                                                       : tie_by_estimate(search, mode, pose, h);
        }
    }
    heap_push(&search->sorted, key, tie, mode.jumps ? (uint32_t)at : pose);
}

FP_ALWAYS_INLINE void push_banded(fp_search *search, uint32_t pose, uint64_t f) {
    const uint64_t band = f >> search->band_shift;
    const uint64_t into = f - (band << search->band_shift);
    search->pushes++;
    if (band % BANDS == search->buckets.current) {
        heap_push(&search->sorted, into, TIE_MASK - search->pushes, pose);
    } else {
        ring_push(&search->buckets, band, pose, (size_t)into);
    }
}

FP_ALWAYS_INLINE void open_pose(fp_search *search, search_mode mode, uint32_t pose, size_t at,
                                uint64_t g, priority order, uint32_t code) {
    record_open(&search->nodes, at, g, code, mode.wide);
    if (!mode.ring && mode.banded) {
        push_banded(search, pose, g + order.h);
        return;
    }
    if (!mode.ring) {
        push_sorted(search, mode, pose, at, g, order);
        return;
    }
    uint64_t f = g + order.h;
    if (mode.rescaled && f < search->lowest_f) {
        /* Rounding can lower f by a tick, and the ring cannot go back. */
        f = search->lowest_f;
    }
    if (mode.overflows && f - search->lowest_f > search->buckets.mask) {
        heap_push(&search->sorted, f, ++search->pushes, pose);
    } else if (mode.landmarks && (f & search->buckets.mask) == search->buckets.current) {
        heap_push(&search->tied, order.beyond, TIE_MASK - ++search->pushes, pose);
    } else {
        ring_push(&search->buckets, f, pose, at);
    }
}

/* Moves into the ring the poses that its span has come to include. They were pushed before any
 * pose of the same f that is pushed directly, and go oldest first, so ties keep their order. */
static inline void admit_overflow(fp_search *search) {
    heap *overflow = &search->sorted;
    while (overflow->count > 0 &&
           overflow->entries[1].key - search->lowest_f <= search->buckets.mask) {
        const uint32_t pose = heap_top_pose(overflow);
        ring_push(&search->buckets, overflow->entries[1].key, pose,
                  pose_index(&search->graph, unpack_pose(pose)));
        heap_remove_top(overflow);
    }
}

static inline bool pop_ring_with_overflow(fp_search *search, origin *from) {
    ring *buckets = &search->buckets;
    while (!ring_pop(buckets, &from->packed, &from->at)) {
        if (search->sorted.count == 0) {
            return false;
        }
        search->lowest_f = search->sorted.entries[1].key;
        buckets->current = search->lowest_f & buckets->mask;
        admit_overflow(search);
    }
    search->lowest_f += (buckets->current - search->lowest_f) & buckets->mask;
    admit_overflow(search);
    return true;
}

/* With the heap empty, takes the best of the next band, and leaves the rest of it in the heap. A
 * bucket gives its newest first, and all of them are older than what will be pushed. */
FP_ALWAYS_INLINE bool pop_band(fp_search *search, uint32_t *pose) {
    ring *buckets = &search->buckets;
    size_t into = 0;
    if (!ring_pop(buckets, pose, &into)) {
        return false;
    }
    if (buckets->tops[buckets->current] == 0) {
        return true;
    }
    uint64_t tie = TIE_MASK - search->pushes;
    do {
        heap_push(&search->sorted, into, tie++, *pose);
    } while (buckets->tops[buckets->current] != 0 && ring_pop(buckets, pose, &into));
    return heap_pop(&search->sorted, pose);
}

FP_ALWAYS_INLINE bool pop(fp_search *search, search_mode mode, origin *from) {
    if (!mode.ring) {
        uint32_t top = 0;
        if (!heap_pop(&search->sorted, &top) && !(mode.banded && pop_band(search, &top))) {
            return false;
        }
        /* For a jump point the heap holds its record, which saves looking that up. */
        from->packed = mode.jumps ? search->nodes.poses[top] : top;
        from->at = mode.jumps ? top : record_index(search, mode, unpack_pose(top));
        return true;
    }
    if (mode.landmarks && heap_pop(&search->tied, &from->packed)) {
        from->at = record_index(search, mode, unpack_pose(from->packed));
        return true;
    }
    return mode.overflows ? pop_ring_with_overflow(search, from)
                          : ring_pop(&search->buckets, &from->packed, &from->at);
}

/* An improved pose is pushed again, not moved; its older entry comes up after it is closed. */
FP_ALWAYS_INLINE bool take_next(fp_search *search, search_mode mode, origin *from) {
    do {
        if (!pop(search, mode, from)) {
            return false;
        }
        from->pose = unpack_pose(from->packed);
    } while (record_is_closed(&search->nodes, from->at));
    from->g = record_g(&search->nodes, from->at, mode.wide);
    return true;
}

static inline void note_if_nearest(fp_search *search, uint32_t pose, uint64_t g) {
    const int32_t best = search->nearest.distance;
    const int32_t distance = fp_goal_distance(&search->goal, unpack_pose(pose), best + 1);
    if (distance < best || (distance == best && g < search->nearest.g)) {
        search->nearest.pose = pose;
        search->nearest.distance = distance;
        search->nearest.g = g;
    }
}

#endif
