/* Timed paths, and the best plan. */
#include "crowd/group.h"

enum { LONGEST_DETOUR = 8, LONGEST_CALMED = 256 }; /* in ticks */

void fp_path_restart(group *all, uint32_t unit, timed_path *path) {
    path->count = 0;
    path->cost = 0;
    if (GROW(all, path->ticks, path->capacity, (size_t)1)) {
        path->ticks[path->count++] =
            (tick_move){pack_pose(all->members[unit].start), MOVE_NONE, NO_COURSE};
    }
}

void fp_path_extend(group *all, uint32_t unit, timed_path *path, size_t tick, move made) {
    if (all->out_of_memory || !GROW(all, path->ticks, path->capacity, tick + 1)) {
        return;
    }
    const mover *kind = all->members[unit].kind;
    const fp_pose from = pose_after(path, tick);
    const transition next = transition_at(&kind->graph, from, 0, made, FORWARD);
    path->cost += (double)(tick - path->count) * wait_cost(kind) + move_cost(&kind->graph, &next);
    while (path->count < tick) {
        path->ticks[path->count++] = (tick_move){pack_pose(from), MOVE_NONE, NO_COURSE};
    }
    path->ticks[path->count++] =
        (tick_move){pack_pose(next.to), (uint16_t)made, course_of(kind, from, made)};
    all->work++;
}

void fp_path_copy(group *all, timed_path *copy, const timed_path *path) {
    if (GROW(all, copy->ticks, copy->capacity, path->count)) {
        memcpy(copy->ticks, path->ticks, path->count * sizeof *path->ticks);
        copy->count = path->count;
        copy->cost = path->cost;
        all->work += 2 + path->count / 32;
    }
}

/* The last tick, soon after this one, until which the unit could wait in place of leaving its pose
 * and coming back, for no more cost. */
static size_t end_of_detour(group *all, const timed_path *paths, uint32_t unit, size_t first) {
    const mover *kind = all->members[unit].kind;
    const fp_pose pose = pose_after(&paths[unit], first);
    const action wait = {kind->unit, pose, pose, MOVE_NONE};
    size_t end = first;
    for (size_t tick = first + 1; tick <= first + LONGEST_DETOUR && tick < paths[unit].count;
         tick++) {
        const action own = action_in(&all->members[unit], &paths[unit], tick);
        const transition made = {.made = own.made, .from = own.from, .to = own.to};
        if (own.made != MOVE_NONE && move_cost(&kind->graph, &made) < wait_cost(kind)) {
            return end;
        }
        for (uint32_t other = 0; other < all->count; other++, all->work++) {
            const action met = action_in(&all->members[other], &paths[other], tick);
            fp_cell place;
            if (other != unit && fp_actions_collide(&wait, &met, &place)) {
                return end;
            }
        }
        end = poses_equal(own.to, pose) ? tick : end;
    }
    return end;
}

/* Stepping to and fro costs no more than waiting, but looks restless. Improving never does it, so
 * this is for a plan that may be proved the cheapest before it has been improved. */
static void replace_detours(group *all, timed_path *paths, uint32_t unit) {
    timed_path calm = {0};
    fp_path_restart(all, unit, &calm);
    for (size_t tick = 0; (tick = end_of_detour(all, paths, unit, tick) + 1) < paths[unit].count;) {
        if (move_before(&paths[unit], tick) != MOVE_NONE) {
            fp_path_extend(all, unit, &calm, tick, move_before(&paths[unit], tick));
        }
    }
    if (!all->out_of_memory) {
        swap_paths(&calm, &paths[unit]);
    }
    fp_deallocate(all->allocator, calm.ticks);
}

void fp_group_adopt(group *all, timed_path *paths) {
    for (uint32_t unit = 0; unit < all->count && all->count <= SMALL_GROUP && !all->out_of_memory;
         unit++) {
        if (paths[unit].count < LONGEST_CALMED) {
            replace_detours(all, paths, unit);
        }
    }
    if (all->out_of_memory) {
        return;
    }
    for (uint32_t unit = 0; unit < all->count; unit++) {
        swap_paths(&all->members[unit].best, &paths[unit]);
    }
    fp_group_improved(all);
}

void fp_group_improved(group *all) {
    if (all->improvements++ == 0) {
        fp_group_set_cause(all, FP_PLAN_NO_CAUSE);
    }
    all->cost = 0;
    for (uint32_t unit = 0; unit < all->count; unit++) {
        all->cost += all->members[unit].best.cost;
    }
    all->work += all->count / 16;
}

void fp_group_set_cause(group *all, fp_plan_cause cause) {
    all->cause = cause;
    for (uint32_t unit = 0; unit < all->count; unit++) {
        all->members[unit].stuck = false;
        all->members[unit].place = (fp_cell){0};
    }
}

bool fp_group_jammed(group *all, uint32_t missing) {
    if (all->improvements > 0 || (all->cause == FP_PLAN_JAMMED && missing > all->fewest_missing)) {
        return false;
    }
    all->fewest_missing = missing;
    all->work += all->count / 2;
    fp_group_set_cause(all, FP_PLAN_JAMMED);
    return true;
}

void fp_paths_free(const group *all, timed_path *paths) {
    for (uint32_t unit = 0; paths != NULL && unit < all->count; unit++) {
        fp_deallocate(all->allocator, paths[unit].ticks);
    }
    fp_deallocate(all->allocator, paths);
}
