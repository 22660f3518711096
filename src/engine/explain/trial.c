#include "explain/trial.h"

/* `def` is NULL for the route's own unit. */
static bool begin_trial(explainer *state, const fp_unit_def *def, fp_cell_list opened,
                        const fp_query *query) {
    fp_trial_end(state);
    state->error = state->error == FP_OK ? progress_check(&state->work) : state->error;
    if (state->error == FP_OK && def != NULL) {
        const unit_likeness like = {state->unit, opened.cells, opened.count, query->start.heading};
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
    return def;
}

/* A blocked goal is tried only with turning, and has no sides: what is new is another heading. */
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

bool fp_trial_route_allows(const explainer *state, const edge *next) {
    move_cursor moves = legal_moves(&state->route.graph, next->from, FORWARD, ALL_MOVES);
    for (edge legal; next_move(&moves, &legal);) {
        if (poses_equal(legal.to, next->to)) {
            return true;
        }
    }
    return false;
}

/* Spreads back from the trial's goal to what the route's unit can reach, with no search. */
static bool spread_to_way_out(explainer *state, edge *way_out) {
    if (finish_start_side(state)) {
        state->error = fp_problem_find_exit(&state->trial, state->route.sides[FORWARD].reached,
                                            &state->work, way_out);
    }
    return state->error == FP_OK && state->trial.status == FP_STATUS_FOUND;
}

bool fp_trial_way_out(explainer *state, const fp_unit_def *def, edge *way_out) {
    if (!begin_trial(state, def, (fp_cell_list){0}, &state->query)) {
        return false;
    }
    /* A variant that turns when the unit does not numbers its poses in another way. */
    if (state->hurries && def->turns == state->unit->def.turns) {
        return spread_to_way_out(state, way_out);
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

bool fp_trial_gap(explainer *state, edge *gap) {
    const fp_unit_def def = fp_trial_definition(state);
    if (!begin_trial(state, &def, state->result.clear, &state->query)) {
        return false;
    }
    if (state->hurries) {
        return spread_to_way_out(state, gap);
    }
    fp_pose pose;
    if (!fp_trial_search(state, state->variant, &state->query) ||
        !fp_path_end(state->search, &pose)) {
        return false;
    }
    /* Backward, so that the last move noted is the first. */
    while (!poses_equal(pose, state->query.start)) {
        const edge arrival = arrival_at(state->search, pose);
        if (!fp_trial_route_allows(state, &arrival)) {
            *gap = arrival;
        }
        pose = arrival.from;
    }
    return true;
}
