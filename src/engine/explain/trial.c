/* Runs the trials of an explanation, on variants of the unit and of the query. */
#include "explain/trial.h"

/* How many words a side floods in its turn. */
enum { FLOOD_SLICE = PROGRESS_SLICE / 64 };

fp_error fp_problem_set(problem *asked, const fp_unit *unit, const fp_query *query) {
    const fp_allocator *allocator = unit_allocator(unit);
    if (query->blocked_count > 0) {
        unit =
            fp_mask_block(&asked->blocked, allocator, unit, query->blocked, query->blocked_count);
    }
    if (unit == NULL) {
        return FP_ERROR_MEMORY;
    }
    fp_graph_init(&asked->graph, unit, query->start.heading);
    if (!fp_goal_init(&asked->goal, allocator, &asked->graph, query)) {
        return FP_ERROR_MEMORY;
    }
    asked->start = query->start;
    asked->status = !fp_unit_fits(unit, query->start)           ? FP_STATUS_START_BLOCKED
                    : fp_goal_enclose(&asked->goal, true, NULL) ? FP_STATUS_SEARCHING
                                                                : FP_STATUS_GOAL_BLOCKED;
    fp_goal_enclose(&asked->goal, false, NULL);
    return FP_OK;
}

void fp_problem_free(problem *asked, const fp_allocator *allocator) {
    fp_flood_free(&asked->sides[FORWARD]);
    fp_flood_free(&asked->sides[BACKWARD]);
    fp_goal_free(&asked->goal, allocator);
    fp_mask_free(&asked->blocked, allocator);
    *asked = (problem){0};
}

static bool begin_at_goal(problem *asked, const uint64_t *others) {
    bit_flood *side = &asked->sides[BACKWARD];
    if (!fp_flood_create(&asked->graph, BACKWARD, side)) {
        return false;
    }
    side->others = others;
    goal_cursor goals = {0};
    for (fp_pose pose; fp_goal_next(&asked->goal, &goals, &pose);) {
        fp_flood_add(side, pose);
    }
    return true;
}

fp_error fp_problem_connect(problem *asked, const progress *work) {
    bit_flood *sides = asked->sides;
    if (asked->status != FP_STATUS_SEARCHING) {
        return FP_OK;
    }
    if (!fp_flood_create(&asked->graph, FORWARD, &sides[FORWARD]) ||
        !begin_at_goal(asked, sides[FORWARD].reached)) {
        return FP_ERROR_MEMORY;
    }
    sides[FORWARD].others = sides[BACKWARD].reached;
    fp_flood_add(&sides[FORWARD], asked->start);
    fp_error error = FP_OK;
    for (direction way = BACKWARD;
         error == FP_OK && !flood_has_ended(&sides[FORWARD]) && !flood_has_ended(&sides[BACKWARD]);
         way = way == FORWARD ? BACKWARD : FORWARD) {
        fp_flood_advance(&sides[way], FLOOD_SLICE);
        error = progress_check(work);
    }
    asked->status = sides[FORWARD].met || sides[BACKWARD].met ? FP_STATUS_FOUND : FP_STATUS_NO_PATH;
    return error;
}

fp_error fp_problem_finish(problem *asked, direction side, const progress *work) {
    fp_error error = FP_OK;
    while (error == FP_OK && !flood_has_ended(&asked->sides[side])) {
        fp_flood_advance(&asked->sides[side], FLOOD_SLICE);
        error = progress_check(work);
    }
    return error;
}

/* Finds a move from one of these poses, which do not arrive, to one that leads to the goal without
 * coming back to them. The status becomes FP_STATUS_FOUND or FP_STATUS_NO_PATH. */
static fp_error find_exit(problem *asked, const uint64_t *poses, const progress *work,
                          transition *way_out) {
    const bit_flood *side = &asked->sides[BACKWARD];
    const fp_error error =
        begin_at_goal(asked, poses) ? fp_problem_finish(asked, BACKWARD, work) : FP_ERROR_MEMORY;
    asked->status = side->met ? FP_STATUS_FOUND : FP_STATUS_NO_PATH;
    if (side->met) {
        const fp_pose from = fp_indexed_pose(&asked->graph, side->meeting);
        move_cursor moves = legal_moves(&asked->graph, from, FORWARD, ALL_MOVES);
        while (next_move(&moves, way_out) && !bit_at(side->reached, way_out->to_index)) {
        }
    }
    return error;
}

/* `def` is NULL for the route's own unit. */
static bool begin_trial(explainer *state, const fp_unit_def *def, fp_cell_list opened,
                        const fp_query *query) {
    fp_trial_end(state);
    state->error = state->error == FP_OK ? progress_check(&state->work) : state->error;
    if (state->error == FP_OK && def != NULL) {
        const unit_variation like = {state->unit, opened.cells, opened.count, query->start.heading};
        state->error = fp_unit_vary(&like, def, &state->variant);
    }
    if (state->error == FP_OK) {
        state->error =
            fp_problem_set(&state->trial, def == NULL ? state->unit : state->variant, query);
    }
    return state->error == FP_OK;
}

static bool trial_connects(explainer *state) {
    state->error = fp_problem_connect(&state->trial, &state->work);
    return state->error == FP_OK && state->trial.status == FP_STATUS_FOUND;
}

bool fp_trial(explainer *state, const fp_query *query) {
    return fp_trial_variant(state, NULL, query);
}

bool fp_trial_variant(explainer *state, const fp_unit_def *def, const fp_query *query) {
    return begin_trial(state, def, (fp_cell_list){0}, query) && trial_connects(state);
}

bool fp_trial_exactly(explainer *state, const fp_unit *unit, const fp_query *query) {
    fp_trial_end(state);
    if (state->error == FP_OK) {
        state->error = fp_problem_set(&state->trial, unit, query);
    }
    return state->error == FP_OK && trial_connects(state) &&
           (!uses_rounds(unit, query) || fp_trial_search(state, unit, query));
}

void fp_trial_end(explainer *state) {
    fp_problem_free(&state->trial, unit_allocator(state->unit));
    fp_unit_destroy(state->variant);
    state->variant = NULL;
}

bool fp_trial_search(explainer *state, const fp_unit *unit, const fp_query *query) {
    if (state->error == FP_OK) {
        state->error = fp_search_begin(state->search, unit, query);
    }
    fp_status status = FP_STATUS_SEARCHING;
    while (state->error == FP_OK && status == FP_STATUS_SEARCHING) {
        status = fp_search_advance(state->search, PROGRESS_SLICE);
        state->error =
            status == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY : progress_check(&state->work);
    }
    return state->error == FP_OK && status == FP_STATUS_FOUND;
}

fp_unit_def fp_trial_definition(const explainer *state) {
    const fp_unit *unit = state->unit;
    fp_unit_def def = unit->def;
    for (size_t i = 0; i < unit->passable_count; i++) {
        def.costs[unit->passable_kinds[i]] = 1;
    }
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        def.edge_costs[kind] = def.edge_costs[kind] == FP_SHUT ? FP_SHUT : 0;
    }
    def.climb_cost = 0;
    return def;
}

/* Whether the unit can get to a pose now. A route with a blocked goal has no floods, but the only
 * change tried for it is turning, so any pose with the start's heading counts. */
static bool is_reachable(const problem *route, fp_pose pose) {
    if (route->status != FP_STATUS_NO_PATH) {
        return pose.heading == route->start.heading;
    }
    return graph_holds(&route->graph, pose) &&
           bit_at(route->sides[FORWARD].reached, pose_index(&route->graph, pose));
}

static bool finish_start_side(explainer *state) {
    state->error = fp_problem_finish(&state->route, FORWARD, &state->work);
    return state->error == FP_OK;
}

bool fp_trial_route_allows(const explainer *state, const transition *next) {
    move_cursor moves = legal_moves(&state->route.graph, next->from, FORWARD, ALL_MOVES);
    for (transition legal; next_move(&moves, &legal);) {
        if (poses_equal(legal.to, next->to)) {
            return true;
        }
    }
    return false;
}

/* Floods back from the trial's goal to what the route's unit can reach, with no search. */
static bool flood_to_way_out(explainer *state, transition *way_out) {
    if (finish_start_side(state)) {
        state->error =
            find_exit(&state->trial, state->route.sides[FORWARD].reached, &state->work, way_out);
    }
    return state->error == FP_OK && state->trial.status == FP_STATUS_FOUND;
}

bool fp_trial_way_out(explainer *state, const fp_unit_def *def, transition *way_out) {
    if (!begin_trial(state, def, (fp_cell_list){0}, &state->query)) {
        return false;
    }
    /* A variant that turns when the unit does not numbers its poses in another way. */
    if (state->brief && def->turns == state->unit->def.turns) {
        return flood_to_way_out(state, way_out);
    }
    if (!trial_connects(state) || !finish_start_side(state) ||
        !fp_trial_search(state, state->variant, &state->query)) {
        return false;
    }
    fp_path_end(state->search, &way_out->from);
    do {
        *way_out = arrival_at(state->search, way_out->from);
    } while (!is_reachable(&state->route, way_out->from));
    return true;
}

/* Sets the trial to the repaired route, and returns its unit; NULL after an error. */
static const fp_unit *begin_repaired(explainer *state) {
    if (state->draft.unit == NULL) {
        const fp_unit_def def = fp_trial_definition(state);
        return begin_trial(state, &def, state->result.clear, &state->query) ? state->variant : NULL;
    }
    fp_trial_end(state);
    if (state->error == FP_OK) {
        state->error = fp_problem_set(&state->trial, state->draft.unit, &state->query);
    }
    return state->error == FP_OK ? state->draft.unit : NULL;
}

bool fp_trial_gap(explainer *state, transition *gap) {
    const fp_unit *repaired = begin_repaired(state);
    if (repaired == NULL) {
        return false;
    }
    if (state->brief) {
        return flood_to_way_out(state, gap);
    }
    fp_pose pose;
    if (!fp_trial_search(state, repaired, &state->query) || !fp_path_end(state->search, &pose)) {
        return false;
    }
    /* Backward, so that the last move noted is the first. */
    while (!poses_equal(pose, state->query.start)) {
        const transition arrival = arrival_at(state->search, pose);
        if (!fp_trial_route_allows(state, &arrival)) {
            *gap = arrival;
        }
        pose = arrival.from;
    }
    return true;
}
