/* Repairing: a unit whose path is missing takes the cheapest one, with a penalty for each
 * collision. The units that it collides with lose their paths, and are planned again in their turn.
 * Each collision makes both units dearer to collide with, so those that are hard to place end up
 * with the right of way, and the same quarrel is not repeated for ever. */
#include "crowd/schedule.h"

enum { SLICE_WORK = 20000 };

void fp_schedule_init(schedule *work, group *all, timed_path *paths) {
    fp_timetable_init(&work->table, all, paths);
    work->search.table = &work->table;
    work->fewest_missing = UINT32_MAX;
    work->weights = group_array(all, all->count, sizeof *work->weights);
    work->troubles = group_array(all, all->count, sizeof *work->troubles);
    work->changed = group_array(all, all->count, sizeof *work->changed);
    allocated(all, heap_reserve(&work->missing, all->allocator, all->count));
}

void fp_schedule_free(schedule *work) {
    if (work->table.all == NULL) {
        return;
    }
    const fp_allocator *allocator = work->table.all->allocator;
    fp_intervals_free(&work->search);
    fp_timetable_free(&work->table);
    fp_heap_free(&work->missing, allocator);
    fp_deallocate(allocator, work->weights);
    fp_deallocate(allocator, work->troubles);
    fp_deallocate(allocator, work->changed);
    for (size_t i = 0; i < MAX_REPLANNED; i++) {
        fp_deallocate(allocator, work->old[i].ticks);
    }
    *work = (schedule){0};
}

static uint32_t size_of(const member *own) {
    return (uint32_t)own->kind->unit->offset_count;
}

/* The largest come first, since they are the hardest to fit in. */
static void note_missing(schedule *work, uint32_t unit, bool evicted) {
    group *all = work->table.all;
    work->table.paths[unit].count = 0;
    work->missing_count++;
    const member *own = &all->members[unit];
    const int mode = 0;
    uint64_t key = FP_MAX_SHAPE_CELLS - size_of(own);
    if (mode == 1 && evicted)
        key = 0;
    if (mode == 2 && evicted)
        key = 10000;
    heap_push(&work->missing, key,
              0 == 1   ? (uint64_t)own->lone_cost
              : 0 == 2 ? 100000 - (uint64_t)own->lone_cost
                       : random_below(all, UINT32_MAX),
              unit);
}

static void enter_given(schedule *work, uint32_t unit) {
    const member *own = &work->table.all->members[unit];
    const timed_path *path = &work->table.paths[unit];
    work->weights[unit] = 1 ? size_of(own) : 1;
    work->troubles[unit] = (trouble){NOBODY, own->start.cell, 0};
    work->changed[unit] = true;
    if (path_arrives(own, path)) {
        fp_timetable_enter(&work->table, unit);
    } else {
        note_missing(work, unit, false);
    }
}

static void note_collision(schedule *work, uint32_t unit, uint32_t rival, uint32_t tick) {
    trouble *own = &work->troubles[unit];
    *own = (trouble){rival, pose_after(&work->table.paths[unit], tick).cell, own->count + 1};
}

/* Keeps the blame on the attempt that lacked the fewest paths, and of those the latest. */
static void blame_missing(schedule *work) {
    group *all = work->table.all;
    if (all->improvements > 0 || work->missing_count > work->fewest_missing) {
        return;
    }
    work->fewest_missing = work->missing_count;
    fp_group_set_cause(all, FP_PLAN_JAMMED);
    for (uint32_t unit = 0; unit < all->count; unit++) {
        const trouble *own = &work->troubles[unit];
        if (work->table.paths[unit].count == 0) {
            blame(all, unit, own->place);
            if (own->rival != NOBODY) {
                blame(all, own->rival, work->troubles[own->rival].place);
            }
        }
    }
    all->work += all->count / 4;
}

static void enter_found(schedule *work, uint32_t unit) {
    uint32_t tick = 0;
    bool collided = false;
    for (uint32_t other; (other = fp_timetable_collision(&work->table, unit, &tick)) != NOBODY;) {
        note_collision(work, unit, other, tick);
        note_collision(work, other, unit, tick);
        fp_timetable_remove(&work->table, other);
        note_missing(work, other, true);
        work->weights[other] += 1;
        collided = true;
    }
    work->weights[unit] += collided * 1;
    fp_timetable_enter(&work->table, unit);
    if (collided) {
        blame_missing(work);
    }
}

bool fp_schedule_repair(schedule *work) {
    group *all = work->table.all;
    const uint64_t end = all->work + SLICE_WORK;
    while (all->work < end && !all->out_of_memory) {
        uint32_t unit;
        if (work->entered < all->count) {
            enter_given(work, work->entered++);
        } else if (work->searching) {
            const path_outcome outcome = fp_intervals_advance(&work->search);
            unit = work->search.request.unit;
            work->searching = outcome == PATH_PENDING;
            work->missing_count -= !work->searching;
            if (outcome == PATH_FOUND) {
                enter_found(work, unit);
            } else if (outcome == PATH_NONE) {
                note_missing(work, unit, true);
            }
        } else if (heap_pop(&work->missing, &unit)) {
            work->repairs++;
            fp_intervals_begin(&work->search, (path_request){unit, 0x1p60, 4, work->weights, 0});
            work->searching = true;
        } else {
            return false;
        }
    }
    return true;
}
