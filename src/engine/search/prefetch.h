/* A search with landmarks reads a cache line for each pose that it opens, and would spend most of
 * its time waiting for them. So opening a pose asks for the rows that expanding it will need. */
#ifndef ENGINE_SEARCH_PREFETCH_H
#define ENGINE_SEARCH_PREFETCH_H

#include "search/state.h"

/* Beside the pose with index `at`, and ahead of it: `offset` is the step that led there. */
FP_ALWAYS_INLINE void prefetch_rows_ahead(const fp_search *search, size_t at, ptrdiff_t offset) {
    const landmark_bound *bound = &search->bound;
    const size_t stride = search->graph.unit->stride;
    landmark_prefetch(bound, at + stride);
    landmark_prefetch(bound, at - stride);
    landmark_prefetch(bound, at + 1);
    landmark_prefetch(bound, at - 1);
    const size_t farthest = at + 3 * (size_t)offset;
    if (farthest < search->graph.pose_count) {
        landmark_prefetch(bound, at + (size_t)offset);
        landmark_prefetch(bound, at + 2 * (size_t)offset);
        FP_PREFETCH(&bound->row_of[farthest]);
    }
}

/* The same for the poses that a turn there would lead to. */
FP_ALWAYS_INLINE void prefetch_turns(const fp_search *search, size_t at, ptrdiff_t offset) {
    const size_t count = search->graph.pose_count;
    const size_t plane = search->graph.heading_stride;
    const size_t turned[2] = {at + plane < count ? at + plane : at + plane - count,
                              at >= plane ? at - plane : at + count - plane};
    for (size_t i = 0; i < 2; i++) {
        landmark_prefetch(&search->bound, turned[i]);
        FP_PREFETCH(&search->nodes.low[turned[i]]);
        const size_t farther = turned[i] + 2 * (size_t)offset;
        FP_PREFETCH(&search->bound.row_of[farther < count ? farther : at]);
    }
}

#endif
