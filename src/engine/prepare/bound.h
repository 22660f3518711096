/* The lower bound that landmarks give on the cost from a pose to a set of goals.
 *
 * A pose that is 10 from a landmark cannot reach a goal that is 70 from it for less than 60, or the
 * way through the pose would be a shorter one to the goal. Each column gives such a bound, from
 * the range of the goals' distances in it, and the highest counts. A move changes it by no more
 * than the move's price, so the estimate stays consistent. */
#ifndef ENGINE_PREPARE_BOUND_H
#define ENGINE_PREPARE_BOUND_H

#include "prepare/tables.h"

/* With this added, every difference of distances has the bits of a positive, normal float. Such
 * floats sort as their bits do, and SSE2 has a maximum for floats but not for words. */
enum { BOUND_BIAS = 1 << 30 };

typedef struct landmark_bound {
    /* By column: the bias plus the goals' least distance, and the bias less their greatest. A side
     * that gives no bound has the widest range. */
    uint32_t above[FP_MAX_LANDMARKS], below[FP_MAX_LANDMARKS];
    const uint32_t *row_of;
    const uint32_t *distances;
    size_t columns;
    uint32_t first_row, end_row; /* of the start's large_region */
    double scale;                /* from distances to the search's prices */
} landmark_bound;

/* For any index of the graph. */
FP_ALWAYS_INLINE void landmark_prefetch(const landmark_bound *bound, size_t index) {
    const uint32_t row = bound->row_of[index];
    FP_PREFETCH(&bound->distances[(row < SMALL_REGION ? row : 0) * bound->columns]);
}

/* For a pose of the start's region; in distances. */
FP_ALWAYS_INLINE uint32_t landmark_distance(const landmark_bound *bound, size_t index) {
    const uint32_t *row = &bound->distances[bound->row_of[index] * bound->columns];
#if FP_HAS_SSE2
    __m128 highest[FP_MAX_LANDMARKS / 4];
    FP_UNROLL(8)
    for (size_t i = 0; i < FP_MAX_LANDMARKS / 4; i++) {
        const __m128i four = _mm_loadu_si128((const void *)&row[4 * i]);
        const __m128i above = _mm_loadu_si128((const void *)&bound->above[4 * i]);
        const __m128i below = _mm_loadu_si128((const void *)&bound->below[4 * i]);
        highest[i] = _mm_max_ps(_mm_castsi128_ps(_mm_sub_epi32(above, four)),
                                _mm_castsi128_ps(_mm_add_epi32(below, four)));
    }
    __m128 all = _mm_max_ps(_mm_max_ps(highest[0], highest[1]), _mm_max_ps(highest[2], highest[3]));
    all = _mm_max_ps(all, _mm_movehl_ps(all, all));
    all = _mm_max_ss(all, _mm_shuffle_ps(all, all, 1));
    const int32_t biased = _mm_cvtsi128_si32(_mm_castps_si128(all));
#else
    int32_t biased = 0;
    for (size_t i = 0; i < FP_MAX_LANDMARKS; i++) {
        biased = greater(biased, greater((int32_t)(bound->above[i] - row[i]),
                                         (int32_t)(bound->below[i] + row[i])));
    }
#endif
    return (uint32_t)greater(biased - BOUND_BIAS, 0);
}

/* The higher of the bound and another estimate, in prices. Without `rescaled` the scale is 1. */
FP_ALWAYS_INLINE uint64_t raised_estimate(const landmark_bound *bound, bool rescaled, size_t index,
                                          uint64_t other) {
    const uint32_t distance = landmark_distance(bound, index);
    const uint64_t price = rescaled ? (uint64_t)(int64_t)(distance * bound->scale) : distance;
    return price > other ? price : other;
}

#endif
