/* h: an estimate of what it costs to reach the goal from a pose.
 *
 * Under `cover`, or with a range, many anchors arrive. The estimate is the distance to the hull
 * round them, so it never overestimates and stays consistent whatever the footprint.
 *
 * With several goals, or with links, it is the least over a set of targets of the distance to the
 * target plus the target's own cost. Each goal is a target that costs nothing. The entrances of
 * each group of links are one that costs the link and then the estimate from its exits. So it is
 * the true cost on a map with the same links and no walls, and is consistent along links too. */
#ifndef ENGINE_SEARCH_ESTIMATE_H
#define ENGINE_SEARCH_ESTIMATE_H

#include "moves/prices.h"
#include "search/goal.h"

typedef struct estimator {
    hull bounds;
    fp_grid grid;
    uint64_t longer,
        shorter; /* what each cell of the longer gap to the box adds, and of the shorter */
    fp_heuristic heuristic;
    double weight;

    bool targeted; /* it uses the next two fields, which only fp_estimate reads */
    hull_tree targets;
    uint64_t turns[MAX_HEADINGS]; /* the price of turning to the goal's heading */

    /* For vectors: the box as seen after each step, and `longer` and `shorter` alternately. */
    struct {
        int16_t left[STEP_COUNT], top[STEP_COUNT], right[STEP_COUNT], bottom[STEP_COUNT];
        int16_t rates[STEP_COUNT];
    } by_step;
} estimator;

/* Encloses the goal's poses that fit, unless the query is a flood, and aims at them. BACKWARD, it
 * estimates the cost from them to a pose. The estimator
 * is zeroed, or has been used with this allocator. False when out of memory. */
bool fp_estimator_init(estimator *estimate, const fp_allocator *allocator, goal_set *goal,
                       const fp_query *query, const prices *table, direction way);

/* Any heuristic, with its weight. */
uint64_t fp_estimate(const estimator *estimate, fp_pose pose);

FP_ALWAYS_INLINE uint64_t box_estimate(const estimator *estimate, fp_cell cell) {
    const int32_t across = outside(cell.x, estimate->bounds.box.left, estimate->bounds.box.right);
    const int32_t down = outside(cell.y, estimate->bounds.box.top, estimate->bounds.box.bottom);
    return estimate->longer * (uint32_t)greater(across, down) +
           estimate->shorter * (uint32_t)lesser(across, down);
}

#if FP_HAS_SSE2
FP_ALWAYS_INLINE __m128i all_outside(int32_t value, const int16_t *lows, const int16_t *highs) {
    const __m128i values = _mm_set1_epi16((int16_t)value);
    return _mm_max_epi16(_mm_max_epi16(_mm_sub_epi16(_mm_loadu_si128((const void *)lows), values),
                                       _mm_sub_epi16(values, _mm_loadu_si128((const void *)highs))),
                         _mm_setzero_si128());
}

/* box_estimate after each of the eight steps from a cell, if the prices fit 16 bits. */
FP_ALWAYS_INLINE void neighbour_estimates(const estimator *estimate, fp_cell cell,
                                          uint32_t estimates[STEP_COUNT]) {
    const __m128i across = all_outside(cell.x, estimate->by_step.left, estimate->by_step.right);
    const __m128i down = all_outside(cell.y, estimate->by_step.top, estimate->by_step.bottom);
    const __m128i longer = _mm_max_epi16(across, down);
    const __m128i shorter = _mm_min_epi16(across, down);
    const __m128i rates = _mm_loadu_si128((const void *)estimate->by_step.rates);
    _mm_storeu_si128((void *)estimates, _mm_madd_epi16(_mm_unpacklo_epi16(longer, shorter), rates));
    _mm_storeu_si128((void *)(estimates + 4),
                     _mm_madd_epi16(_mm_unpackhi_epi16(longer, shorter), rates));
}
#else
FP_ALWAYS_INLINE void neighbour_estimates(const estimator *estimate, fp_cell cell,
                                          uint32_t estimates[STEP_COUNT]) {
    for (size_t step = 0; step < STEP_COUNT; step++) {
        estimates[step] = (uint32_t)box_estimate(
            estimate, (fp_cell){cell.x + step_x[step], cell.y + step_y[step]});
    }
}
#endif

FP_ALWAYS_INLINE uint64_t hex_estimate(const estimator *estimate, fp_cell cell) {
    const fp_offset axial = hex_axial(estimate->grid, cell);
    const int32_t steps =
        greater(greater(outside(axial.a, estimate->bounds.low[0], estimate->bounds.high[0]),
                        outside(axial.b, estimate->bounds.low[1], estimate->bounds.high[1])),
                outside(axial.a + axial.b, estimate->bounds.low[2], estimate->bounds.high[2]));
    return estimate->longer * (uint32_t)steps;
}

#endif
