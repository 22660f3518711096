/* An explanation, part by part. */
#include "explain/cause.h"
#include "explain/repair/repair.h"
#include "explain/survey.h"
#include "search/search.h"

#include <stdio.h>

/* Up to this size there is no time to save, and a brief explanation agrees with a full one. */
enum { SMALL_MAP_AREA = 128 * 128 };

/* One cell that steps any way, and the route for it. */
static fp_unit_def plain_walker(const explainer *state, fp_query *query) {
    fp_unit_def def = fp_trial_definition(state);
    def.shape = (fp_shape){{0}};
    def.turns = def.facing.enabled = false;
    *query = state->query;
    query->has_goal_heading = false;
    return def;
}

/* One cell that may cut any corner can follow the anchor of any unit. If even that gets nowhere
 * near the goal, this one search stands for many. */
static bool is_sealed(explainer *state) {
    fp_query query;
    fp_unit_def def = plain_walker(state, &query);
    def.rules.corners = FP_CORNERS_ALWAYS;
    if (query.arrive == FP_ARRIVE_COVER) {
        query.range = lesser(query.range + state->unit->reach, FP_MAX_RANGE);
    }
    return !fp_trial_variant(state, &def, &query);
}

/* Each size lies within the next, so if one gets through then so does every smaller one. */
static void find_largest(explainer *state) {
    const fp_map *map = state->unit->map;
    const bool square = map->grid == FP_GRID_SQUARE;
    fp_query query;
    fp_unit_def def = plain_walker(state, &query);
    int32_t low = square ? 1 : 0;
    int32_t high = square ? FP_SHAPE_SIDE : FP_MAX_OFFSET;
    state->result.largest = -1;
    while (state->error == FP_OK && !state->sealed && low <= high) {
        /* Small sizes first: they are the likely answer, and quick to prepare. */
        const int32_t size = lesser((low + high) / 2, 2 * low);
        char name[32];
        snprintf(name, sizeof name, square ? "%dx%d" : "disc%d", (int)size, (int)size);
        fp_shape_named(map->grid, name, &def.shape);
        if (fp_trial_variant(state, &def, &query)) {
            state->result.largest = size;
            low = size + 1;
        } else {
            high = size - 1;
        }
    }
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

static void find_blockers(explainer *state) {
    const fp_unit *unit = state->unit;
    fp_cell_list *list = &state->result.blockers;
    list->cells = fp_allocate(unit_allocator(unit), unit->offset_count, sizeof *list->cells);
    if (list->cells == NULL) {
        state->error = FP_ERROR_MEMORY;
        return;
    }
    if (state->result.status == FP_STATUS_START_BLOCKED) {
        if (list_blockers(unit, state->query.start, list) > 0) {
            state->result.cause = FP_CAUSE_START_OFF_MAP;
        }
        return;
    }
    size_t fewest = SIZE_MAX;
    fp_pose best = state->query.start;
    goal_cursor goals = {0};
    for (fp_pose pose; fp_goal_next(&state->route.goal, &goals, &pose);) {
        if (list_blockers(unit, pose, list) == 0 && list->count < fewest) {
            fewest = list->count;
            best = pose;
        }
    }
    /* If every arriving pose is partly off the map, `best` is the start, which has no blockers. */
    list_blockers(unit, best, list);
}

/* Of an arc, the gap is the first step that does not fit, or else the turn. */
static void note_gap(explainer *state, edge whole) {
    const pose_graph *graph = &state->route.graph;
    edge gap = fp_edge_part(graph, whole, 1);
    for (int32_t part = 2; part <= edge_parts(graph, &whole) && fp_unit_fits(graph->unit, gap.to);
         part++) {
        gap = fp_edge_part(graph, whole, part);
    }
    state->result.has_gap = true;
    state->result.gap_from = gap.from;
    state->result.gap_to = gap.to;
}

/* Floor is no help to a boat, but the cells that stop it are still worth naming. */
static void find_repair(explainer *state) {
    fp_explanation *result = &state->result;
    const bool crosses_floor = state->unit->def.costs[FP_FLOOR] != FP_IMPASSABLE;
    if (!crosses_floor && result->status != FP_STATUS_NO_PATH) {
        return;
    }
    fp_trial_end(state);
    problem *route = &state->route;
    repair_hints hints = {0};
    if (route->status == FP_STATUS_NO_PATH && route->graph.other_moves == 0 &&
        !state->unit->def.facing.enabled) {
        state->error = fp_problem_finish(route, FORWARD, &state->work);
        if (state->error == FP_OK) {
            state->error = fp_problem_finish(route, BACKWARD, &state->work);
        }
        hints = (repair_hints){.sides = route->sides, .digs_from_border = state->hurries};
    }
    bool found = false;
    if (state->error == FP_OK) {
        state->error = fp_repair(state->unit, &state->query, hints, &state->work,
                                 crosses_floor ? &result->clear : &result->culprits, &found);
    }
    result->repairable = found && crosses_floor;
}

static void explain_failure(explainer *state, bool surveys) {
    const fp_status status = state->result.status;
    if (status != FP_STATUS_NO_PATH) {
        find_blockers(state);
    }
    if (state->error == FP_OK && status != FP_STATUS_START_BLOCKED && surveys) {
        state->work.share = 0.3;
        fp_survey(state);
    }
    if (state->error == FP_OK) {
        state->work.share = 0.4;
        find_repair(state);
    }
    state->work.share = 0.9;
    edge gap;
    if (status == FP_STATUS_NO_PATH && state->result.repairable && fp_trial_gap(state, &gap)) {
        note_gap(state, gap);
    }
    if (state->error == FP_OK) {
        fp_find_cause(state);
    }
}

static fp_error settle_route(explainer *state) {
    fp_error error = fp_query_check(state->unit, &state->query);
    if (error == FP_OK) {
        error = fp_problem_set(&state->route, state->unit, &state->query);
    }
    return error == FP_OK ? fp_problem_connect(&state->route, &state->work) : error;
}

static fp_error explain(const fp_unit *unit, const fp_query *query, progress work, bool surveys,
                        fp_explanation *explanation) {
    const fp_allocator *allocator = unit_allocator(unit);
    explainer state = {.unit = unit,
                       .query = fp_goal_default_query(query),
                       .hurries = !surveys && map_area(unit->map) > SMALL_MAP_AREA,
                       .work = work,
                       .result.allocator = *allocator};
    state.error = fp_search_create_with(allocator, &state.search);
    state.error = state.error == FP_OK ? settle_route(&state) : state.error;
    const bool found = state.route.status == FP_STATUS_FOUND;
    state.result.repairable = found;
    state.result.status = state.route.status;
    state.work.share = 0.1;
    state.sealed = state.route.status == FP_STATUS_NO_PATH && is_sealed(&state);
    find_largest(&state);
    if (state.error == FP_OK && !found) {
        explain_failure(&state, surveys);
    }
    fp_search_destroy(state.search);
    fp_trial_end(&state);
    fp_problem_free(&state.route, allocator);
    if (state.error != FP_OK) {
        fp_explanation_free(&state.result);
    }
    *explanation = state.result;
    return state.error;
}

fp_error fp_explain(const fp_unit *unit, const fp_query *query, fp_progress_fn *report,
                    void *context, fp_explanation *explanation) {
    return explain(unit, query, (progress){report, context, 0}, true, explanation);
}

fp_error fp_explain_briefly(const fp_unit *unit, const fp_query *query, fp_progress_fn *report,
                            void *context, fp_explanation *explanation) {
    return explain(unit, query, (progress){report, context, 0}, false, explanation);
}

void fp_explanation_free(fp_explanation *explanation) {
    fp_deallocate(&explanation->allocator, explanation->blockers.cells);
    fp_deallocate(&explanation->allocator, explanation->reachable);
    fp_deallocate(&explanation->allocator, explanation->nearest_path);
    fp_deallocate(&explanation->allocator, explanation->clear.cells);
    fp_deallocate(&explanation->allocator, explanation->culprits.cells);
    *explanation = (fp_explanation){0};
}
