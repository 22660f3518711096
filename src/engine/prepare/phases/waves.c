/* A wave is the poses whose distance is the same number of whole straight steps. None can improve
 * another, so they are expanded in any order, and what they reach belongs to one of the next two
 * waves. That takes three plain lists, and no branch that depends on the map. A pose that has moved
 * to an earlier wave is expanded twice, to no effect. */
#include "prepare/phases/waves.h"

enum { LOOKAHEAD = 8 };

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
    work->waves[0].poses[work->waves[0].count++] = index;
    work->nearness[index] = FAR;
    return true;
}

/* Offers a nearness to four neighbours, and lists those that were beyond the wave that it is in.
 * Returns the list's new end. */
FP_ALWAYS_INLINE uint32_t *offer(uint32_t *nearness, uint32_t index, size_t stride, move first,
                                 uint32_t legal, int32_t offered, int32_t beyond, uint32_t *end) {
    FP_UNROLL(4)
    for (move step = first; step < first + 4; step++) {
        const size_t next = index + (size_t)index_step(stride, step);
        const int32_t allowed = -(int32_t)(legal >> step & 1);
        const int32_t known = (int32_t)nearness[next];
        nearness[next] = (uint32_t)greater(known, offered & allowed);
        *end = (uint32_t)next;
        end += (known <= beyond) & allowed;
    }
    return end;
}

static void expand(build *work, const uint32_t *poses, size_t count, int32_t straight,
                   int32_t diagonal) {
    uint32_t *nearness = work->nearness;
    const uint16_t *moves = work->short_moves;
    const size_t stride = work->unit->stride;
    const int32_t beyond_next = FAR - (int32_t)(work->bucket + 2) * straight;
    uint32_t *next = work->waves[1].poses + work->waves[1].count;
    uint32_t *after = work->waves[2].poses + work->waves[2].count;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count) {
            const uint32_t coming = poses[i + LOOKAHEAD];
            FP_PREFETCH(&moves[coming]);
            FP_PREFETCH(&nearness[coming - stride]);
            FP_PREFETCH(&nearness[coming + stride]);
        }
        const uint32_t index = poses[i];
        const uint32_t legal = moves[index];
        const int32_t here = (int32_t)nearness[index];
        next = offer(nearness, index, stride, MOVE_EAST, legal, here - straight, beyond_next, next);
        const bool later = here - diagonal <= beyond_next;
        uint32_t *const begin = later ? after : next;
        const ptrdiff_t added = offer(nearness, index, stride, MOVE_SOUTH_EAST, legal,
                                      here - diagonal, beyond_next - (straight & -later), begin) -
                                begin;
        after += added & -(ptrdiff_t)later;
        next += added & ~-(ptrdiff_t)later;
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
