#include "search/planning.h"

#include <level/message.h>
#include <platform/process.h>

#include <string.h>

/* In slices. A plan is improved for GRACE even while it is watched, since the first can be poor. */
enum { GRACE = SLICES_A_SECOND / 20, MOST_OUTDATED = SLICES_A_SECOND / 4 };

/* A smaller share of the cost is kept, but is no reason to go on. */
static const double least_gain = 0.001;

/* Reading a movement. */

uint32_t movement_ticks(movement shown) {
    const lone_ways *alone = &shown.plan->alone;
    return !shown.alone ? (uint32_t)shown.plan->summary.ticks : alone->is_whole ? alone->ticks : 0;
}

fp_pose movement_pose(movement shown, size_t unit, uint32_t tick) {
    const group_plan *plan = shown.plan;
    return shown.alone && plan->alone.is_whole
               ? lone_pose(&plan->alone, unit, tick)
               : fp_plan_pose(plan->group.plan, unit, shown.alone ? 0 : tick);
}

uint32_t movement_arrival(movement shown, size_t unit) {
    const group_plan *plan = shown.plan;
    return !shown.alone           ? (uint32_t)fp_plan_unit_at(plan->group.plan, unit).ticks
           : plan->alone.is_whole ? lone_ticks(&plan->alone, unit)
                                  : 0;
}

bool movement_waits(movement shown, size_t unit, uint32_t tick) {
    return tick > 0 && tick < movement_arrival(shown, unit) &&
           same_pose(movement_pose(shown, unit, tick - 1), movement_pose(shown, unit, tick));
}

bool movement_is_stuck(movement shown) {
    const group_plan *plan = shown.plan;
    return !shown.alone && !has_plan(plan) && plan->summary.stuck > 0 &&
           (plan->is_at_rest || plan->slices >= MOST_OUTDATED);
}

bool member_is_stuck(movement shown, size_t unit) {
    return movement_is_stuck(shown) && fp_plan_unit_at(shown.plan->group.plan, unit).stuck;
}

size_t member_of_route(const fp_group *group, size_t route) {
    for (size_t unit = 0; unit < group->count; unit++) {
        if (group->routes[unit] == route) {
            return unit;
        }
    }
    return SIZE_MAX;
}

size_t member_at_cell(movement shown, fp_cell cell, uint32_t tick) {
    const fp_group *group = &shown.plan->group;
    for (size_t unit = group->count; unit-- > 0;) {
        const fp_grid grid = fp_map_grid(group->level->map);
        const fp_unit_def *def = fp_unit_definition(member_unit(group, unit));
        const fp_pose pose = movement_pose(shown, unit, tick);
        const fp_offset offset = fp_grid_between(grid, pose.cell, cell);
        if (fp_shape_has(&def->shape,
                         fp_grid_turn(grid, offset, def->fixed_shape ? 0 : -pose.heading))) {
            return unit;
        }
    }
    return SIZE_MAX;
}

/* Counting where units wait. */

static int by_cell(const void *first, const void *second) {
    const fp_cell a = ((const waiting_place *)first)->cell;
    const fp_cell b = ((const waiting_place *)second)->cell;
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

static bool add_wait(waiting_places *waits, const fp_unit *unit, fp_pose pose, uint32_t ticks) {
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_unit_cells(unit, pose, cells, FP_MAX_SHAPE_CELLS);
    waiting_place *items =
        grown(waits->items, &waits->capacity, waits->count + count, sizeof *items);
    for (size_t i = 0; items != NULL && i < count; i++) {
        waits->items = items;
        items[waits->count++] = (waiting_place){cells[i], ticks};
    }
    return items != NULL;
}

static void merge_waits(waiting_places *waits) {
    size_t kept = 0;
    qsort(waits->items, waits->count, sizeof *waits->items, by_cell);
    for (size_t i = 0; i < waits->count; i++) {
        if (kept > 0 && same_cell(waits->items[kept - 1].cell, waits->items[i].cell)) {
            waits->items[kept - 1].ticks += waits->items[i].ticks;
        } else {
            waits->items[kept++] = waits->items[i];
        }
        const uint32_t ticks = waits->items[kept - 1].ticks;
        waits->most_ticks = ticks > waits->most_ticks ? ticks : waits->most_ticks;
    }
    waits->count = kept;
}

static bool count_waits(group_plan *plan) {
    waiting_places *waits = &plan->waits;
    *waits = (waiting_places){.items = waits->items,
                              .capacity = waits->capacity,
                              .improvements = plan->summary.improvements,
                              .slice = plan->slices};
    fp_pose *poses = malloc((plan->summary.ticks + 1) * sizeof *poses);
    bool whole = poses != NULL;
    for (size_t unit = 0; whole && unit < plan->group.count; unit++) {
        const size_t count = fp_plan_path(plan->group.plan, unit, poses, plan->summary.ticks + 1);
        for (size_t tick = 1, since = 0; whole && tick < count; tick++) {
            if (!same_pose(poses[tick], poses[since])) {
                whole = tick == since + 1 || add_wait(waits, member_unit(&plan->group, unit),
                                                      poses[since], (uint32_t)(tick - since - 1));
                since = tick;
            }
        }
    }
    free(poses);
    if (waits->count > 0) {
        merge_waits(waits);
    }
    return whole;
}

/* One plan's work. */

/* Keeps the copy of the level, which is quicker to update than to make. */
static void clear_plan(group_plan *plan) {
    lone_ways_free(&plan->alone);
    fp_group_free(&plan->group);
    free(plan->blocks);
    free(plan->waits.items);
    *plan = (group_plan){.level = plan->level, .revision = plan->revision};
}

static void refuse_for_memory(group_plan *plan) {
    clear_plan(plan);
    plan->is_begun = plan->is_at_rest = true;
    fp_fail(&plan->refusal, "There is not enough memory to plan the group.");
}

static cell_box block_of(const fp_unit *unit) {
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const size_t count =
        fp_shape_offsets(&fp_unit_definition(unit)->shape, offsets, FP_MAX_SHAPE_CELLS);
    cell_box box = no_cells();
    for (size_t i = 0; i < count; i++) {
        box = box_with_offset(box, offsets[i]);
    }
    return count == box_area(box) ? box : no_cells();
}

/* Says in the window's words what a route has that the planner does not take. */
static void word_refusal(fp_message *text, const fp_level *level, const char *name) {
    for (size_t i = 0; i < level->route_count; i++) {
        const fp_route *route = &level->routes[i];
        const fp_level_unit *unit = &level->units[route->unit];
        if (!fp_route_is_in_group(route, name)) {
            continue;
        }
        if (unit->points > 0 || unit->turn_run > 0) {
            fp_fail(text,
                    "“%.60s” cannot move with a group: its unit, “%.60s”, %s. Change the unit, "
                    "or take the route out of the group.",
                    route->name, unit->name,
                    unit->points > 0 ? "has points for each round"
                                     : "needs straight steps before a turn");
            return;
        }
        if (route->is_lost || route->pass_count + route->extra_count > 0) {
            fp_fail(text, "“%.60s” cannot move with a group: %s, or take it out of the group.",
                    route->name,
                    route->is_lost ? "a name in it does not find its place. Mend that"
                                   : "it has allies or danger. Remove them");
            return;
        }
    }
}

static void begin_plan(planning *work, const document *doc) {
    group_plan *plan = &work->plans[work->newest];
    const char *name = doc->level->routes[work->first_route].group;
    plan->is_begun = true;
    plan->last_slice = work->most_slices;
    word_refusal(&plan->refusal, doc->level, name);
    plan->is_at_rest = plan->refusal.text[0] != '\0';
    if (plan->is_at_rest) {
        return;
    }
    plan->blocks = calloc(doc->level->unit_count, sizeof *plan->blocks);
    if (plan->blocks == NULL || !document_update_copy(doc, &plan->level, &plan->revision)) {
        refuse_for_memory(plan);
        return;
    }
    fp_message cause = {""};
    if (fp_group_create(plan->level, name, SIZE_MAX, 0, &plan->group, &cause) != FP_OK) {
        fp_fail(&plan->refusal, "Cannot plan the group: %s.", cause.text);
        plan->is_at_rest = true;
    }
    for (size_t i = 0; i < plan->group.unit_count; i++) {
        plan->blocks[i] =
            plan->group.units[i] != NULL ? block_of(plan->group.units[i]) : no_cells();
    }
}

/* When the list is full, every other sample goes. */
static void note_cost(group_plan *plan) {
    const double cost = plan->summary.cost;
    if (plan->cost_count == 0 || cost < plan->gained_cost * (1 - least_gain)) {
        plan->gained_cost = cost;
        plan->last_gain = plan->slices;
    }
    if (plan->cost_count == COST_SAMPLES) {
        plan->cost_count /= 2;
        for (size_t i = 1; i < plan->cost_count; i++) {
            plan->costs[i] = plan->costs[2 * i];
        }
    }
    plan->costs[plan->cost_count++] = (cost_sample){plan->slices, cost};
}

/* How many slices without a gain end the work. A larger group takes longer to find one. */
static uint32_t patience(const group_plan *plan) {
    return (uint32_t)lesser(SLICES_A_SECOND / 10 + 20 * (int32_t)plan->group.count,
                            2 * SLICES_A_SECOND);
}

static void advance_plan(group_plan *plan) {
    const uint64_t before = plan->summary.improvements;
    const fp_plan_state state = (before > 0 ? fp_plan_advance : fp_plan_find)(
        plan->group.plan, FP_PLAN_STEPS_PER_SECOND / SLICES_A_SECOND);
    plan->summary = fp_plan_summarize(plan->group.plan);
    plan->slices += plan->summary.set_up >= 1;
    if (plan->summary.improvements > before) {
        note_cost(plan);
    }
    plan->is_at_rest = state >= FP_PLAN_OPTIMAL || plan->slices >= plan->last_slice ||
                       (has_plan(plan) && plan->slices >= plan->last_gain + patience(plan));
    if (state == FP_PLAN_OUT_OF_MEMORY && !has_plan(plan)) {
        refuse_for_memory(plan);
    }
}

bool can_be_extended(const group_plan *plan) {
    return plan->is_at_rest && plan->group.plan != NULL &&
           fp_plan_status(plan->group.plan) < FP_PLAN_OPTIMAL;
}

/* Choosing what to do next. */

static bool lacks_ways(const group_plan *plan, planning_needs needs) {
    return needs.alone && plan->group.count > 0 && !plan->alone.is_whole;
}

static bool lacks_waits(const group_plan *plan, planning_needs needs) {
    return needs.waits && plan->waits.improvements != plan->summary.improvements;
}

static bool may_improve(const group_plan *plan, planning_needs needs) {
    return !plan->is_at_rest &&
           !(needs.holds_plan && has_plan(plan) && plan->slices >= plan->costs[0].slice + GRACE);
}

static bool has_work(const group_plan *plan, planning_needs needs) {
    return may_improve(plan, needs) || lacks_ways(plan, needs) || lacks_waits(plan, needs);
}

bool planning_is_busy(const planning *work, planning_needs needs) {
    return work->is_asked &&
           (!planning_is_current(work) || has_work(&work->plans[work->newest], needs));
}

/* Counting the waits takes many slices' time in a large group, so it is not done for every plan. */
static void do_slice(planning *work, const document *doc, planning_needs needs) {
    group_plan *plan = &work->plans[work->newest];
    const bool waits_are_due = !may_improve(plan, needs) || plan->waits.improvements == 0 ||
                               plan->slices >= plan->waits.slice + MOST_OUTDATED;
    bool whole = true;
    if (!plan->is_begun) {
        begin_plan(work, doc);
    } else if (lacks_ways(plan, needs)) {
        whole = lone_ways_advance(&plan->alone, &plan->group);
    } else if (lacks_waits(plan, needs) && waits_are_due) {
        whole = count_waits(plan);
    } else {
        advance_plan(plan);
    }
    if (!whole) {
        refuse_for_memory(plan);
    }
}

static bool is_worth_showing(const group_plan *plan, planning_needs needs) {
    return needs.alone && plan->group.count > 0
               ? plan->alone.is_whole
               : plan->is_at_rest || has_plan(plan) || plan->slices >= MOST_OUTDATED;
}

void planning_advance(planning *work, const document *doc, planning_needs needs, double deadline) {
    for (bool first = true;
         planning_is_busy(work, needs) && (first || fp_clock_seconds() < deadline); first = false) {
        if (has_work(&work->plans[work->newest], needs)) {
            do_slice(work, doc, needs);
        }
        if (!planning_is_current(work) && is_worth_showing(&work->plans[work->newest], needs)) {
            clear_plan(&work->plans[work->shown]);
            work->shown = work->newest;
        }
    }
}

void planning_extend(planning *work) {
    group_plan *plan = &work->plans[work->newest];
    if (can_be_extended(plan)) {
        plan->is_at_rest = false;
        plan->last_slice = 2 * plan->slices + SLICES_A_SECOND;
        plan->last_gain = plan->last_slice;
    }
}

void planning_free(planning *work) {
    for (size_t i = 0; i < COUNT_OF(work->plans); i++) {
        clear_plan(&work->plans[i]);
        fp_level_destroy(work->plans[i].level);
    }
    *work = (planning){.most_slices = work->most_slices};
}

bool planning_ask(planning *work, const document *doc, size_t route) {
    const fp_level *level = doc->level;
    if (route >= level->route_count || level->routes[route].group == NULL) {
        planning_free(work);
        return false;
    }
    size_t first = 0;
    while (!fp_route_is_in_group(&level->routes[first], level->routes[route].group)) {
        first++;
    }
    const bool same = work->is_asked && first == work->first_route &&
                      !change_log_since(&doc->log, work->revision).whole_map;
    if (same && work->revision == doc->revision) {
        return true;
    }
    if (!same) {
        planning_free(work);
    } else if (planning_shown(work)->is_begun) {
        work->newest = 1 - work->shown;
    }
    clear_plan(&work->plans[work->newest]);
    work->is_asked = true;
    work->revision = doc->revision;
    work->first_route = first;
    return same;
}
