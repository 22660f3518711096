/* An explanation, part by part. All but the repair are ordinary searches. */
#include "allocator.h"
#include "explain/repair.h"
#include "moves/moves.h"
#include "search/goal.h"

#include <math.h>
#include <stdio.h>

typedef struct explainer {
    const fp_unit *unit;
    fp_query query;
    pose_graph graph;
    goal_set goal;
    fp_search *search;
    progress work;
    fp_explanation result;
} explainer;

static fp_error search_whole(explainer *state, const fp_unit *unit, const fp_query *query) {
    fp_error error = fp_search_begin(state->search, unit, query);
    while (error == FP_OK &&
           fp_search_advance(state->search, PROGRESS_SLICE) == FP_STATUS_SEARCHING) {
        error = progress_check(&state->work);
    }
    return fp_search_status(state->search) == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY : error;
}

/* Only what is passable matters to whether there is a path, and one cost is quicker. */
static fp_unit_def with_one_cost(const fp_unit *unit) {
    fp_unit_def def = unit->def;
    for (size_t i = 0; i < unit->passable_count; i++) {
        def.costs[unit->passable_kinds[i]] = 1;
    }
    return def;
}

/* A unit like the one that is being explained, with the same links. */
static fp_error build_variant(const explainer *state, const fp_map *map, const fp_unit_def *def,
                              fp_unit **variant) {
    const link_table *table = &state->unit->links;
    return fp_unit_build(map, def, table->links, table->count, variant);
}

/* Each size lies within the next, so if one gets through then so does every smaller one. */
static fp_error find_largest(explainer *state) {
    const fp_map *map = state->unit->map;
    const bool square = map->grid == FP_GRID_SQUARE;
    fp_unit_def def = with_one_cost(state->unit);
    def.turns = false;
    int32_t low = square ? 1 : 0;
    int32_t high = square ? FP_SHAPE_SIDE : FP_MAX_OFFSET;
    fp_error error = FP_OK;
    state->result.largest = -1;
    while (error == FP_OK && low <= high) {
        /* Small sizes first: they are the likely answer, and quick to prepare. */
        const int32_t size = lesser((low + high) / 2, 2 * low);
        char name[32];
        snprintf(name, sizeof name, square ? "%dx%d" : "disc%d", (int)size, (int)size);
        fp_shape_named(map->grid, name, &def.shape);
        fp_unit *probe = NULL;
        error = build_variant(state, map, &def, &probe);
        if (error == FP_OK) {
            error = search_whole(state, probe, &state->query);
        }
        if (error == FP_OK && fp_search_status(state->search) == FP_STATUS_FOUND) {
            state->result.largest = size;
            low = size + 1;
        } else {
            high = size - 1;
        }
        fp_unit_destroy(probe);
    }
    return error;
}

/* Lists the impassable cells under a pose, and returns how many of its cells are off the map. */
static size_t list_blockers(const fp_unit *unit, fp_pose pose, fp_cell_list *list) {
    size_t off_map = 0;
    list->count = 0;
    fp_unit_cells(unit, pose, list->cells, unit->offset_count);
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_cell cell = list->cells[i];
        if (!fp_map_contains(unit->map, cell)) {
            off_map++;
        } else if (unit->def.costs[fp_map_get(unit->map, cell)] == FP_IMPASSABLE) {
            list->cells[list->count++] = cell;
        }
    }
    return off_map;
}

static fp_error find_blockers(explainer *state) {
    const fp_unit *unit = state->unit;
    fp_cell_list *list = &state->result.blockers;
    list->cells = fp_allocate(unit_allocator(unit), unit->offset_count, sizeof *list->cells);
    if (list->cells == NULL) {
        return FP_ERROR_MEMORY;
    }
    if (state->result.status == FP_STATUS_START_BLOCKED) {
        list_blockers(unit, state->query.start, list);
        return FP_OK;
    }
    size_t fewest = SIZE_MAX;
    fp_pose best = state->query.start;
    for (size_t i = fp_goal_pose_count(&state->goal); i-- > 0;) {
        const fp_pose pose = fp_goal_pose(&state->goal, i);
        if (list_blockers(unit, pose, list) == 0 && list->count < fewest) {
            fewest = list->count;
            best = pose;
        }
    }
    /* If every arriving pose is partly off the map, `best` is the start, which has no blockers. */
    list_blockers(unit, best, list);
    return FP_OK;
}

/* Marks what the flood reached, and returns the cheapest of the poses nearest the goal. */
static fp_pose survey_flood(explainer *state) {
    const pose_graph *graph = &state->graph;
    const fp_map *map = state->unit->map;
    const double radius = fp_goal_radius(&state->goal);
    fp_pose best = state->query.start;
    double best_distance = INFINITY;
    double best_cost = 0;
    /* Outward from the goal's row, so that a near pose soon rules out the far ones. */
    for (int32_t i = 0; i < 2 * map->height; i++) {
        const int32_t y = fp_goal_row(&state->goal) + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
        for (int32_t x = 0; x < map->width && y >= 0 && y < map->height; x++) {
            for (fp_pose pose = {{x, y}, graph->first_heading}; pose.heading <= graph->last_heading;
                 pose.heading++) {
                const fp_node node = fp_search_node(state->search, pose);
                if (node.state == FP_NODE_UNSEEN) {
                    continue;
                }
                state->result.reachable[map_index(map, pose.cell)] = 1;
                const double away = fp_goal_distance(&state->goal, pose, radius, best_distance);
                if (away < best_distance || (away == best_distance && node.g < best_cost)) {
                    best = pose;
                    best_distance = away;
                    best_cost = node.g;
                }
            }
        }
    }
    return best;
}

static fp_error find_reach(explainer *state) {
    fp_explanation *result = &state->result;
    fp_query flood = state->query;
    flood.flood = true;
    result->reachable = fp_allocate_zeroed(&result->allocator, map_area(state->unit->map), 1);
    const fp_error error =
        result->reachable == NULL ? FP_ERROR_MEMORY : search_whole(state, state->unit, &flood);
    if (error != FP_OK) {
        return error;
    }
    const fp_pose nearest = survey_flood(state);
    result->nearest_length = fp_search_path_to(state->search, nearest, NULL, 0);
    result->nearest_path =
        fp_allocate(&result->allocator, result->nearest_length, sizeof *result->nearest_path);
    if (result->nearest_path == NULL) {
        return FP_ERROR_MEMORY;
    }
    fp_search_path_to(state->search, nearest, result->nearest_path, result->nearest_length);
    return FP_OK;
}

static bool can_move(const pose_graph *graph, fp_pose from, fp_pose to) {
    move_cursor moves = legal_moves(graph, from, FORWARD, ALL_MOVES);
    for (edge next; next_move(&moves, &next);) {
        if (poses_equal(next.to, to)) {
            return true;
        }
    }
    return false;
}

/* Walks the repaired path backward, so that the last move noted is the first that fails. */
static void note_gap(explainer *state) {
    fp_pose to = fp_search_last_step(state->search).pose;
    for (size_t left = fp_search_path(state->search, NULL, 0); left > 1; left--) {
        const fp_pose from = fp_search_node(state->search, to).parent;
        if (!can_move(&state->graph, from, to)) {
            state->result.has_gap = true;
            state->result.gap_from = from;
            state->result.gap_to = to;
        }
        to = from;
    }
}

static fp_error find_gap(explainer *state) {
    const fp_unit_def def = with_one_cost(state->unit);
    fp_map *repaired = NULL;
    fp_unit *unit = NULL;
    fp_error error = fp_map_copy(state->unit->map, state->unit->map->grid, &repaired);
    for (size_t i = 0; error == FP_OK && i < state->result.clear.count; i++) {
        error = fp_map_set(repaired, state->result.clear.cells[i], FP_FLOOR);
    }
    if (error == FP_OK) {
        error = build_variant(state, repaired, &def, &unit);
    }
    if (error == FP_OK) {
        error = search_whole(state, unit, &state->query);
    }
    if (error == FP_OK) {
        note_gap(state);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(repaired);
    return error;
}

static fp_error explain_failure(explainer *state) {
    fp_graph_init(&state->graph, state->unit, state->query.start.heading);
    fp_goal_init(&state->goal, &state->graph, &state->query);
    const fp_status status = state->result.status;
    fp_error error = status == FP_STATUS_NO_PATH ? FP_OK : find_blockers(state);
    if (error == FP_OK && status != FP_STATUS_START_BLOCKED) {
        state->work.share = 0.3;
        error = find_reach(state);
    }
    if (error == FP_OK) {
        state->work.share = 0.4;
        error = fp_repair(state->unit, &state->query, &state->work, &state->result);
    }
    if (error == FP_OK && status == FP_STATUS_NO_PATH && state->result.repairable) {
        state->work.share = 0.9;
        error = find_gap(state);
    }
    return error;
}

fp_error fp_explain(const fp_unit *unit, const fp_query *query, fp_progress_fn *report,
                    void *context, fp_explanation *explanation) {
    explainer state = {.unit = unit,
                       .query = fp_goal_default_query(query),
                       .work = {.report = report, .context = context},
                       .result.allocator = *unit_allocator(unit)};
    fp_error error = fp_search_create_with(unit_allocator(unit), &state.search);
    if (error == FP_OK) {
        error = search_whole(&state, unit, &state.query);
    }
    if (error == FP_OK) {
        state.result.status = fp_search_status(state.search);
        state.result.repairable = state.result.status == FP_STATUS_FOUND;
        state.work.share = 0.1;
        error = find_largest(&state);
    }
    if (error == FP_OK && state.result.status != FP_STATUS_FOUND) {
        error = explain_failure(&state);
    }
    fp_search_destroy(state.search);
    if (error != FP_OK) {
        fp_explanation_free(&state.result);
    }
    *explanation = state.result;
    return error;
}

void fp_explanation_free(fp_explanation *explanation) {
    fp_deallocate(&explanation->allocator, explanation->blockers.cells);
    fp_deallocate(&explanation->allocator, explanation->reachable);
    fp_deallocate(&explanation->allocator, explanation->nearest_path);
    fp_deallocate(&explanation->allocator, explanation->clear.cells);
    *explanation = (fp_explanation){0};
}
