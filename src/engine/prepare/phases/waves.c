/* A wave is the poses whose distance is the same number of whole straight steps. None can improve
 * another, so they are expanded in any order, and what they reach belongs to one of the next two
 * waves. That takes three plain lists. A pose that is improved is listed again, and its older entry
 * is expanded to no effect. Steps are pruned as a search's are, so most poses try only one. */
#include "prepare/phases/waves.h"

/* An entry holds a pose's index, the code of the move that led to it, and its cell's parity. */
enum { CODE_SHIFT = 27, CODE_MASK = 15, PARITY_SHIFT = 31, INDEX_MASK = (1 << CODE_SHIFT) - 1 };
_Static_assert((FP_MAX_SIDE + 64) * (FP_MAX_SIDE + 2) <= INDEX_MASK, "an index must fit an entry");

static uint32_t entry_of(const build *work, uint32_t index, move made, fp_cell cell) {
    const uint32_t parity = (uint32_t)cell_parity(work->unit->map->grid, cell);
    return index + (made << CODE_SHIFT) + (parity << PARITY_SHIFT);
}

void fp_waves_init(build *work) {
    for (move step = 0; step < STEP_COUNT; step++) {
        work->entry_steps[step] = entry_of(work, (uint32_t)work->graph.index_steps[step], step,
                                           (fp_cell){step_x[step], step_y[step]});
    }
}

static bool reserve(const build *work, wave *list, size_t more) {
    if (list->count + more < list->capacity) {
        return true;
    }
    const size_t capacity = 2 * (list->count + more);
    uint32_t *poses =
        fp_reallocate(build_allocator(work), list->poses, list->capacity, capacity, sizeof *poses);
    if (poses != NULL) {
        *list = (wave){poses, list->count, capacity};
    }
    return poses != NULL;
}

bool fp_waves_add_source(build *work, uint32_t index) {
    if (!reserve(work, &work->waves[0], 1)) {
        return false;
    }
    work->waves[0].poses[work->waves[0].count++] =
        entry_of(work, index, MOVE_NONE, fp_indexed_pose(&work->graph, index).cell);
    work->nearness[index] = FAR;
    return true;
}

/* Offers a nearness to the poses that the steps lead to, and lists those that it improves. Returns
 * the list's new end. */
FP_ALWAYS_INLINE uint32_t *offer(uint32_t *nearness, const uint32_t *entry_steps, uint32_t from,
                                 uint32_t steps, int32_t offered, uint32_t *end) {
    for (; steps != 0; steps &= steps - 1) {
        const uint32_t entry = from + entry_steps[fp_trailing_zeros(steps)];
        const int32_t known = (int32_t)nearness[entry & INDEX_MASK];
        nearness[entry & INDEX_MASK] = (uint32_t)greater(known, offered);
        *end = entry;
        end += offered > known;
    }
    return end;
}

static void expand(build *restrict work, const uint32_t *poses, size_t count, int32_t straight,
                   int32_t diagonal) {
    const fp_unit *unit = work->unit;
    uint32_t *nearness = work->nearness;
    const uint64_t *fits = work->graph.first_layer.fits;
    const size_t stride = unit->stride;
    const int32_t beyond_next = FAR - (int32_t)(work->bucket + 2) * straight;
    const uint32_t diagonals = diagonal > straight ? ALL_STEPS - STRAIGHT_STEPS : 0;
    uint32_t *next = work->waves[1].poses + work->waves[1].count;
    uint32_t *after = work->waves[2].poses + work->waves[2].count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = poses[i] & INDEX_MASK;
        const uint32_t parity = poses[i] >> PARITY_SHIFT;
        const uint32_t code = poses[i] >> CODE_SHIFT & CODE_MASK;
        const uint32_t from = poses[i] - (code << CODE_SHIFT);
        const uint32_t window = window_at(fits, stride, index);
        const uint32_t steps = unit->steps.legal[parity][window] &
                               onward_steps(&work->pruning.after[parity][code], window);
        const int32_t here = (int32_t)nearness[index];
        const size_t ahead = index + 2 * (size_t)work->graph.index_steps[code % STEP_COUNT];
        FP_PREFETCH(&nearness[ahead < work->graph.pose_count ? ahead : index]);
        const uint32_t longer = steps & diagonals;
        next = offer(nearness, work->entry_steps, from, steps - longer, here - straight, next);
        if (longer != 0 && here - diagonal <= beyond_next) {
            after = offer(nearness, work->entry_steps, from, longer, here - diagonal, after);
        } else if (longer != 0) {
            next = offer(nearness, work->entry_steps, from, longer, here - diagonal, next);
        }
    }
    work->waves[1].count = (size_t)(next - work->waves[1].poses);
    work->waves[2].count = (size_t)(after - work->waves[2].poses);
    work->tables->saturated |= beyond_next < straight;
}

void fp_flood_waves(build *work, uint64_t *steps, int32_t straight, int32_t diagonal) {
    wave *waves = work->waves;
    while (*steps > 0) {
        const size_t left = waves[0].count - work->position;
        const size_t count = *steps < left ? (size_t)*steps : left;
        if (!reserve(work, &waves[1], STEP_COUNT * count + 1) ||
            !reserve(work, &waves[2], STEP_COUNT / 2 * count + 1)) {
            work->phase = PHASE_OUT_OF_MEMORY;
            return;
        }
        if (count > 0) {
            expand(work, waves[0].poses + work->position, count, straight, diagonal);
        }
        *steps -= count;
        work->position += count;
        if (count == left) {
            const wave spent = {waves[0].poses, 0, waves[0].capacity};
            waves[0] = waves[1];
            waves[1] = waves[2];
            waves[2] = spent;
            work->bucket++;
            work->position = 0;
            if (waves[0].count + waves[1].count == 0) {
                enter_phase(work, PHASE_COLUMN);
                return;
            }
        }
    }
}
