/* A plan goes through four stages:
 *
 *   1. setting up (roster.h)
 *   2. pushing (pushing.h), which usually gives the first plan
 *   3. repairing (schedule.h), for the units that did not arrive. After a first plan it plans every
 *      unit afresh, since pushing wanders. If it takes too long, pushing tries again.
 *   4. improving (schedule.h). When that stalls, some paths are dropped and repairing resumes.
 *
 * Two tasks take turns with the last two stages. One widens fields. The other tries to prove that
 * there is no plan (proof.h) or, for a small group that has one, to find the cheapest (joint.h). */
#include "crowd/proof.h"
#include "crowd/pushing.h"

typedef enum stage { SETTING_UP, PUSHING, REPAIRING, IMPROVING } stage;
typedef enum task { MAIN_TASK, PROVING, WIDENING, TASK_COUNT } task;

enum { REPAIR_WORK = 400000 /* for each unit */, IDLE_WORK = 1000 };

#define OVER UINT64_MAX

struct fp_plan {
    const fp_map *map;
    fp_allocator allocator;
    uint64_t map_edits;
    fp_plan_state state;
    uint64_t granted; /* the steps asked for; the last slice may have gone past them */
    stage stage;
    uint64_t repair_end;            /* the work at which repairing gives up */
    uint64_t task_work[TASK_COUNT]; /* or OVER */

    group all;
    roster list;
    timed_path *paths;
    pushing *pushes;
    schedule work;
    proof attempt;
    joint_search *cheapest;
};

fp_error fp_plan_create(const fp_map *map, uint64_t seed, fp_plan **plan) {
    fp_plan *made = fp_allocate_zeroed(&map->allocator, 1, sizeof *made);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    made->map = map;
    made->map_edits = map->edits;
    made->allocator = map->allocator;
    made->all.allocator = made->list.builder.allocator = &made->allocator;
    made->all.random = seed * 0x9E3779B97F4A7C15U;
    made->list.all = &made->all;
    *plan = made;
    return FP_OK;
}

static void free_methods(fp_plan *plan) {
    fp_pushing_destroy(plan->pushes);
    fp_schedule_free(&plan->work);
    fp_proof_free(&plan->attempt, &plan->all);
    fp_joint_destroy(plan->cheapest);
    fp_paths_free(&plan->all, plan->paths);
    plan->pushes = NULL;
    plan->cheapest = NULL;
    plan->paths = NULL;
}

void fp_plan_destroy(fp_plan *plan) {
    if (plan != NULL) {
        free_methods(plan);
        fp_roster_free(&plan->list);
        fp_deallocate(&plan->allocator, plan);
    }
}

fp_error fp_plan_add(fp_plan *plan, const fp_unit *unit, const fp_query *query) {
    if (unit->map != plan->map || plan->granted > 0 || plan->all.count == FP_MAX_PLANNED) {
        return FP_ERROR_OPTION;
    }
    return fp_roster_add(&plan->list, unit, query);
}

static void begin_pushing(fp_plan *plan) {
    fp_schedule_free(&plan->work);
    plan->pushes = fp_pushing_create(&plan->all, plan->paths);
    plan->stage = PUSHING;
}

static void set_up(fp_plan *plan) {
    group *all = &plan->all;
    if (all->count == 0) {
        fp_group_improved(all);
    } else if (plan->list.ready < all->count) {
        fp_roster_set_up(&plan->list);
        plan->state = all->cause != FP_PLAN_NO_CAUSE ? FP_PLAN_IMPOSSIBLE : plan->state;
    } else if ((plan->paths = group_array(all, all->count, sizeof *plan->paths)) != NULL) {
        begin_pushing(plan);
    }
}

/* Repairs the best plan, or without one the working paths, with about so many paths in a hundred
 * left out. It gets a few times the work so far, so a group that needs more has it at a later
 * attempt. */
static void begin_repair(fp_plan *plan, uint32_t percent, repair_style style) {
    group *all = &plan->all;
    for (uint32_t unit = 0; unit < all->count; unit++) {
        if (random_below(all, 100) < percent) {
            plan->paths[unit].count = 0;
        } else if (all->improvements > 0) {
            fp_path_copy(all, &plan->paths[unit], &all->members[unit].best);
        }
    }
    fp_schedule_free(&plan->work);
    fp_schedule_init(&plan->work, all, plan->paths, style);
    plan->repair_end =
        3 * all->work + REPAIR_WORK * (uint64_t)(all->improvements > 0 ? all->count : 8);
    plan->stage = REPAIRING;
}

static void push(fp_plan *plan) {
    group *all = &plan->all;
    if (fp_pushing_advance(plan->pushes) || all->out_of_memory) {
        return;
    }
    fp_pushing_destroy(plan->pushes);
    plan->pushes = NULL;
    uint32_t missing = 0;
    for (uint32_t unit = 0; unit < all->count; unit++) {
        missing += !path_arrives(&all->members[unit], &plan->paths[unit]);
    }
    if (missing == 0) {
        fp_group_adopt(all, plan->paths);
        begin_repair(plan, 100, all->cost > 3 * all->lower_bound ? HARDEST_FIRST : SHORTEST_FIRST);
        return;
    }
    const bool best_attempt = fp_group_jammed(all, missing);
    for (uint32_t unit = 0; best_attempt && unit < all->count; unit++) {
        if (!path_arrives(&all->members[unit], &plan->paths[unit])) {
            blame(all, unit, pose_after(&plan->paths[unit], SIZE_MAX).cell);
        }
    }
    begin_repair(plan, missing > all->count / 16 ? 100 : 0, HARDEST_FIRST);
}

static void repair(fp_plan *plan) {
    group *all = &plan->all;
    const schedule *work = &plan->work;
    if (fp_schedule_repair(&plan->work)) {
        const bool failed = all->work > plan->repair_end ||
                            (work->style == SHORTEST_FIRST && work->collisions > all->count / 4);
        if (all->improvements == 0 && (failed || work->table.full)) {
            begin_pushing(plan);
        } else if (failed && work->missing_count > 0) {
            begin_repair(plan, 0, HARDEST_FIRST);
        }
    } else if (all->improvements == 0) {
        fp_group_adopt(all, plan->paths);
        begin_repair(plan, work->collisions < all->count / 16 ? 100 : 0, SHORTEST_FIRST);
    } else {
        plan->stage = IMPROVING;
    }
}

static void prove_impossible(fp_plan *plan) {
    if (plan->work.collisions == 0) {
        plan->all.work += IDLE_WORK;
    } else if (fp_proof_advance(&plan->attempt, &plan->list, plan->work.troubles)) {
        plan->state = FP_PLAN_IMPOSSIBLE;
    } else if (plan->all.improvements > 0) {
        begin_repair(plan, 0, HARDEST_FIRST);
    }
}

/* False when there is no more to try. */
static bool prove_cheapest(fp_plan *plan) {
    group *all = &plan->all;
    fp_proof_free(&plan->attempt, all);
    if (plan->cheapest != NULL) {
        const joint_outcome outcome = fp_joint_advance(plan->cheapest);
        if (outcome != JOINT_PENDING) {
            plan->state = outcome == JOINT_TOO_LARGE ? plan->state : FP_PLAN_OPTIMAL;
            fp_joint_destroy(plan->cheapest);
            plan->cheapest = NULL;
        }
        return outcome == JOINT_PENDING;
    }
    uint32_t units[SMALL_GROUP];
    for (uint32_t unit = 0; unit < all->count; unit++) {
        if (all->count > SMALL_GROUP || !all->members[unit].to_goal->whole) {
            all->work += IDLE_WORK;
            return all->count <= SMALL_GROUP && plan->task_work[WIDENING] != OVER;
        }
        units[unit] = unit;
    }
    plan->cheapest = fp_joint_create(all, units, all->count);
    return true;
}

/* Does a slice of whichever task is furthest behind. The main one gets twice each other's share. */
static void take_turn(fp_plan *plan) {
    task next = MAIN_TASK;
    for (task other = PROVING; other < TASK_COUNT; other++) {
        next = plan->task_work[other] < plan->task_work[next] ? other : next;
    }
    group *all = &plan->all;
    const uint64_t before = all->work;
    bool goes_on = true;
    if (plan->task_work[next] == OVER || (next == MAIN_TASK && plan->work.table.full)) {
        all->work += SLICE_WORK;
        goes_on = false;
    } else if (next == WIDENING) {
        goes_on = fp_roster_widen_all(&plan->list);
    } else if (next == PROVING && all->improvements == 0) {
        prove_impossible(plan);
    } else if (next == PROVING) {
        goes_on = prove_cheapest(plan);
    } else if (plan->stage == REPAIRING) {
        repair(plan);
    } else if (!fp_schedule_improve(&plan->work)) {
        begin_repair(plan, 20 + random_below(all, 80), HARDEST_FIRST);
    }
    const uint64_t used = (1 + all->work - before) * (next == MAIN_TASK ? 1 : 2);
    plan->task_work[next] = goes_on ? plan->task_work[next] + used : OVER;
}

static void do_slice(fp_plan *plan) {
    const group *all = &plan->all;
    plan->all.work++;
    if (plan->stage == SETTING_UP) {
        set_up(plan);
    } else if (plan->stage == PUSHING) {
        push(plan);
    } else {
        take_turn(plan);
    }
    if (all->out_of_memory) {
        plan->state = FP_PLAN_OUT_OF_MEMORY;
    } else if (all->improvements > 0 && plan->state <= FP_PLAN_FOUND) {
        plan->state = is_cheaper(all->lower_bound, all->cost) ? FP_PLAN_FOUND : FP_PLAN_OPTIMAL;
    }
}

static fp_plan_state advance_until(fp_plan *plan, uint64_t steps, fp_plan_state last) {
    plan->state = fp_plan_status(plan);
    if (plan->state > last) {
        return plan->state;
    }
    plan->granted = steps < UINT64_MAX - plan->granted ? plan->granted + steps : UINT64_MAX;
    while (plan->state <= last && plan->all.work < plan->granted) {
        do_slice(plan);
    }
    if (plan->state > FP_PLAN_FOUND) {
        free_methods(plan);
    }
    plan->granted = plan->state > last ? plan->all.work : plan->granted;
    return plan->state;
}

fp_plan_state fp_plan_advance(fp_plan *plan, uint64_t steps) {
    return advance_until(plan, steps, FP_PLAN_FOUND);
}

fp_plan_state fp_plan_find(fp_plan *plan, uint64_t steps) {
    return advance_until(plan, steps, FP_PLAN_SEARCHING);
}

fp_plan_state fp_plan_status(const fp_plan *plan) {
    return plan->state != FP_PLAN_OUT_OF_MEMORY && plan->map->edits != plan->map_edits
               ? FP_PLAN_MAP_CHANGED
               : plan->state;
}

static bool has_path(const fp_plan *plan, size_t unit) {
    return unit < plan->all.count && plan->all.improvements > 0;
}

fp_plan_summary fp_plan_summarize(const fp_plan *plan) {
    const group *all = &plan->all;
    fp_plan_summary summary = {.units = all->count,
                               .cost = all->cost,
                               .lower_bound = all->lower_bound,
                               .improvements = all->improvements,
                               .steps = all->work,
                               .set_up =
                                   all->count == 0 ? 1 : (double)plan->list.ready / all->count,
                               .cause = all->cause};
    for (size_t unit = 0; unit < all->count; unit++) {
        const fp_plan_unit own = fp_plan_unit_at(plan, unit);
        summary.ticks = own.ticks > summary.ticks ? own.ticks : summary.ticks;
        summary.stuck += own.stuck;
    }
    return summary;
}

fp_plan_unit fp_plan_unit_at(const fp_plan *plan, size_t unit) {
    if (unit >= plan->all.count) {
        return (fp_plan_unit){0};
    }
    const member *own = &plan->all.members[unit];
    return (fp_plan_unit){has_path(plan, unit) ? own->best.count - 1 : 0, own->best.cost,
                          own->lone_cost, own->stuck, own->place};
}

fp_pose fp_plan_pose(const fp_plan *plan, size_t unit, size_t tick) {
    if (has_path(plan, unit)) {
        return pose_after(&plan->all.members[unit].best, tick);
    }
    return unit < plan->all.count ? plan->all.members[unit].start : (fp_pose){0};
}

fp_move fp_plan_move(const fp_plan *plan, size_t unit, size_t tick) {
    if (tick == 0 || tick > fp_plan_unit_at(plan, unit).ticks) {
        return (fp_move){.to = fp_plan_pose(plan, unit, tick)};
    }
    const member *own = &plan->all.members[unit];
    const timed_path *path = &own->best;
    if (move_before(path, tick) == MOVE_NONE) {
        return (fp_move){.to = pose_after(path, tick), .cost = wait_cost(own->kind)};
    }
    /* The mover's own graph may be out of date after an edit. */
    pose_graph graph;
    fp_graph_init(&graph, own->kind->unit, own->start.heading);
    const fp_pose from = pose_after(path, tick - 1);
    return fp_describe_move(&graph, transition_at(&graph, from, pose_index(&graph, from),
                                                  move_before(path, tick), FORWARD));
}

size_t fp_plan_path(const fp_plan *plan, size_t unit, fp_pose *poses, size_t capacity) {
    const size_t count = has_path(plan, unit) ? plan->all.members[unit].best.count : 0;
    for (size_t tick = 0; tick < count && tick < capacity; tick++) {
        poses[tick] = fp_plan_pose(plan, unit, tick);
    }
    return count;
}

size_t fp_plan_waits_for(const fp_plan *plan, size_t unit, size_t tick) {
    const member *members = plan->all.members;
    if (!has_path(plan, unit) || tick == 0 || move_before(&members[unit].best, tick) != MOVE_NONE) {
        return SIZE_MAX;
    }
    const timed_path *path = &members[unit].best;
    for (size_t later = tick; later < path->count; later++) {
        const action early = action_in(&members[unit], path, later);
        for (size_t other = 0; early.made != MOVE_NONE && other < plan->all.count; other++) {
            const action met = action_in(&members[other], &members[other].best, tick);
            fp_cell place;
            if (other != unit && fp_actions_collide(&early, &met, &place)) {
                return other;
            }
        }
        tick += early.made != MOVE_NONE;
    }
    return SIZE_MAX;
}
