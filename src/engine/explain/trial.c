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

bool fp_trial(explainer *state, const fp_unit *unit, const fp_query *query) {
    if (state->error == FP_OK) {
        state->error = fp_search_begin(state->search, unit, query);
    }
    state->status = FP_STATUS_SEARCHING;
    for (bool first = true; state->error == FP_OK && state->status == FP_STATUS_SEARCHING;
         first = false) {
        state->status = fp_search_advance(state->search, PROGRESS_SLICE);
        if (state->status == FP_STATUS_OUT_OF_MEMORY) {
            state->error = FP_ERROR_MEMORY;
        } else if (state->status == FP_STATUS_SEARCHING) {
            state->error = progress_check(&state->work);
            if (state->error == FP_OK && first && !query->flood && goal_is_in_a_pocket(state)) {
                state->status = FP_STATUS_NO_PATH;
            }
        }
    }
    return state->error == FP_OK && state->status == FP_STATUS_FOUND;
}

bool fp_trial_variant(explainer *state, const fp_map *map, const fp_unit_def *def,
                      const fp_query *query) {
    fp_trial_end(state);
    if (state->error == FP_OK) {
        state->error = fp_unit_build(map, def, &state->variant);
    }
    return fp_trial(state, state->variant, query);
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
        if (!fp_route_allows(state, &arrival)) {
            *first = arrival;
            found = true;
        }
        pose = arrival.from;
    }
    return found;
}
