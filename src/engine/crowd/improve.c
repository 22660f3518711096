/* Improving is a large-neighbourhood search. A trial takes a delayed unit out of the timetable,
 * with a few that are in its way, and plans them again one after the other. It keeps the new paths
 * if together they cost no more. Each search is bounded by what the trial can still afford, so most
 * trials that fail do so quickly.
 *
 * To get out of a local minimum, a trial may also make the plan a little dearer. That tolerance
 * falls to nothing over a cycle of trials, as in annealing, and each cycle is twice as long as the
 * last. */
#include "crowd/schedule.h"

enum { FIRST_CYCLE_TRIALS = 16 /* for each unit */, WALKS = 3, MAX_DISPLACED = 3 };

static double delay_of(const schedule *work, uint32_t unit) {
    return work->table.paths[unit].cost - work->table.all->members[unit].lone_cost;
}

/* Takes a unit out of the timetable, and keeps its path in case the trial fails. */
static void choose(schedule *work, uint32_t unit) {
    work->slack += delay_of(work, unit);
    fp_timetable_remove(&work->table, unit);
    swap_paths(&work->old[work->chosen_count], &work->table.paths[unit]);
    work->chosen[work->chosen_count++] = unit;
}

/* The more delayed of two, or of a few more until one is. */
static uint32_t draw_delayed(const schedule *work) {
    group *all = work->table.all;
    uint32_t unit = random_below(all, all->count);
    uint32_t draws = 0;
    do {
        const uint32_t other = random_below(all, all->count);
        unit = delay_of(work, other) > delay_of(work, unit) ? other : unit;
    } while (++draws < 64 &&
             !is_cheaper(all->members[unit].lone_cost, work->table.paths[unit].cost));
    return unit;
}

/* Follows any cheapest path from some tick of the first chosen unit's old one, and chooses the
 * units that it meets on the way or at the goal. */
static void choose_along_walk(schedule *work, uint32_t most) {
    group *all = work->table.all;
    const member *own = &all->members[work->chosen[0]];
    const timed_path *old = &work->old[0];
    uint32_t tick = random_below(all, (uint32_t)old->count);
    transition next = {.to = pose_after(old, tick)};
    for (; tick < old->count && work->chosen_count < most; tick++, all->work += 3) {
        next = fp_field_descend(own->to_goal, own->kind, next.to, random_below(all, UINT32_MAX));
        uint32_t other =
            fp_timetable_occupant(&work->table, cells_under(own->kind, next.to), tick + 1);
        if (other == NOBODY) {
            other = met_on_the_way(&work->table, own->kind, next.from, next.made, next.to, tick);
        }
        if (other != NOBODY) {
            choose(work, other);
        }
    }
}

static void shuffle_chosen(schedule *work) {
    for (uint32_t i = 1; i < work->chosen_count; i++) {
        const uint32_t j = random_below(work->table.all, i + 1);
        const uint32_t unit = work->chosen[i];
        work->chosen[i] = work->chosen[j];
        work->chosen[j] = unit;
        swap_paths(&work->old[i], &work->old[j]);
    }
}

/* In waits. Each further one is half as likely. */
static double draw_tolerance(const schedule *work) {
    const uint32_t waits = fp_trailing_zeros(random_below(work->table.all, 256) | 256);
    const double heat = 1 - (double)work->trials / (double)work->cycle_trials;
    return work->cycles > 1 ? 1.5 * heat * waits : 0;
}

/* One trial in four lets the delayed unit choose whom to displace, by a search with a penalty. */
static void begin_trial(schedule *work) {
    group *all = work->table.all;
    const uint32_t unit = draw_delayed(work);
    work->trials++;
    work->replanned = 0;
    work->slack = draw_tolerance(work) * wait_cost(all->members[unit].kind);
    choose(work, unit);
    work->penalty = random_below(all, 4) == 0 ? 3 * (1 + random_below(all, 4)) : 0;
    if (work->penalty == 0) {
        const uint32_t most = 2 + random_below(all, 1 + random_below(all, MAX_REPLANNED - 1));
        for (size_t i = 0; i < WALKS; i++) {
            choose_along_walk(work, most);
        }
        shuffle_chosen(work);
    }
}

/* Enters the path that was found, in place of any that it collides with. False if the trial fails.
 */
static bool enter_found(schedule *work, uint32_t unit) {
    work->slack -= delay_of(work, unit);
    uint32_t tick = 0;
    for (uint32_t other; work->search.request.penalty > 0 &&
                         (other = fp_timetable_collision(&work->table, unit, &tick)) != NOBODY;) {
        if (work->chosen_count > MAX_DISPLACED) {
            return false;
        }
        choose(work, other);
    }
    fp_timetable_enter(&work->table, unit);
    work->replanned++;
    return !is_cheaper(work->cost + work->slack, work->cost);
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

/* Adds up the cost afresh, and lowers the horizon to the longest path. */
static void take_stock(schedule *work) {
    group *all = work->table.all;
    size_t longest = 0;
    work->cost = 0;
    for (uint32_t unit = 0; unit < all->count; unit++) {
        const timed_path *path = &work->table.paths[unit];
        work->cost += path->cost;
        longest = path->count > longest ? path->count : longest;
    }
    work->table.horizon = (uint32_t)longest;
    all->work += all->count / 8;
}

/* Gives the group the timetable's plan, if it is the best. */
static void offer_plan(schedule *work) {
    group *all = work->table.all;
    work->least_cost = work->cost < work->least_cost ? work->cost : work->least_cost;
    if (!is_cheaper(work->cost, all->cost)) {
        return;
    }
    /* Room first, so that the best plan is never left half copied. */
    for (uint32_t unit = 0; unit < all->count; unit++) {
        timed_path *best = &all->members[unit].best;
        if (work->changed[unit] &&
            !GROW(all, best->ticks, best->capacity, work->table.paths[unit].count)) {
            return;
        }
    }
    for (uint32_t unit = 0; unit < all->count; unit++) {
        if (work->changed[unit]) {
            fp_path_copy(all, &all->members[unit].best, &work->table.paths[unit]);
            work->changed[unit] = false;
        }
    }
    fp_group_improved(all);
}

static void keep_trial(schedule *work) {
    for (size_t i = 0; i < work->chosen_count; i++) {
        work->cost += work->table.paths[work->chosen[i]].cost - work->old[i].cost;
        work->changed[work->chosen[i]] = true;
    }
    work->chosen_count = 0;
    if (work->trials % 64 == 0) {
        take_stock(work);
    }
    offer_plan(work);
}

/* Whether the last cycle gained enough for another to be a better bet than a fresh start: part of a
 * unit's cost, and half of what the best plan is still ahead by. */
static bool is_promising(const schedule *work) {
    const group *all = work->table.all;
    const double gain = work->least_before - work->least_cost;
    return gain > 0.25 * all->cost / all->count && work->least_cost - 2 * gain < all->cost;
}

static void begin_cycle(schedule *work) {
    const bool first = work->cycles++ == 0;
    work->least_before = work->least_cost = first ? DBL_MAX : work->least_cost;
    work->cycle_trials =
        first ? FIRST_CYCLE_TRIALS * (uint64_t)work->table.all->count : 2 * work->cycle_trials;
    work->trials = 0;
    take_stock(work);
    offer_plan(work);
}

bool fp_schedule_improve(schedule *work) {
    group *all = work->table.all;
    for (const uint64_t end = all->work + SLICE_WORK; all->work < end && is_sound(&work->table);) {
        if (work->searching) {
            const path_outcome outcome = fp_intervals_advance(&work->search);
            work->searching = outcome == PATH_PENDING;
            if (outcome == PATH_NONE ||
                (outcome == PATH_FOUND && !enter_found(work, work->search.request.unit))) {
                undo_trial(work);
            }
        } else if (work->chosen_count == 0) {
            if (work->trials < work->cycle_trials) {
                begin_trial(work);
            } else if (work->cycles < 2 || is_promising(work)) {
                begin_cycle(work);
            } else {
                return false;
            }
        } else if (work->replanned == work->chosen_count) {
            keep_trial(work);
        } else {
            const uint32_t unit = work->chosen[work->replanned];
            fp_intervals_begin(
                &work->search,
                (path_request){.unit = unit,
                               .max_cost = all->members[unit].lone_cost + work->slack,
                               .penalty = work->replanned == 0 ? work->penalty : 0});
            work->searching = true;
        }
    }
    return true;
}
