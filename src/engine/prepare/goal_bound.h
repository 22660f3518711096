/* The lower bound that landmarks give on the cost from a pose to a set of goals.
 *
 * A pose that is 10 from a landmark cannot reach a goal that is 70 from it for less than 60, or the
 * way through the pose would be a shorter one to the goal. Each column gives such a bound, from
 * the range of the goals' distances in it, and the highest counts. A move changes it by no more
 * than the move's price, so the estimate stays consistent. */
#ifndef ENGINE_PREPARE_GOAL_BOUND_H
#define ENGINE_PREPARE_GOAL_BOUND_H

#include "prepare/preparation.h"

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
    uint32_t region; /* the start's */
    double scale;    /* from distances to the search's prices */
} landmark_bound;

/* For any index of the graph. */
FP_ALWAYS_INLINE void landmark_prefetch(const landmark_bound *bound, size_t index) {
    const uint32_t row = bound->row_of[index];
    FP_PREFETCH(&bound->distances[(row < SMALL_REGION ? row : 0) * bound->columns]);
}

#if FP_HAS_SSE2
FP_ALWAYS_INLINE __m128 highest_lanes(const __m128 fours[4]) {
    return _mm_max_ps(_mm_max_ps(fours[0], fours[1]), _mm_max_ps(fours[2], fours[3]));
}
#endif

/* The highest bounds for a pose, with the bias: from landmarks behind it, and beyond the goals. */
typedef struct landmark_reading {
    int32_t behind, beyond;
} landmark_reading;

/* For the row of a pose of the start's region. */
FP_ALWAYS_INLINE landmark_reading read_row(const landmark_bound *bound, uint32_t number) {
    const uint32_t *row = &bound->distances[number * bound->columns];
#if FP_HAS_SSE2
    __m128 behind[FP_MAX_LANDMARKS / 4];
    __m128 beyond[FP_MAX_LANDMARKS / 4];
    FP_UNROLL(4)
    for (size_t i = 0; i < FP_MAX_LANDMARKS / 4; i++) {
        const __m128i four = _mm_loadu_si128((const void *)&row[4 * i]);
        const __m128i above = _mm_loadu_si128((const void *)&bound->above[4 * i]);
        const __m128i below = _mm_loadu_si128((const void *)&bound->below[4 * i]);
        behind[i] = _mm_castsi128_ps(_mm_sub_epi32(above, four));
        beyond[i] = _mm_castsi128_ps(_mm_add_epi32(below, four));
    }
    const __m128 first = highest_lanes(behind);
    const __m128 second = highest_lanes(beyond);
    const __m128 pairs = _mm_max_ps(_mm_unpacklo_ps(first, second), _mm_unpackhi_ps(first, second));
    const __m128i both = _mm_castps_si128(_mm_max_ps(pairs, _mm_movehl_ps(pairs, pairs)));
    return (landmark_reading){_mm_cvtsi128_si32(both), _mm_cvtsi128_si32(_mm_srli_epi64(both, 32))};
#else
    landmark_reading reading = {0, 0};
    for (size_t i = 0; i < FP_MAX_LANDMARKS; i++) {
        reading.behind = greater(reading.behind, (int32_t)(bound->above[i] - row[i]));
        reading.beyond = greater(reading.beyond, (int32_t)(bound->below[i] + row[i]));
    }
    return reading;
#endif
}

FP_ALWAYS_INLINE landmark_reading read_landmarks(const landmark_bound *bound, size_t index) {
    return read_row(bound, bound->row_of[index]);
}

/* The higher of the bound and another estimate, in prices. Without `rescaled` the scale is 1. */
FP_ALWAYS_INLINE uint64_t raised_estimate(const landmark_bound *bound, bool rescaled,
                                          landmark_reading reading, uint64_t other) {
    const int32_t distance = greater(reading.behind, reading.beyond) - BOUND_BIAS;
    const int64_t price = rescaled ? (int64_t)(distance * bound->scale) : distance;
    return price > (int64_t)other ? (uint64_t)price : other;
}

/* What a preparation says of the way from a start to a set of goals: whether there is one, and the
 * bound on its cost. Begin, add each pose that arrives and fits, and read. */
typedef struct goal_summary {
    const prepared_tables *tables;
    uint32_t start_row, region;
    bool possible, certain; /* on the map as it was prepared */
    uint32_t least[FP_MAX_LANDMARKS], greatest[FP_MAX_LANDMARKS]; /* of the possible goals */
} goal_summary;

/* The preparation has regions, and the start fits. Poses are given by index. */
void fp_summary_begin(goal_summary *summary, const fp_preparation *preparation, uint32_t start);
void fp_summary_add(goal_summary *summary, uint32_t goal);

/* The bound for a search whose prices have this tick. False if the region has no landmarks. */
bool fp_summary_bound(const goal_summary *summary, double tick, landmark_bound *bound);

#endif
