/* Timed paths, and the best plan. */
#include "crowd/group.h"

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

void fp_group_adopt(group *all, timed_path *paths) {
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
