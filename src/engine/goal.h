/* Which poses arrive, and the estimate of what it costs to reach one.
 *
 * Under `cover` many anchors arrive. The estimate is the distance to the box round those that fit,
 * so it never overestimates and stays consistent whatever the footprint. */
#ifndef ENGINE_GOAL_H
#define ENGINE_GOAL_H

#include "prices.h"

#include <footpath/search.h>

typedef struct goal_set {
    const fp_unit *unit;
    fp_cell cell;
    fp_arrive arrive;
    fp_grid grid;
    cell_box box;             /* in columns and rows */
    int32_t low[3], high[3];  /* the same along the three axes of a hex grid */
    uint64_t longer, shorter; /* the estimate's price for a cell along each side */
    fp_heuristic heuristic;
    double weight;

    /* The box moved back by each step, and the two prices in turn. */
    struct {
        int16_t left[STEP_COUNT], top[STEP_COUNT], right[STEP_COUNT], bottom[STEP_COUNT];
        int16_t rates[STEP_COUNT];
    } by_step;
} goal_set;

/* False if no pose that arrives fits. */
bool fp_goal_aim(goal_set *target, const fp_unit *unit, const fp_query *query, const prices *table);

bool fp_goal_arrives(const goal_set *target, fp_pose pose);

/* How many poses arrive, on the map or off it, and each of them. */
size_t fp_goal_pose_count(const fp_unit *unit, const fp_query *query);
fp_pose fp_goal_pose(const fp_unit *unit, const fp_query *query, size_t index);

/* Any heuristic, with its weight. */
uint64_t fp_goal_estimate(const goal_set *target, fp_cell cell);

static inline int32_t outside(int32_t value, int32_t low, int32_t high) {
    return greater(greater(low - value, value - high), 0);
}

FP_ALWAYS_INLINE uint64_t box_estimate(const goal_set *target, fp_cell cell) {
    const int32_t across = outside(cell.x, target->box.left, target->box.right);
    const int32_t down = outside(cell.y, target->box.top, target->box.bottom);
    return target->longer * (uint32_t)greater(across, down) +
           target->shorter * (uint32_t)lesser(across, down);
}

#if FP_HAS_SSE2
FP_ALWAYS_INLINE __m128i all_outside(int32_t value, const int16_t *lows, const int16_t *highs) {
    const __m128i values = _mm_set1_epi16((int16_t)value);
    return _mm_max_epi16(_mm_max_epi16(_mm_sub_epi16(_mm_loadu_si128((const void *)lows), values),
                                       _mm_sub_epi16(values, _mm_loadu_si128((const void *)highs))),
                         _mm_setzero_si128());
}

/* box_estimate after each of the eight steps from a cell, if the prices fit 16 bits. */
FP_ALWAYS_INLINE void box_estimates_round(const goal_set *target, fp_cell cell,
                                          uint32_t estimates[STEP_COUNT]) {
    const __m128i across = all_outside(cell.x, target->by_step.left, target->by_step.right);
    const __m128i down = all_outside(cell.y, target->by_step.top, target->by_step.bottom);
    const __m128i longer = _mm_max_epi16(across, down);
    const __m128i shorter = _mm_min_epi16(across, down);
    const __m128i rates = _mm_loadu_si128((const void *)target->by_step.rates);
    _mm_storeu_si128((void *)estimates, _mm_madd_epi16(_mm_unpacklo_epi16(longer, shorter), rates));
    _mm_storeu_si128((void *)(estimates + 4),
                     _mm_madd_epi16(_mm_unpackhi_epi16(longer, shorter), rates));
}
#else
FP_ALWAYS_INLINE void box_estimates_round(const goal_set *target, fp_cell cell,
                                          uint32_t estimates[STEP_COUNT]) {
    for (size_t step = 0; step < STEP_COUNT; step++) {
        estimates[step] =
            (uint32_t)box_estimate(target, (fp_cell){cell.x + step_x[step], cell.y + step_y[step]});
    }
}
#endif

FP_ALWAYS_INLINE uint64_t hex_estimate(const goal_set *target, fp_cell cell) {
    const fp_offset axial = hex_axial(target->grid, cell);
    const int32_t steps = greater(greater(outside(axial.a, target->low[0], target->high[0]),
                                          outside(axial.b, target->low[1], target->high[1])),
                                  outside(axial.a + axial.b, target->low[2], target->high[2]));
    return target->longer * (uint32_t)steps;
}

#endif
