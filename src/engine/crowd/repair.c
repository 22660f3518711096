/* Repairing: a unit whose path is missing takes the cheapest one, with a penalty for each
 * collision. The units that it collides with lose their paths, and are planned again in their turn.
 * Each collision makes both units dearer to collide with, so those that are hard to place end up
 * with the right of way. */
#include "crowd/schedule.h"

enum { PENALTY = 16, GREED_IN_A_CROWD = 64, COLLISIONS_BEFORE_CHANCE = 8, MAX_DELAY = 64 };

void fp_schedule_init(schedule *work, group *all, timed_path *paths, repair_style style) {
    fp_timetable_init(&work->table, all, paths);
    work->search.table = &work->table;
    work->style = style;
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

/* The hardest are the largest, and then roughly those with furthest to go. */
static void note_missing(schedule *work, uint32_t unit) {
    group *all = work->table.all;
    const member *own = &all->members[unit];
    const uint64_t trip = price_at(own, own->start);
    work->table.paths[unit].count = 0;
    work->missing_count++;
    if (work->style == SHORTEST_FIRST) {
        heap_push(&work->missing, trip, 0, unit);
    } else {
        heap_push(&work->missing, FP_MAX_SHAPE_CELLS - own->kind->unit->offset_count,
                  UINT32_MAX - trip * (256 - random_below(all, 128)) / 256, unit);
    }
}

static void enter_given(schedule *work, uint32_t unit) {
    const member *own = &work->table.all->members[unit];
    work->weights[unit] = (uint32_t)own->kind->unit->offset_count;
    work->troubles[unit] = (trouble){0, NOBODY, own->start.cell};
    work->changed[unit] = true;
    work->table.all->work += 4;
    if (path_arrives(own, &work->table.paths[unit])) {
        fp_timetable_enter(&work->table, unit);
    } else {
        note_missing(work, unit);
    }
}

static void note_collision(schedule *work, uint32_t unit, uint32_t rival, uint32_t tick) {
    trouble *own = &work->troubles[unit];
    *own = (trouble){own->count + 1, rival, pose_after(&work->table.paths[unit], tick).cell};
}

static void blame_missing(schedule *work) {
    group *all = work->table.all;
    for (uint32_t unit = 0; unit < all->count; unit++) {
        const trouble *own = &work->troubles[unit];
        if (work->table.paths[unit].count == 0) {
            blame(all, unit, own->place);
            if (own->rival != NOBODY) {
                blame(all, own->rival, work->troubles[own->rival].place);
            }
        }
    }
}

static void enter_found(schedule *work, uint32_t unit) {
    const uint64_t before = work->collisions;
    uint32_t tick = 0;
    for (uint32_t other; (other = fp_timetable_collision(&work->table, unit, &tick)) != NOBODY;) {
        note_collision(work, unit, other, tick);
        note_collision(work, other, unit, tick);
        fp_timetable_remove(&work->table, other);
        note_missing(work, other);
        work->weights[other]++;
        work->collisions++;
    }
    fp_timetable_enter(&work->table, unit);
    if (work->collisions > before) {
        work->weights[unit]++;
        if (fp_group_jammed(work->table.all, work->missing_count)) {
            blame_missing(work);
        }
    }
}

/* Two units can go on displacing each other at one place. So after a few collisions a unit is made
 * to meet the others somewhere else, and now and then to give them a head start. */
static path_request request_for(const schedule *work, uint32_t unit) {
    group *all = work->table.all;
    path_request request = {.unit = unit,
                            .max_cost = DBL_MAX,
                            .greed = work->style == HARDEST_FIRST ? GREED_IN_A_CROWD : 0,
                            .penalty = PENALTY,
                            .weights = work->weights};
    if (all->improvements == 0 && work->troubles[unit].count > COLLISIONS_BEFORE_CHANCE) {
        request.noise = random_below(all, UINT32_MAX);
        request.delay = random_below(all, 10) == 0 ? random_below(all, MAX_DELAY) : 0;
    }
    return request;
}

bool fp_schedule_repair(schedule *work) {
    group *all = work->table.all;
    for (const uint64_t end = all->work + SLICE_WORK; all->work < end && is_sound(&work->table);) {
        uint32_t unit = work->search.request.unit;
        if (work->entered < all->count) {
            enter_given(work, work->entered++);
        } else if (work->searching) {
            const path_outcome outcome = fp_intervals_advance(&work->search);
            work->searching = outcome == PATH_PENDING;
            work->missing_count -= !work->searching;
            if (outcome == PATH_FOUND) {
                enter_found(work, unit);
            } else if (outcome == PATH_NONE) {
                note_missing(work, unit);
            }
        } else if (heap_pop(&work->missing, &unit)) {
            fp_intervals_begin(&work->search, request_for(work, unit));
            work->searching = true;
        } else {
            return false;
        }
    }
    return true;
}
