/* Puts an explanation together, part by part: the status, the largest size that gets through, what
 * blocks the start or the goal, where the unit can get, the repair, its gap and the cause. It also
 * measures clearances, which show where a larger unit would fit. */
#include "explain/trial.h"

#include <math.h>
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

/* One cell that may cut any corner can follow the anchor of any unit. If even that cannot get
 * near the goal, no corner rule, turn or facing need be tried. */
static bool is_sealed(explainer *state) {
    fp_query query;
    fp_unit_def def = plain_walker(state, &query);
    def.rules.corners = FP_CORNERS_ALWAYS;
    if (query.arrive == FP_ARRIVE_COVER) {
        query.range = lesser(query.range + state->unit->extent, FP_MAX_RANGE);
    }
    return !fp_trial_variant(state, &def, &query);
}

/* Each size lies within the next, so if one gets through then so does every smaller one, and a few
 * trials bracket the answer. But a large unit may cover the goal across an edge that a small one
 * cannot cross. Where that could be, every size that fits at the start is tried. */
static void find_largest(explainer *state) {
    const fp_map *map = state->unit->map;
    const bool square = map->grid == FP_GRID_SQUARE;
    fp_query query;
    fp_unit_def def = plain_walker(state, &query);
    int32_t low = square ? 1 : 0;
    int32_t high = square ? FP_SHAPE_SIDE : FP_MAX_OFFSET;
    const bool brackets =
        query.arrive == FP_ARRIVE_ANCHOR || has_traits(state->unit, TRAIT_NO_EDGES);
    state->result.largest = -1;
    while (state->error == FP_OK && !(brackets && state->sealed) && low <= high) {
        /* Small sizes first: they are the likely answer, and quick to prepare. */
        const int32_t size = brackets ? lesser((low + high) / 2, 2 * low) : low;
        char name[32];
        snprintf(name, sizeof name, square ? "%dx%d" : "disc%d", (int)size, (int)size);
        fp_shape_named(map->grid, name, &def.shape);
        if (fp_trial_variant(state, &def, &query)) {
            state->result.largest = size;
            low = size + 1;
        } else if (brackets || state->trial.status == FP_STATUS_START_BLOCKED) {
            high = size - 1;
        } else {
            low = size + 1;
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
static void note_gap(explainer *state, transition whole) {
    const pose_graph *graph = &state->route.graph;
    transition gap = fp_transition_part(graph, whole, 1);
    for (int32_t part = 2; part <= part_count(graph, &whole) && fp_unit_fits(graph->unit, gap.to);
         part++) {
        gap = fp_transition_part(graph, whole, part);
    }
    state->result.has_gap = true;
    state->result.gap_from = gap.from;
    state->result.gap_to = gap.to;
}

/* A unit that cannot cross floor has no repair, so the cells that stop it become culprits. */
static void find_repair(explainer *state) {
    fp_explanation *result = &state->result;
    const bool crosses_floor = state->unit->def.costs[FP_FLOOR] != FP_IMPASSABLE;
    if (!crosses_floor && result->status != FP_STATUS_NO_PATH) {
        return;
    }
    fp_trial_end(state);
    bool found = false;
    state->error = fp_repair(state, crosses_floor ? &result->clear : &result->culprits, &found);
    result->repairable = found && crosses_floor;
}

enum { ROWS_BETWEEN_REPORTS = 16 };

/* The straight line to the goal, in steps, from the anchor or under `cover` from the unit's nearest
 * cell. If that is over `bound`, any value that is. */
static double line_to_goal(const goal_set *goal, fp_pose pose, double bound) {
    const fp_unit *unit = goal->graph->unit;
    const fp_offset away = fp_grid_between(goal->grid, pose.cell, goal->cell);
    double least = fp_slide_length(goal->grid, away);
    /* No step is longer than the root of 2. */
    if (goal->arrive == FP_ARRIVE_ANCHOR || least - 1.5 * unit->extent > bound) {
        return least;
    }
    const fp_offset local = fp_grid_turn(goal->grid, away, -shape_turns(unit, pose.heading));
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_offset offset = {local.a - unit->offsets[i].a, local.b - unit->offsets[i].b};
        least = fmin(least, fp_slide_length(goal->grid, offset));
    }
    return least;
}

/* Marks what the flood reached, and returns the cheapest of the poses nearest the first goal. */
static fp_pose mark_reachable(explainer *state) {
    const pose_graph *graph = &state->route.graph;
    const fp_map *map = state->unit->map;
    fp_pose best = state->query.start;
    double best_distance = INFINITY;
    double best_cost = 0;
    /* Outward from the goal's row, so that a near pose soon rules out the far ones. */
    for (int32_t i = 0; i < 2 * map->height && state->error == FP_OK; i++) {
        state->error = i % ROWS_BETWEEN_REPORTS == 0 ? progress_check(&state->work) : FP_OK;
        const int32_t y = state->route.goal.cell.y + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
        for (int32_t x = 0; x < map->width && y >= 0 && y < map->height; x++) {
            for (fp_pose pose = {{x, y}, graph->first_heading}; pose.heading <= graph->last_heading;
                 pose.heading++) {
                if (!has_seen(state->search, pose)) {
                    continue;
                }
                state->result.reachable[map_index(map, pose.cell)] = 1;
                const double away = line_to_goal(&state->route.goal, pose, best_distance);
                const double cost =
                    away > best_distance ? 0 : fp_search_node(state->search, pose).g;
                if (away < best_distance || (away == best_distance && cost < best_cost)) {
                    best = pose;
                    best_distance = away;
                    best_cost = cost;
                }
            }
        }
    }
    return best;
}

/* Fills in the explanation's `reachable` and `nearest_path`. The start fits. */
static void find_reachable(explainer *state) {
    fp_explanation *result = &state->result;
    fp_query flood = state->query;
    flood.flood = true;
    flood.nearest = state->route.goal.count > 1;
    result->reachable = fp_allocate_zeroed(&result->allocator, map_area(state->unit->map), 1);
    state->error = result->reachable == NULL ? FP_ERROR_MEMORY : state->error;
    fp_trial_search(state, state->unit, &flood);
    if (state->error != FP_OK) {
        return;
    }
    fp_pose nearest = mark_reachable(state);
    if (state->error != FP_OK) {
        return;
    }
    if (flood.nearest) {
        fp_path_end(state->search, &nearest);
    }
    result->nearest_length = fp_search_path_to(state->search, nearest, NULL, 0);
    result->nearest_path =
        fp_allocate(&result->allocator, result->nearest_length, sizeof *result->nearest_path);
    if (result->nearest_path == NULL) {
        state->error = FP_ERROR_MEMORY;
        return;
    }
    fp_search_path_to(state->search, nearest, result->nearest_path, result->nearest_length);
}

static void explain_failure(explainer *state, bool is_full) {
    const fp_status status = state->result.status;
    if (status != FP_STATUS_NO_PATH) {
        find_blockers(state);
    }
    if (state->error == FP_OK && status != FP_STATUS_START_BLOCKED && is_full) {
        state->work.share = 0.3;
        find_reachable(state);
    }
    if (state->error == FP_OK) {
        state->work.share = 0.4;
        find_repair(state);
    }
    state->work.share = 0.9;
    transition gap;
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

static fp_error explain(const fp_unit *unit, const fp_query *query, progress work, bool is_full,
                        fp_explanation *explanation) {
    const fp_allocator *allocator = unit_allocator(unit);
    explainer state = {.unit = unit,
                       .query = fp_goal_default_query(query),
                       .brief = !is_full && map_area(unit->map) > SMALL_MAP_AREA,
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
        explain_failure(&state, is_full);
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

static int32_t size_at(const fp_map *map, const uint8_t *sizes, int32_t x, int32_t y) {
    const fp_cell cell = {x, y};
    return fp_map_contains(map, cell) ? sizes[map_index(map, cell)] : 0;
}

/* Finds the largest square that ends at each cell, then reads each anchor's size from the squares
 * that end below and to the right of it, which are not yet overwritten. */
static void measure_squares(const fp_map *map, uint8_t *sizes) {
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            uint8_t *size = &sizes[map_index(map, (fp_cell){x, y})];
            const int32_t inner =
                lesser(lesser(size_at(map, sizes, x - 1, y), size_at(map, sizes, x, y - 1)),
                       size_at(map, sizes, x - 1, y - 1));
            *size = (uint8_t)lesser(*size, inner + 1);
        }
    }
    for (int32_t y = 0; y < map->height; y++) {
        int32_t size = 0;
        for (int32_t x = 0; x < map->width; x++) {
            /* One step takes at most two off the size. */
            size = greater(size - 2, 0);
            while (size_at(map, sizes, x + (size + 1) / 2, y + (size + 1) / 2) > size) {
                size++;
            }
            sizes[map_index(map, (fp_cell){x, y})] = (uint8_t)size;
        }
    }
}

/* One of the two passes that give each hex its distance to the nearest blocked one. The lines of
 * the pass are those that the layout shifts, so three neighbours of each hex come before it. */
static void sweep_hexes(const fp_map *map, uint8_t *sizes, int32_t sign) {
    const bool columns = shifts_columns(map->grid);
    const int32_t lines = columns ? map->width : map->height;
    const int32_t length = columns ? map->height : map->width;
    const fp_offset before[3] = {
        {-sign, 0}, {0, -sign}, {columns ? -sign : sign, columns ? sign : -sign}};
    for (int32_t i = 0; i < lines; i++) {
        for (int32_t j = 0; j < length; j++) {
            const int32_t line = sign > 0 ? i : lines - 1 - i;
            const int32_t place = sign > 0 ? j : length - 1 - j;
            const fp_cell cell = columns ? (fp_cell){line, place} : (fp_cell){place, line};
            uint8_t *size = &sizes[map_index(map, cell)];
            for (size_t side = 0; side < 3 && *size > 1; side++) {
                const fp_cell near = fp_grid_add(map->grid, cell, before[side]);
                *size = (uint8_t)lesser(*size, size_at(map, sizes, near.x, near.y) + 1);
            }
        }
    }
}

fp_error fp_clearance(const fp_unit *unit, uint8_t *sizes) {
    const fp_map *map = unit->map;
    const uint8_t most = map->grid == FP_GRID_SQUARE ? FP_SHAPE_SIDE : FP_MAX_OFFSET + 1;
    for (size_t i = 0; i < map_area(map); i++) {
        sizes[i] = unit->def.costs[map->cells[i]] == FP_IMPASSABLE ? 0 : most;
    }
    if (map->grid == FP_GRID_SQUARE) {
        measure_squares(map, sizes);
    } else {
        sweep_hexes(map, sizes, 1);
        sweep_hexes(map, sizes, -1);
    }
    return FP_OK;
}
