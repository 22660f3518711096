/* Improving is a large-neighbourhood search. A trial takes a few units out of the timetable, plans
 * them again one after the other, and keeps the new paths if together they cost no more. Each
 * search is bounded by what the trial can still afford, so most trials that fail do so quickly. */
#include "crowd/schedule.h"

enum { SLICE_WORK = 20000 };

static double delay_of(const schedule *work, uint32_t unit) {
    return work->table.paths[unit].cost - work->table.all->members[unit].lone_cost;
}

static bool is_chosen(const schedule *work, uint32_t unit) {
    for (size_t i = 0; i < work->chosen_count; i++) {
        if (work->chosen[i] == unit) {
            return true;
        }
    }
    return false;
}

/* Takes a unit out of the timetable, and keeps its path in case the trial fails. */
static void choose(schedule *work, uint32_t unit) {
    work->slack += delay_of(work, unit);
    fp_timetable_remove(&work->table, unit);
    swap_paths(&work->old[work->chosen_count], &work->table.paths[unit]);
    work->chosen[work->chosen_count++] = unit;
}

static uint32_t delayed_unit(schedule *work) {
    group *all = work->table.all;
    uint32_t unit = random_below(all, all->count);
    for (uint32_t tries = 1; tries < 64 && (tries < 2 || delay_of(work, unit) <= 1e-9); tries++) {
        const uint32_t other = random_below(all, all->count);
        unit = delay_of(work, other) > delay_of(work, unit) ? other : unit;
    }
    return unit;
}

/* Walks at random from some tick of a chosen unit's old path, by moves that could still make it
 * cheaper, and chooses the units that it meets. */
static void choose_along_walk(schedule *work, uint32_t which) {
    group *all = work->table.all;
    const member *own = &all->members[work->chosen[which]];
    const mover *kind = own->kind;
    const timed_path *old = &work->old[which];
    uint32_t tick = random_below(all, (uint32_t)old->count);
    fp_pose pose = pose_after(old, tick);
    uint32_t left = price_left(own->to_goal, pose_index(&kind->graph, pose));
    int64_t spare =
        (int64_t)((double)(old->count - 1 - tick) / (double)old->count * old->cost * kind->scale) +
        kind->wait_price / 2;
    spare = (int64_t)(old->count - 1 - tick) * kind->wait_price;
    for (; tick < old->count && work->chosen_count < work->most; tick++, all->work += 4) {
        transition taken = {MOVE_NONE, pose, pose, 0, 0};
        uint32_t options = (int64_t)left + kind->wait_price < spare;
        uint32_t taken_left = left;
        move_cursor moves = legal_moves(&kind->graph, pose, FORWARD, ALL_MOVES);
        for (transition next; next_move(&moves, &next);) {
            const uint32_t after = price_left(own->to_goal, next.to_index);
            if ((after < left || (int64_t)after + kind->wait_price < spare) &&
                random_below(all, ++options) == 0) {
                taken = next;
                taken_left = after;
            }
        }
        spare -= kind->wait_price;
        left = taken_left;
        pose = taken.to;
        uint32_t other = fp_timetable_occupant(&work->table, cells_under(kind, pose), tick + 1);
        if (other == NOBODY) {
            other = met_on_the_way(&work->table, kind, taken.from, taken.made, pose, tick);
        }
        if (other != NOBODY) {
            choose(work, other);
        }
    }
}

static void shuffle_chosen(schedule *work, uint32_t first) {
    for (uint32_t i = first + 1; i < work->chosen_count; i++) {
        const uint32_t j = first + random_below(work->table.all, i - first + 1);
        const uint32_t unit = work->chosen[i];
        work->chosen[i] = work->chosen[j];
        work->chosen[j] = unit;
        swap_paths(&work->old[i], &work->old[j]);
    }
}

static void begin_trial(schedule *work) {
    group *all = work->table.all;
    if (work->trials++ % 256 == 0) {
        work->table.horizon = 0;
        work->cost = 0;
        for (uint32_t unit = 0; unit < all->count; unit++) {
            work->cost += work->table.paths[unit].cost;
            work->table.horizon = (uint32_t)greater((int32_t)work->table.horizon,
                                                    (int32_t)work->table.paths[unit].count);
        }
    }
    work->trial_began = all->work;
    work->replanned = 0;
    const uint32_t unit = delayed_unit(work);
    work->slack = 0 * wait_cost(all->members[unit].kind) *
                  fp_trailing_zeros(random_below(all, 1U << 31) | 1U << 31);
    work->most = 8;
    choose(work, unit);
    work->penalty = 0;
    if (random_below(all, 100) < 50) {
        work->penalty = 1 * (1 + random_below(all, 4));
        return;
    }
    work->most = 2 + random_below(all, 6);
    for (size_t i = 0; i < 8 && work->chosen_count < work->most; i++) {
        choose_along_walk(work, random_below(all, work->chosen_count));
    }
    shuffle_chosen(work, 0);
}

static void undo_trial(schedule *work) {
    for (size_t i = 0; i < work->replanned; i++) {
        fp_timetable_remove(&work->table, work->chosen[i]);
    }
    for (size_t i = 0; i < work->chosen_count; i++) {
        swap_paths(&work->old[i], &work->table.paths[work->chosen[i]]);
        fp_timetable_enter(&work->table, work->chosen[i]);
    }
    work->chosen_count = 0;
}

static void keep_trial(schedule *work) {
    group *all = work->table.all;
    for (size_t i = 0; i < work->chosen_count; i++) {
        work->cost += work->table.paths[work->chosen[i]].cost - work->old[i].cost;
        work->changed[work->chosen[i]] = true;
    }
    work->chosen_count = 0;
    if (!is_cheaper(work->cost, all->cost)) {
        return;
    }
    /* Room first, so that the best plan is never left half copied. */
    for (uint32_t unit = 0; unit < all->count; unit++) {
        timed_path *best = &all->members[unit].best;
        if (work->changed[unit]) {
            GROW(all, best->ticks, best->capacity, work->table.paths[unit].count);
        }
    }
    for (uint32_t unit = 0; unit < all->count && !all->out_of_memory; unit++) {
        if (work->changed[unit]) {
            fp_path_copy(all, &all->members[unit].best, &work->table.paths[unit]);
            work->changed[unit] = false;
        }
    }
    fp_group_improved(all);
}

/* Enters the path that was found, in place of any that it collides with. False if the trial fails.
 */
static bool enter_found(schedule *work, uint32_t unit) {
    work->slack -= delay_of(work, unit);
    uint32_t tick = 0;
    const uint32_t count = work->chosen_count;
    for (uint32_t other; work->search.penalty > 0 &&
                         (other = fp_timetable_collision(&work->table, unit, &tick)) != NOBODY;) {
        if (work->chosen_count == work->most || is_chosen(work, other)) {
            return false;
        }
        choose(work, other);
    }
    shuffle_chosen(work, count);
    fp_timetable_enter(&work->table, unit);
    work->replanned++;
    return work->slack > -1e-9;
}

void fp_schedule_improve(schedule *work) {
    group *all = work->table.all;
    const uint64_t end = all->work + SLICE_WORK;
    while (all->work < end && !all->out_of_memory) {
        if (work->searching) {
            const path_outcome outcome = fp_intervals_advance(&work->search);
            work->searching = outcome == PATH_PENDING;
            if (!work->searching &&
                (outcome == PATH_NONE || !enter_found(work, work->search.request.unit))) {
                undo_trial(work);
            }
        } else if (work->chosen_count == 0) {
            begin_trial(work);
        } else if (work->replanned == work->chosen_count) {
            keep_trial(work);
        } else {
            const uint32_t unit = work->chosen[work->replanned];
            fp_intervals_begin(&work->search,
                               (path_request){unit, all->members[unit].lone_cost + work->slack,
                                              work->replanned < 1 ? work->penalty : 0, NULL, 0});
            work->searching = true;
        }
    }
}
