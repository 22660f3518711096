#include "explain/trial.h"

/* A sealed goal is looked for in this share of the poses. */
enum { POCKET_SHARE = 32 };

typedef struct pocket {
    uint64_t *marks;
    uint32_t *queue;
    size_t count, capacity;
} pocket;

/* False if the pocket is full, or the search has been here. */
static bool add_to_pocket(pocket *flood, const fp_search *search, fp_pose pose) {
    const uint32_t index = pose_index(&search->graph, pose);
    if (bit_at(flood->marks, index)) {
        return true;
    }
    if (flood->count == flood->capacity || has_seen(search, pose)) {
        return false;
    }
    flood->marks[index / 64] |= (uint64_t)1 << index % 64;
    flood->queue[flood->count++] = pack_pose(pose);
    return true;
}

static bool flood_runs_dry(pocket *flood, const fp_search *search) {
    goal_cursor goals = {0};
    for (fp_pose pose; fp_goal_next(&search->goal, &goals, &pose);) {
        if (fp_unit_fits(search->graph.unit, pose) && !add_to_pocket(flood, search, pose)) {
            return false;
        }
    }
    for (size_t i = 0; i < flood->count; i++) {
        move_cursor moves =
            legal_moves(&search->graph, unpack_pose(flood->queue[i]), BACKWARD, ALL_MOVES);
        for (edge next; next_move(&moves, &next);) {
            if (!add_to_pocket(flood, search, next.from)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether few poses lead to the goal, and the search cannot get to any. A short flood backward
 * then saves it a flood of the whole map. */
static bool goal_is_in_a_pocket(explainer *state) {
    const fp_allocator *allocator = unit_allocator(state->unit);
    const size_t poses = state->search->graph.pose_count;
    pocket flood = {.marks = fp_allocate_zeroed(allocator, poses / 64 + 1, sizeof *flood.marks),
                    .queue = fp_allocate(allocator, poses / POCKET_SHARE, sizeof *flood.queue),
                    .capacity = poses / POCKET_SHARE};
    if (flood.marks == NULL || flood.queue == NULL) {
        state->error = FP_ERROR_MEMORY;
    }
    const bool dry = state->error == FP_OK && flood_runs_dry(&flood, state->search);
    fp_deallocate(allocator, flood.marks);
    fp_deallocate(allocator, flood.queue);
    return dry;
}

void fp_trial_spread(explainer *state, const pose_graph *graph, const goal_set *goal,
                     spread *made) {
    if (!fp_spread_create(graph, made)) {
        state->error = FP_ERROR_MEMORY;
        return;
    }
    if (goal == NULL) {
        fp_spread_add(made, state->query.start);
    }
    goal_cursor goals = {0};
    for (fp_pose pose; goal != NULL && fp_goal_next(goal, &goals, &pose);) {
        fp_spread_add(made, pose);
    }
    while (state->error == FP_OK && !fp_spread_advance(made, PROGRESS_SLICE)) {
        state->error = progress_check(&state->work);
    }
}

static bool spreads_to_start(explainer *state) {
    const fp_search *search = state->search;
    spread flood;
    fp_trial_spread(state, &search->graph, &search->goal, &flood);
    const bool connected = state->error == FP_OK &&
                           bit_at(flood.reached, pose_index(&search->graph, state->query.start));
    fp_spread_free(&flood);
    return connected;
}

static void search_to_the_end(explainer *state, bool minds_pockets) {
    while (state->error == FP_OK && state->status == FP_STATUS_SEARCHING) {
        state->status = fp_search_advance(state->search, PROGRESS_SLICE);
        if (state->status == FP_STATUS_OUT_OF_MEMORY) {
            state->error = FP_ERROR_MEMORY;
        } else if (state->status == FP_STATUS_SEARCHING) {
            state->error = progress_check(&state->work);
            if (state->error == FP_OK && minds_pockets && goal_is_in_a_pocket(state)) {
                state->status = FP_STATUS_NO_PATH;
            }
            minds_pockets = false;
        }
    }
}

static bool run_trial(explainer *state, const fp_unit *unit, fp_query query, bool needs_path) {
    state->error = state->error == FP_OK ? progress_check(&state->work) : state->error;
    if (state->error != FP_OK) {
        return false;
    }
    /* A variant has one cost for all terrain, as jump point search needs. */
    if (state->hurries && needs_path && unit == state->variant &&
        fp_unit_jump_error(unit) == FP_OK) {
        query.algorithm = FP_ALGORITHM_JPS;
    }
    state->error = fp_search_begin(state->search, unit, &query);
    state->status = fp_search_status(state->search);
    const bool aims = state->status == FP_STATUS_SEARCHING && !query.flood;
    const bool spreads = aims && can_spread(&state->search->graph);
    if (spreads && !spreads_to_start(state)) {
        state->status = FP_STATUS_NO_PATH;
    } else if (spreads && !needs_path) {
        state->status = FP_STATUS_FOUND;
    }
    search_to_the_end(state, aims && !spreads);
    return state->error == FP_OK && state->status == FP_STATUS_FOUND;
}

static const fp_unit *build_variant(explainer *state, const fp_map *map, const fp_unit_def *def) {
    fp_trial_end(state);
    if (state->error == FP_OK) {
        state->error = fp_unit_build(map, def, &state->variant);
    }
    return state->variant;
}

bool fp_trial(explainer *state, const fp_unit *unit, const fp_query *query) {
    return run_trial(state, unit, *query, true);
}

bool fp_trial_variant(explainer *state, const fp_map *map, const fp_unit_def *def,
                      const fp_query *query) {
    return run_trial(state, build_variant(state, map, def), *query, true);
}

bool fp_trial_connects(explainer *state, const fp_unit *unit, const fp_query *query) {
    return run_trial(state, unit, *query, false);
}

bool fp_trial_variant_connects(explainer *state, const fp_unit_def *def, const fp_query *query) {
    return run_trial(state, build_variant(state, state->unit->map, def), *query, false);
}

void fp_trial_end(explainer *state) {
    fp_unit_destroy(state->variant);
    state->variant = NULL;
}

fp_unit_def fp_trial_definition(const explainer *state) {
    const fp_unit *unit = state->unit;
    fp_unit_def def = unit->def;
    for (size_t i = 0; i < unit->passable_count; i++) {
        def.costs[unit->passable_kinds[i]] = 1;
    }
    return def;
}

bool fp_route_allows(const explainer *state, const edge *next) {
    move_cursor moves = legal_moves(&state->graph, next->from, FORWARD, ALL_MOVES);
    for (edge legal; next_move(&moves, &legal);) {
        if (poses_equal(legal.to, next->to)) {
            return true;
        }
    }
    return false;
}

/* Walks the path backward, so that the last move noted is the first. */
bool fp_trial_first_new_move(const explainer *state, edge *first) {
    bool found = false;
    fp_pose pose;
    fp_path_end(state->search, &pose);
    while (!poses_equal(pose, state->query.start)) {
        const edge arrival = arrival_at(state->search, pose);
        const pose_graph *graph = &state->search->graph;
        const bool jumps = arrival.made == MOVE_JUMP;
        for (int32_t left = jumps ? edge_parts(graph, &arrival) : 1; left > 0; left--) {
            const edge next = jumps ? fp_edge_part(graph, arrival, left) : arrival;
            if (!fp_route_allows(state, &next)) {
                *first = next;
                found = true;
            }
        }
        pose = arrival.from;
    }
    return found;
}
