/* Puts an explanation together, part by part: the status, the largest size that gets through, what
 * blocks the start or the goal, where the unit can get, the repair, its gap and the cause. It also
 * measures clearances, which show where a larger unit would fit. */
#include "explain/trial.h"
#include "moves/edge_needs.h"

#include <math.h>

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
        query.sight = false;
    }
    return !fp_trial_variant(state, &def, &query);
}

/* The query is the one that was asked. A flood rules out most sizes before any search. */
static bool size_passes(explainer *state, fp_unit_def *def, int32_t size, const fp_query *query) {
    const fp_grid grid = state->unit->map->grid;
    /* Not snprintf, which would be 2% of the JavaScript package. */
    const char tens = (char)('0' + size / 10);
    const char ones = (char)('0' + size % 10);
    const char block[] = {tens, ones, 'x', tens, ones, '\0'};
    const char disc[] = {'d', 'i', 's', 'c', tens, ones, '\0'};
    fp_shape_named(grid, grid == FP_GRID_SQUARE ? block : disc, &def->shape);
    if (!fp_trial_variant(state, def, query) || !uses_rounds(state->asked_unit, query)) {
        return state->error == FP_OK && state->trial.status == FP_STATUS_FOUND;
    }
    fp_unit_def priced = state->asked_unit->def;
    priced.shape = def->shape;
    priced.turns = priced.facing.enabled = false;
    fp_trial_end(state);
    state->error = fp_unit_redefine(state->unit, &priced, &state->variant);
    return fp_trial_search(state, state->variant, query);
}

/* Each size lies within the next, so if one gets through then so does every smaller one, and a few
 * trials bracket the answer. Returns `low` - 1 if none does. */
static int32_t bracket_size(explainer *state, fp_unit_def *def, int32_t low, int32_t high,
                            const fp_query *query) {
    while (state->error == FP_OK && low <= high) {
        /* Small sizes first: they are the likely answer, and quick to prepare. */
        const int32_t size = lesser((low + high) / 2, 2 * low);
        if (size_passes(state, def, size, query)) {
            low = size + 1;
        } else {
            high = size - 1;
        }
    }
    return low - 1;
}

/* A large unit may cover the goal across a one-way edge that a small one cannot cross, or beyond a
 * step that is too dear for it. Where that could be, the trials only bracket the largest size whose
 * anchor gets near enough, and each size from there down is tried. */
static void find_largest(explainer *state) {
    const bool square = state->unit->map->grid == FP_GRID_SQUARE;
    fp_query query;
    fp_unit_def def = plain_walker(state, &query);
    query = state->asked;
    query.has_goal_heading = false;
    const int32_t least = square ? 1 : 0;
    const int32_t most = square ? FP_SHAPE_SIDE : FP_MAX_OFFSET;
    int32_t size = -1;
    if (query.arrive == FP_ARRIVE_ANCHOR ||
        (!uses_rounds(state->asked_unit, &query) &&
         (has_traits(state->unit, TRAIT_NO_EDGES) || has_traits(state->unit, TRAIT_SYMMETRIC)))) {
        size = state->sealed ? -1 : bracket_size(state, &def, least, most, &query);
    } else {
        fp_query near = query;
        near.arrive = FP_ARRIVE_ANCHOR;
        near.sight = false;
        const int32_t extent = has_four_moves(state->unit) ? 2 * FP_MAX_OFFSET : FP_MAX_OFFSET;
        near.range = lesser(query.range + extent, FP_MAX_RANGE);
        size = bracket_size(state, &def, least, most, &near);
        while (state->error == FP_OK && size >= least && !size_passes(state, &def, size, &query)) {
            size--;
        }
    }
    state->result.largest = size >= least ? size : -1;
}

static bool is_same_edge(fp_grid grid, fp_edge a, fp_edge b) {
    if (a.side != b.side) {
        b = (fp_edge){cell_beyond(grid, b.cell, b.side), fp_grid_opposite(grid, b.side)};
    }
    return a.side == b.side && a.cell.x == b.cell.x && a.cell.y == b.cell.y;
}

static bool lists_edge(fp_grid grid, const fp_edge_list *list, fp_edge edge) {
    for (size_t i = 0; i < list->count; i++) {
        if (is_same_edge(grid, list->edges[i], edge)) {
            return true;
        }
    }
    return false;
}

static void add_blocking_edge(void *context, fp_edge edge) {
    fp_edge_list *list = &((explainer *)context)->result.blocking_edges;
    list->edges[list->count++] = edge;
}

static void add_if_cleared(void *context, fp_edge edge) {
    const explainer *state = context;
    const fp_grid grid = state->unit->map->grid;
    if (lists_edge(grid, &state->result.clear_edges, edge) &&
        !lists_edge(grid, &state->result.blocking_edges, edge)) {
        add_blocking_edge(context, edge);
    }
}

/* False if the count is 0, or there is no memory. */
static bool reserve_blocking_edges(explainer *state, size_t count) {
    if (count == 0) {
        return false;
    }
    fp_edge_list *list = &state->result.blocking_edges;
    list->edges = fp_allocate(&state->result.allocator, count, sizeof *list->edges);
    state->error = list->edges == NULL ? FP_ERROR_MEMORY : state->error;
    return list->edges != NULL;
}

/* For a pose on the map. */
static size_t count_edges_under(const fp_unit *unit, fp_pose pose) {
    edge_visitor counter = {.unit = unit};
    if (!has_traits(unit, TRAIT_NO_EDGES)) {
        fp_visit_pose_edges(&counter, pose);
    }
    return counter.count;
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
    /* If every arriving pose is partly off the map, `best` stays the start, which fits. */
    fp_pose best = state->query.start;
    size_t fewest = SIZE_MAX;
    goal_cursor goals = {0};
    for (fp_pose pose; state->result.status == FP_STATUS_GOAL_BLOCKED &&
                       fp_goal_next(&state->route.goal, &goals, &pose);) {
        if (list_blockers(unit, pose, list) == 0 && list->count < fewest) {
            const size_t count = list->count + count_edges_under(unit, pose);
            best = count < fewest ? pose : best;
            fewest = count < fewest ? count : fewest;
        }
    }
    if (list_blockers(unit, best, list) > 0) {
        state->result.cause = FP_CAUSE_START_OFF_MAP;
    } else if (reserve_blocking_edges(state, count_edges_under(unit, best))) {
        fp_visit_pose_edges(
            &(edge_visitor){.unit = unit, .visit = add_blocking_edge, .context = state}, best);
    }
}

/* Of an arc, the gap is the first step that the unit cannot make, or else the turn. */
static void note_gap(explainer *state, transition whole) {
    const pose_graph *graph = &state->route.graph;
    transition gap = fp_transition_part(graph, whole, 1);
    for (int32_t part = 2; part <= part_count(graph, &whole) && fp_trial_route_allows(state, &gap);
         part++) {
        gap = fp_transition_part(graph, whole, part);
    }
    state->result.has_gap = true;
    state->result.gap_from = gap.from;
    state->result.gap_to = gap.to;
    if (reserve_blocking_edges(state, state->result.clear_edges.count)) {
        fp_visit_move_edges(
            &(edge_visitor){.unit = state->unit, .visit = add_if_cleared, .context = state}, graph,
            gap);
    }
}

/* Only edges can be repaired for a unit that cannot cross floor. Failing that, the cells that stop
 * it become culprits, if they alone do. */
static void find_repair(explainer *state) {
    fp_explanation *result = &state->result;
    const bool crosses_floor = state->unit->def.costs[FP_FLOOR] != FP_IMPASSABLE;
    if (crosses_floor || !has_traits(state->unit, TRAIT_NO_EDGES)) {
        state->error = fp_repair(state, crosses_floor ? &result->clear : NULL, &result->clear_edges,
                                 &result->repairable);
    }
    if (state->error == FP_OK && !crosses_floor && !result->repairable &&
        result->status == FP_STATUS_NO_PATH) {
        fp_edge_list edges = {0};
        bool found = false;
        state->error = fp_repair(state, &result->culprits, &edges, &found);
        result->culprits.count = edges.count == 0 ? result->culprits.count : 0;
        fp_deallocate(&result->allocator, edges.edges);
    }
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
                if (away > best_distance) {
                    continue;
                }
                const fp_node node = fp_search_node(state->search, pose);
                if (!node.pass_only && (away < best_distance || node.g < best_cost)) {
                    best = pose;
                    best_distance = away;
                    best_cost = node.g;
                }
            }
        }
    }
    return best;
}

/* Fills in the explanation's `reachable` and `nearest_path`. The start fits. */
static void find_reachable(explainer *state) {
    fp_explanation *result = &state->result;
    fp_query flood = state->asked;
    flood.flood = true;
    flood.nearest = state->route.goal.count > 1;
    result->reachable = fp_allocate_zeroed(&result->allocator, map_area(state->unit->map), 1);
    state->error = result->reachable == NULL ? FP_ERROR_MEMORY : state->error;
    fp_trial_search(state, state->asked_unit, &flood);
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
    const bool by_rounds = status != state->route.status;
    if (status != FP_STATUS_NO_PATH && !by_rounds) {
        find_blockers(state);
    }
    if (state->error == FP_OK && status != FP_STATUS_START_BLOCKED && is_full) {
        state->work.share = 0.3;
        find_reachable(state);
    }
    if (state->error == FP_OK && !by_rounds) {
        state->work.share = 0.4;
        find_repair(state);
    }
    state->work.share = 0.9;
    transition gap;
    if (status == FP_STATUS_NO_PATH && !by_rounds && state->result.repairable &&
        fp_trial_gap(state, &gap)) {
        note_gap(state, gap);
    }
    fp_trial_end(state);
    fp_draft_free(&state->draft);
    if (state->error == FP_OK) {
        (by_rounds ? fp_blame_rounds : fp_find_cause)(state);
    }
    fp_mend_repair(state);
}

static fp_error settle_route(explainer *state, const fp_query *query) {
    fp_error error = fp_explainer_set(state, query);
    if (error == FP_OK) {
        error = fp_problem_set(&state->route, state->unit, &state->query);
    }
    return error == FP_OK ? fp_problem_connect(&state->route, &state->work) : error;
}

static fp_error explain(const fp_unit *unit, const fp_query *query, progress work, bool is_full,
                        fp_explanation *explanation) {
    const fp_allocator *allocator = unit_allocator(unit);
    explainer state = {.asked_unit = unit,
                       .unit = unit,
                       .brief = !is_full && map_area(unit->map) > SMALL_MAP_AREA,
                       .work = work,
                       .result.allocator = *allocator};
    state.error = fp_search_create_with(allocator, &state.search);
    state.error = state.error == FP_OK ? settle_route(&state, query) : state.error;
    state.result.status = fp_asked_status(&state);
    const bool found = state.result.status == FP_STATUS_FOUND;
    state.result.repairable = found;
    state.work.share = 0.1;
    state.sealed = state.route.status == FP_STATUS_NO_PATH && is_sealed(&state);
    find_largest(&state);
    if (state.error == FP_OK && !found) {
        explain_failure(&state, is_full);
    }
    fp_search_destroy(state.search);
    fp_trial_end(&state);
    fp_problem_free(&state.route, allocator);
    fp_unit_destroy(state.without_points);
    fp_deallocate(allocator, state.planes);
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
    fp_deallocate(&explanation->allocator, explanation->clear_edges.edges);
    fp_deallocate(&explanation->allocator, explanation->blocking_edges.edges);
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

static void keep_to_one_cell(const fp_map *map, uint8_t *sizes, fp_cell cell) {
    if (map_holds(map, cell) && sizes[map_index(map, cell)] > 1) {
        sizes[map_index(map, cell)] = 1;
    }
}

/* A shape lies across a fence only if one of the 2x2 blocks in it does, or of the discs of seven.
 * So it is enough to rule out those: a block at its last cell, and a disc at its centre. */
static void keep_off_fences(const fp_unit *unit, uint8_t *sizes, fp_cell cell) {
    const fp_map *map = unit->map;
    for (int32_t side = 0; side < unit->headings / 2; side++) {
        const fp_cell beyond = cell_beyond(map->grid, cell, side);
        if (fp_edge_crossing(map, &unit->def, cell, side).state == FP_CROSSING_OPEN ||
            fp_edge_crossing(map, &unit->def, beyond, side + unit->headings / 2).state ==
                FP_CROSSING_OPEN) {
            continue;
        }
        keep_to_one_cell(map, sizes, beyond);
        if (map->grid == FP_GRID_SQUARE) {
            keep_to_one_cell(map, sizes, (fp_cell){cell.x + 1, cell.y + 1});
        } else {
            keep_to_one_cell(map, sizes, cell);
            keep_to_one_cell(map, sizes, cell_beyond(map->grid, cell, side + 1));
            keep_to_one_cell(map, sizes, cell_beyond(map->grid, cell, (side + 5) % 6));
        }
    }
}

fp_error fp_clearance(const fp_unit *unit, uint8_t *sizes) {
    const fp_map *map = unit->map;
    const uint8_t most = map->grid == FP_GRID_SQUARE ? FP_SHAPE_SIDE : FP_MAX_OFFSET + 1;
    for (size_t i = 0; i < map_area(map); i++) {
        sizes[i] = unit->def.costs[map->cells[i]] == FP_IMPASSABLE ? 0 : most;
    }
    for (int32_t y = 0; y < map->height && !has_traits(unit, TRAIT_NO_EDGES); y++) {
        for (int32_t x = 0; x < map->width; x++) {
            keep_off_fences(unit, sizes, (fp_cell){x, y});
        }
    }
    if (map->grid == FP_GRID_SQUARE) {
        measure_squares(map, sizes);
    } else {
        sweep_hexes(map, sizes, 1);
        sweep_hexes(map, sizes, -1);
    }
    return FP_OK;
}
