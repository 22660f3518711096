#include "obstruction.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct inquiry {
    const fp_unit *unit;
    fp_query query;
    fp_search *search;
    progress work;
    fp_explanation result;
} inquiry;

static fp_error search_whole(inquiry *state, const fp_unit *unit, const fp_query *query) {
    fp_error error = fp_search_begin(state->search, unit, query);
    while (error == FP_OK &&
           fp_search_advance(state->search, PROGRESS_SLICE) == FP_STATUS_SEARCHING) {
        error = progress_check(&state->work);
    }
    return fp_search_status(state->search) == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY : error;
}

/* Only what is passable matters to whether there is a path, and one cost is quicker. */
static fp_unit_def unpriced(const fp_unit *unit) {
    fp_unit_def def = unit->def;
    for (size_t i = 0; i < unit->passable_count; i++) {
        def.costs[unit->passable_kinds[i]] = 1;
    }
    return def;
}

/* Each size lies within the next, so if one gets through then so does every smaller one. */
static fp_error find_largest(inquiry *state) {
    const fp_map *map = state->unit->map;
    const bool square = map->grid == FP_GRID_SQUARE;
    fp_unit_def def = unpriced(state->unit);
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
        error = fp_unit_build(map, &def, &probe);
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

static fp_error find_blockers(inquiry *state) {
    const fp_unit *unit = state->unit;
    fp_cell_list *list = &state->result.blockers;
    list->cells = malloc(unit->offset_count * sizeof *list->cells);
    if (list->cells == NULL) {
        return FP_ERROR_MEMORY;
    }
    if (state->result.status == FP_STATUS_START_BLOCKED) {
        list_blockers(unit, state->query.start, list);
        return FP_OK;
    }
    size_t fewest = SIZE_MAX;
    fp_pose best = state->query.start;
    for (size_t i = fp_goal_pose_count(unit, &state->query); i-- > 0;) {
        const fp_pose pose = fp_goal_pose(unit, &state->query, i);
        if (list_blockers(unit, pose, list) == 0 && list->count < fewest) {
            fewest = list->count;
            best = pose;
        }
    }
    /* The start fits, so it stands for "none" if every arriving pose is partly off the map. */
    list_blockers(unit, best, list);
    return FP_OK;
}

/* Between centres, in steps. */
static double distance(fp_grid grid, fp_offset offset) {
    const int32_t skew = grid == FP_GRID_SQUARE ? 0 : offset.a * offset.b;
    return sqrt(offset.a * offset.a + offset.b * offset.b + skew);
}

/* From the anchor, or under `cover` from the unit's nearest cell; any value above `bound` if it
 * is farther than that. */
static double distance_to_goal(const inquiry *state, fp_pose pose, double radius, double bound) {
    const fp_unit *unit = state->unit;
    const fp_grid grid = unit->map->grid;
    const fp_offset away = fp_grid_between(grid, pose.cell, state->query.goal);
    double least = distance(grid, away);
    if (state->query.arrive == FP_ARRIVE_ANCHOR || least - radius > bound) {
        return least;
    }
    const fp_offset local = fp_grid_turn(grid, away, -pose.heading);
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_offset offset = {local.a - unit->offsets[i].a, local.b - unit->offsets[i].b};
        least = fmin(least, distance(grid, offset));
    }
    return least;
}

/* Marks what the flood reached, and returns the cheapest of the poses nearest the goal. */
static fp_pose survey_flood(inquiry *state) {
    const fp_unit *unit = state->unit;
    const fp_map *map = unit->map;
    double radius = 0;
    for (size_t i = 0; i < unit->offset_count; i++) {
        radius = fmax(radius, distance(map->grid, unit->offsets[i]) + 1e-9);
    }
    const int32_t first = unit->def.turns ? 0 : state->query.start.heading;
    const int32_t last = unit->def.turns ? unit->headings - 1 : first;
    fp_pose best = state->query.start;
    double best_distance = INFINITY;
    double best_cost = 0;
    /* Outward from the goal's row, so that a near pose soon rules out the far ones. */
    for (int32_t i = 0; i < 2 * map->height; i++) {
        const int32_t y = state->query.goal.y + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
        for (int32_t x = 0; x < map->width && y >= 0 && y < map->height; x++) {
            for (fp_pose pose = {{x, y}, first}; pose.heading <= last; pose.heading++) {
                const fp_node node = fp_search_node(state->search, pose);
                if (node.state == FP_NODE_UNSEEN) {
                    continue;
                }
                state->result.reachable[map_index(map, pose.cell)] = 1;
                const double away = distance_to_goal(state, pose, radius, best_distance);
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

static fp_error find_reach(inquiry *state) {
    fp_explanation *result = &state->result;
    fp_query flood = state->query;
    flood.flood = true;
    result->reachable = calloc(map_area(state->unit->map), 1);
    const fp_error error =
        result->reachable == NULL ? FP_ERROR_MEMORY : search_whole(state, state->unit, &flood);
    if (error != FP_OK) {
        return error;
    }
    const fp_pose nearest = survey_flood(state);
    result->nearest_length = fp_search_path_to(state->search, nearest, NULL, 0);
    result->nearest_path = malloc(result->nearest_length * sizeof *result->nearest_path);
    if (result->nearest_path == NULL) {
        return FP_ERROR_MEMORY;
    }
    fp_search_path_to(state->search, nearest, result->nearest_path, result->nearest_length);
    return FP_OK;
}

static bool can_move(const fp_unit *unit, fp_pose from, fp_pose to) {
    for (uint32_t moves = fp_moves_from(unit, from); moves != 0; moves &= moves - 1) {
        const fp_pose next = fp_move_apply(unit, from, (move)fp_trailing_zeros(moves));
        if (next.cell.x == to.cell.x && next.cell.y == to.cell.y && next.heading == to.heading) {
            return true;
        }
    }
    return false;
}

/* Walks the repaired path backward, so that the last move noted is the first that fails. */
static void note_gap(inquiry *state) {
    fp_pose to = fp_search_last_step(state->search).pose;
    for (size_t left = fp_search_path(state->search, NULL, 0); left > 1; left--) {
        const fp_pose from = fp_search_node(state->search, to).parent;
        if (!can_move(state->unit, from, to)) {
            state->result.has_gap = true;
            state->result.gap_from = from;
            state->result.gap_to = to;
        }
        to = from;
    }
}

static fp_error find_gap(inquiry *state) {
    const fp_unit_def def = unpriced(state->unit);
    fp_map *repaired = NULL;
    fp_unit *unit = NULL;
    fp_error error = fp_map_copy(state->unit->map, state->unit->map->grid, &repaired);
    for (size_t i = 0; error == FP_OK && i < state->result.clear.count; i++) {
        error = fp_map_set(repaired, state->result.clear.cells[i], FP_FLOOR);
    }
    if (error == FP_OK) {
        error = fp_unit_build(repaired, &def, &unit);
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

static fp_error explain_failure(inquiry *state) {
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
    inquiry state = {.unit = unit,
                     .query = fp_default_query(query->start.cell, query->goal),
                     .work = {.report = report, .context = context}};
    state.query.start = query->start;
    state.query.arrive = query->arrive;
    fp_error error = fp_search_create(&state.search);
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
    if (error == FP_OK) {
        *explanation = state.result;
    } else {
        fp_explanation_free(&state.result);
    }
    return error;
}

void fp_explanation_free(fp_explanation *explanation) {
    free(explanation->blockers.cells);
    free(explanation->reachable);
    free(explanation->nearest_path);
    free(explanation->clear.cells);
    *explanation = (fp_explanation){0};
}
