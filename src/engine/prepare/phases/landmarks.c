/* A landmark helps when it lies behind the start or beyond the goal, so it belongs at the edge of
 * its region, away from the others. Each new one is the pose with the highest sum of its distance
 * from the nearest landmark so far and its mean distance from them all. */
#include "prepare/phases/landmarks.h"

enum { ROWS_A_STEP = 4, ROWS_AHEAD = 32 };

/* A pair's distance is the way there and back, so only poses that have both are candidates. */
static void copy_rows(build *work, uint32_t first, uint32_t end) {
    const prepared_tables *tables = work->tables;
    const bool paired = tables->paired;
    const bool chooses = !paired || work->column % 2 == 1;
    const uint32_t placed = work->column / (paired ? 2 : 1) + 1;
    const size_t columns = tables->columns;
    uint32_t *entry = &tables->distances[first * columns + work->column];
    uint64_t best = work->best_score;
    uint32_t joined = 0;
    for (uint32_t row = first; row < end; row++, entry += columns) {
        if (row + ROWS_AHEAD < end) {
            FP_PREFETCH(entry + ROWS_AHEAD * columns);
            FP_PREFETCH(&work->nearness[work->poses[row + ROWS_AHEAD]]);
        }
        uint32_t *nearness = &work->nearness[work->poses[row]];
        const uint32_t distance = FAR - *nearness;
        *nearness = 0;
        *entry = distance;
        if (!chooses) {
            continue;
        }
        remoteness known = placed == 1 ? (remoteness){UINT32_MAX, 0} : work->remote[row];
        const uint32_t back = paired ? entry[-1] : 0;
        if (distance < FAR && back < FAR) {
            const uint32_t here = distance + back;
            known.nearest = here < known.nearest ? here : known.nearest;
            known.sum += here / FP_MAX_LANDMARKS;
            const uint64_t score =
                (uint64_t)known.nearest * placed + (uint64_t)known.sum * FP_MAX_LANDMARKS;
            if (FP_UNLIKELY(score > best) && known.nearest > 0) {
                best = score;
                work->best_row = row;
            }
            joined++;
        }
        work->remote[row] = known;
    }
    work->best_score = best;
    work->joined += joined;
}

/* If the last landmark was cut off from most of its region, the next is tried somewhere else. */
static uint32_t next_landmark(const build *work, const large_region *area) {
    if (work->tables->paired && work->column % 2 == 0) {
        return area->landmarks[work->column];
    }
    const uint32_t size = area->end_row - area->first_row;
    const uint32_t scattered = (work->column + 1) * 2654435761U;
    return work->poses[work->best_score > 0 && work->joined > size / 4
                           ? work->best_row
                           : area->first_row + (uint32_t)((uint64_t)scattered * size >> 32)];
}

void fp_fill_column(build *work, uint64_t *steps) {
    const prepared_tables *tables = work->tables;
    while (*steps > 0 && work->region < tables->region_count) {
        large_region *area = &tables->regions[work->region];
        const uint32_t first = area->first_row + (uint32_t)work->position;
        const uint32_t needed = (area->end_row - first + ROWS_A_STEP - 1) / ROWS_A_STEP;
        if (*steps < needed) {
            work->position += (size_t)*steps * ROWS_A_STEP;
            copy_rows(work, first, area->first_row + (uint32_t)work->position);
            *steps = 0;
            return;
        }
        copy_rows(work, first, area->end_row);
        *steps -= needed;
        if (work->column + 1 < tables->columns) {
            area->landmarks[work->column + 1] = next_landmark(work, area);
        }
        work->region++;
        work->position = 0;
        work->best_score = work->joined = 0;
    }
    if (work->region == tables->region_count) {
        work->region = 0;
        enter_phase(work, ++work->column < tables->columns ? PHASE_SOURCES : PHASE_DONE);
    }
}
