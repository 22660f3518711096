/* Beginning a search, advancing it, and revalidating it after edits.
 *
 * Beginning checks the query against the table of algorithms, blocks its obstacles in a mask,
 * chooses the prices and the loop's mode, sets up the goal and the estimate, and opens the first
 * poses. */
#include "search/search.h"

/* A goal of more poses than this is quicker to search for than to look up. */
enum { MOST_SUMMARISED = 1 << 14 };

/* For steps_before_jumping. An expansion takes as long as masking CELLS_A_STEP cells. */
enum { STEPS_A_CELL = 16, LEAST_TRIAL = 1024, CELLS_A_STEP = 1024 };

fp_query fp_default_query(fp_cell start, fp_cell goal) {
    return (fp_query){.start = {start, 0}, .goal = goal, .weight = 1};
}

fp_error fp_search_create(fp_search **search) {
    return fp_search_create_with(NULL, search);
}

fp_error fp_search_create_with(const fp_allocator *allocator, fp_search **search) {
    fp_allocator kept;
    if (!fp_allocator_adopt(allocator, &kept)) {
        return FP_ERROR_OPTION;
    }
    fp_search *made = fp_allocate_zeroed(&kept, 1, sizeof *made);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    made->allocator = kept;
    *search = made;
    return FP_OK;
}

static void destroy_half(fp_search *search) {
    if (search == NULL) {
        return;
    }
    const fp_allocator *allocator = &search->allocator;
    fp_records_free(&search->nodes, allocator);
    fp_ring_free(&search->buckets, allocator);
    fp_heap_free(&search->sorted, allocator);
    fp_heap_free(&search->tied, allocator);
    fp_goal_free(&search->goal, allocator);
    fp_tree_free(&search->estimate.targets, allocator);
    fp_mask_free(&search->blocked, allocator);
    fp_deallocate(allocator, search->waypoints);
    fp_deallocate(allocator, search->stretches);
    fp_deallocate(allocator, search->listed);
    fp_deallocate(allocator, search->successors);
    fp_deallocate(allocator, search->jumps.landings);
    fp_deallocate(allocator, search->two_way.onward);
    fp_deallocate(allocator, search->rounds.labels);
    fp_table_free(&search->rounds.marks.listed, allocator);
    fp_deallocate(allocator, search);
}

void fp_search_destroy(fp_search *search) {
    if (search != NULL) {
        destroy_half(search->two_way.backward);
        destroy_half(search);
    }
}

/* What each algorithm does, needs and allows. The engine asks here, and names no algorithm
 * elsewhere but to choose one. */
typedef struct algorithm_row {
    fp_algorithm_info info;
    uint32_t needs;                            /* traits of the unit's moves */
    fp_error (*refusal)(const fp_unit *);      /* why a unit lacks them */
    fp_error with_nearest, with_straight_ties; /* FP_OK, or why it refuses that option */
    void (*step)(fp_search *);                 /* in place of the main loop */
} algorithm_row;

static fp_error refuse_jumps(const fp_unit *unit) {
    return has_traits(unit, TRAIT_SCANNABLE) ? FP_ERROR_JPS_TERRAIN : fp_jump_refusal(unit);
}

static const algorithm_row algorithms[FP_ALGORITHM_COUNT] = {
    [FP_ALGORITHM_ASTAR] = {.info = {FP_SORT_BY_SUM, .estimates = true, .relaxes = true,
                                     .uses_landmarks = true, .counts_rounds = true}},
    [FP_ALGORITHM_DIJKSTRA] = {.info = {FP_SORT_BY_COST, .relaxes = true, .counts_rounds = true}},
    [FP_ALGORITHM_GREEDY] = {.info = {FP_SORT_BY_ESTIMATE, .estimates = true,
                                      .counts_rounds = true}},
    [FP_ALGORITHM_BFS] = {.info = {FP_SORT_BY_MOVES, .counts_rounds = true}},
    [FP_ALGORITHM_JPS] = {.info = {FP_SORT_BY_SUM, .estimates = true, .relaxes = true,
                                   .jumps = true, .uses_landmarks = true},
                          .needs = JUMP_TRAITS,
                          .refusal = refuse_jumps,
                          .with_nearest = FP_ERROR_JPS_NEAREST,
                          .with_straight_ties = FP_ERROR_JPS_STRAIGHT},
    [FP_ALGORITHM_BIDIRECTIONAL] = {.info = {FP_SORT_BY_SUM, .estimates = true, .relaxes = true,
                                             .two_way = true, .counts_rounds = true},
                                    .step = fp_two_way_step},
    [FP_ALGORITHM_THETA] = {.info = {FP_SORT_BY_SUM, .estimates = true, .relaxes = true,
                                     .slides = true},
                            .step = fp_theta_step},
    [FP_ALGORITHM_FASTEST] = {
        .info = {FP_SORT_BY_SUM, .relaxes = true, .uses_landmarks = true, .counts_rounds = true}}};

const fp_algorithm_info *fp_algorithm_describe(fp_algorithm algorithm) {
    return (unsigned)algorithm < FP_ALGORITHM_COUNT ? &algorithms[algorithm].info : NULL;
}

static fp_error check_algorithm(const algorithm_row *row, const fp_unit *unit,
                                const fp_query *query) {
    if (!row->info.counts_rounds && uses_rounds(unit, query)) {
        return FP_ERROR_ROUNDS_ALGORITHM;
    }
    if (query->nearest && row->with_nearest != FP_OK) {
        return row->with_nearest;
    }
    if (query->ties == FP_TIES_STRAIGHT && row->with_straight_ties != FP_OK) {
        return row->with_straight_ties;
    }
    if (row->info.slides && !slides_freely(unit)) {
        return FP_ERROR_THETA_UNIT;
    }
    return has_traits(unit, row->needs) ? FP_OK : row->refusal(unit);
}

/* For a query that has been checked. */
static fp_algorithm pick_fastest(const fp_unit *unit, const fp_query *query) {
    const fp_algorithm jumps = FP_ALGORITHM_JPS;
    return has_traits(unit, TRAIT_SCANNABLE) && !query->flood && fp_jumps_pay(unit, query) &&
                   check_algorithm(&algorithms[jumps], unit, query) == FP_OK
               ? jumps
               : FP_ALGORITHM_ASTAR;
}

fp_algorithm fp_fastest_algorithm(const fp_unit *unit, const fp_query *query) {
    return fp_goal_check(unit->map, query) == FP_OK && map_holds(unit->map, query->start.cell)
               ? pick_fastest(unit, query)
               : FP_ALGORITHM_ASTAR;
}

fp_algorithm fp_search_algorithm(const fp_search *search) {
    return search->query.algorithm;
}

fp_error fp_query_check(const fp_unit *unit, const fp_query *query) {
    if ((unsigned)query->ties > FP_TIES_STRAIGHT ||
        fp_algorithm_describe(query->algorithm) == NULL ||
        (unsigned)query->heuristic > FP_HEURISTIC_ZERO ||
        !(query->weight >= 0 && query->weight <= FP_MAX_WEIGHT) || !(query->max_cost >= 0) ||
        query->avoid.within < 0 ||
        (query->preparation != NULL && query->preparation->unit != unit)) {
        return FP_ERROR_OPTION;
    }
    fp_error error = fp_goal_check(unit->map, query);
    if (error == FP_OK && uses_rounds(unit, query)) {
        error = fp_marks_check(unit, query);
    }
    if (error != FP_OK) {
        return error;
    }
    if (!map_holds(unit->map, query->start.cell)) {
        return FP_ERROR_OFF_MAP;
    }
    if (query->start.heading < 0 || query->start.heading >= unit->headings) {
        return FP_ERROR_HEADING;
    }
    return check_algorithm(&algorithms[query->algorithm], unit, query);
}

/* Whether h is a sum of moves that never overestimates. */
static bool estimates_exactly(const fp_search *search) {
    const fp_query *query = &search->query;
    return !search->algorithm.slides &&
           (!search->algorithm.estimates || query->heuristic == FP_HEURISTIC_ZERO ||
            (query->heuristic == FP_HEURISTIC_EXACT && query->weight == 1));
}

static void choose_mode(fp_search *search, direction way) {
    const fp_unit *unit = search->graph.unit;
    const fp_query *query = &search->query;
    const prices *table = &search->table;
    search_mode mode = {.plain = estimates_exactly(search) && query->ties == FP_TIES_NEWEST &&
                                 search->algorithm.relaxes && !lists_moves(search),
                        .hex = unit->map->grid != FP_GRID_SQUARE,
                        .mixed = table->mixed,
                        .by_cell = table->by_cell,
                        .turns = unit->def.turns,
                        .jumps = search->algorithm.jumps,
                        .long_moves = search->graph.other_moves & LONG_MOVES,
                        .faces = has_facing(unit),
                        .nearest = query->nearest && way == FORWARD,
                        .straight = query->ties == FP_TIES_STRAIGHT};
    mode.backward = way == BACKWARD;
    mode.rounds = search->rounds.active && !has_labels(search);
    const bool outlives_edits = (query->survives_edits || mode.backward) && !mode.jumps;
    mode.edges = !has_traits(unit, TRAIT_NO_EDGES) || (outlives_edits && tracks_edges(unit));
    mode.tolls = mode.edges && table->max_toll > 0;
    mode.overflows = mode.long_moves || mode.tolls;

    /* A pose that costs exactly the limit is within it, however its price was rounded. */
    const double max_g = query->max_cost / table->tick * (1 + 1e-6);
    mode.limited = query->max_cost > 0 && max_g < 0x1p62;
    search->max_g = mode.limited ? (uint64_t)max_g : 0;
    mode.short_prices = mode.plain && !mode.hex && table->straight <= INT16_MAX;
    mode.ring = mode.plain && !mode.jumps && ring_span(table) < MAX_BUCKETS;

    /* Records widen after the first expansion past the limit, so two more moves must fit. */
    const uint64_t side = (uint64_t)greater(unit->map->width, unit->map->height);
    const uint64_t room = 2 * table->max_move * (mode.jumps ? 2 * side : 1) + 1;
    mode.wide = (room >= NARROW_LIMIT || lists_moves(search)) && !has_labels(search);
    search->narrow_limit = mode.wide ? 0 : NARROW_LIMIT - room;
    search->mode = mode;

    const uint64_t highest_estimate = 2 * side * table->straight * ((uint64_t)query->weight + 1);
    const int tie_bits = mode.straight ? TIE_BITS - DEVIATION_BITS : TIE_BITS;
    for (search->tie_shift = 0; highest_estimate >> search->tie_shift >> tie_bits != 0;) {
        search->tie_shift++;
    }
}

static bool reserve_successors(fp_search *search) {
    /* Each cell of four diagonal runs can give two jump points, and each move two labels. */
    const fp_map *map = search->graph.unit->map;
    const size_t most =
        (SHORT_MOVE_COUNT + fp_most_long_moves(&search->graph)) * (search->rounds.active ? 2 : 1) +
        (search->mode.mixed && search->query.preparation != NULL ? TERRAIN_SUCCESSORS : 0) +
        (search->mode.jumps ? most_landings(lesser(map->width, map->height)) : 0);
    if (most <= search->successor_capacity) {
        return true;
    }
    const fp_allocator *allocator = &search->allocator;
    fp_deallocate(allocator, search->listed);
    fp_deallocate(allocator, search->successors);
    fp_deallocate(allocator, search->jumps.landings);
    search->listed = fp_allocate(allocator, most, sizeof *search->listed);
    search->successors = fp_allocate(allocator, most, sizeof *search->successors);
    search->jumps.landings = fp_allocate(allocator, most, sizeof *search->jumps.landings);
    const bool made =
        search->listed != NULL && search->successors != NULL && search->jumps.landings != NULL;
    search->successor_capacity = made ? most : 0;
    return search->successor_capacity > 0;
}

bool fp_search_reserve(fp_search *search) {
    records *nodes = &search->nodes;
    const fp_allocator *allocator = &search->allocator;
    const search_mode mode = search->mode;
    const bool notes =
        mode.jumps || search->algorithm.slides || search->algorithm.sorts_by == FP_SORT_BY_MOVES;
    return fp_records_reset(nodes, allocator, search->graph.pose_count) &&
           (!mode.wide || fp_records_add_plane(nodes, allocator, &nodes->high)) &&
           (!notes || fp_records_add_plane(nodes, allocator, &nodes->notes)) &&
           (!mode.long_moves || fp_records_add_plane(nodes, allocator, &nodes->long_moves)) &&
           (!mode.jumps || fp_records_rehash(nodes, allocator, 1)) && reserve_successors(search);
}

/* A flood's goal stays empty, so that nothing arrives. False when out of memory. */
static bool set_up_goal(fp_search *search) {
    const fp_query *query = &search->query;
    goal_set *goal = &search->goal;
    goal->marks = search->rounds.active && search->rounds.marks.any ? &search->rounds.marks : NULL;
    if (search->window.grows) {
        fp_mask_goals(search, goal->range);
    }
    if (query->nearest) {
        search->nearest.distance = FP_MAX_RANGE;
        search->goal_blocked = !query->flood && !fp_goal_enclose(goal, true, NULL);
        if (search->goal_blocked && search->window.grows) {
            fp_mask_goals(search, fp_goal_nearest_limit(goal, query->start));
        }
        if (search->goal_blocked) {
            fp_goal_use_nearest(goal, query->start);
        }
    }
    if (!fp_estimator_init(&search->estimate, &search->allocator, goal, query, &search->table,
                           FORWARD)) {
        return false;
    }
    search->goal_blocked |= !query->flood && hull_is_empty(&goal->bounds);
    if (search->estimate.targeted) {
        search->mode.targeted = true;
        search->mode.short_prices = false;
    }
    if (search->mode.straight) {
        search->line = fp_line_to_goal(goal, query->start.cell);
    }
    return true;
}

/* The start's and the goal's rows are seldom in the cache, so their numbers and then the `rows` are
 * asked for while the search sets up the rest. */
static void prefetch_ends(const fp_query *query, bool rows) {
    const fp_preparation *preparation = query->preparation;
    if (preparation == NULL || !preparation->ready || query->flood || query->goal_count > 0) {
        return;
    }
    const prepared_tables *tables = &preparation->tables;
    const fp_pose ends[2] = {query->start, {query->goal, query->start.heading}};
    for (size_t i = 0; i < 2; i++) {
        const uint32_t *row = &tables->row_of[pose_index(&preparation->graph, ends[i])];
        FP_PREFETCH(rows && is_row(*row) ? row_distances(tables, *row) : row);
    }
}

/* Sets up the landmarks and pruning of the query's preparation. False if it rules out a path. */
static bool consult_preparation(fp_search *search) {
    const fp_query *query = &search->query;
    const fp_preparation *preparation = query->preparation;
    if (preparation == NULL || query->flood ||
        !fp_preparation_has_regions(preparation, query->start.heading)) {
        return true;
    }
    goal_summary summary;
    fp_summary_begin(&summary, preparation, pose_index(&search->graph, query->start));
    goal_cursor cursor = {0};
    size_t left = MOST_SUMMARISED;
    for (fp_pose pose; fp_goal_next(&search->goal, &cursor, &pose);) {
        if (left-- == 0) {
            return true;
        }
        if (fp_unit_fits(search->graph.unit, pose)) {
            fp_summary_add(&summary, pose_index(&search->graph, pose));
        }
    }
    search_mode *mode = &search->mode;
    mode->landmarks = search->estimate.heuristic == FP_HEURISTIC_EXACT && query->weight == 1 &&
                      search->algorithm.uses_landmarks && preparation_is_usable(preparation) &&
                      fp_summary_bound(&summary, search->table.tick, &search->bound);
    mode->pruned = mode->landmarks && mode->plain && !mode->jumps && !mode->edges && !mode->by_cell;
    search->pruning = preparation->pruning;
    mode->rescaled = mode->landmarks && search->bound.scale != 1;
    mode->overflows |= mode->rescaled || (mode->landmarks && preparation->tables.one_way);
    search->revision = preparation->revision;
    return summary.possible || query->nearest;
}

/* Opens the first poses, or finds why there is nothing to search. Idle when out of memory. */
static fp_status first_status(fp_search *search) {
    const bool backward = search->mode.backward;
    if (!backward && !fp_unit_fits(search->graph.unit, search->query.start)) {
        return FP_STATUS_START_BLOCKED;
    }
    if (!set_up_goal(search)) {
        return FP_STATUS_IDLE;
    }
    if (search->goal_blocked && !search->query.nearest) {
        return FP_STATUS_GOAL_BLOCKED;
    }
    if (!consult_preparation(search)) {
        return FP_STATUS_NO_PATH;
    }
    if (search->query.prunes) {
        fp_expand_prune(search);
    }
    if (search->mode.jumps) {
        fp_jumps_begin(search);
    }
    if (search->jumps.hurries) {
        fp_rays_begin(search);
    }
    if (search->rounds.active) {
        return fp_rounds_start(search) ? FP_STATUS_SEARCHING : FP_STATUS_IDLE;
    }
    const bool opened =
        (backward ? fp_expand_goals(search, &search->goal) : fp_expand_start(search)) &&
        (!search->algorithm.two_way || fp_two_way_begin(search));
    return opened ? FP_STATUS_SEARCHING : FP_STATUS_IDLE;
}

/* Sets up the graph, the prices and the loop. False when out of memory. */
static bool set_up_loop(fp_search *search, const fp_unit *unit, direction way) {
    fp_graph_init(&search->graph, unit, search->query.start.heading);
    search->map_edits = unit->map->edits;
    search->last_pose = pack_pose(search->query.start);
    fp_prices_set(&search->table, unit, !estimates_exactly(search));
    if (search->rounds.active && !fp_rounds_set_up(search, fp_search_bounds(search, unit, way))) {
        return false;
    }
    choose_mode(search, way);
    return fp_search_reserve(search);
}

/* Jump point search among occupants must mask the whole map. For a near goal, the fastest search
 * first gives A* about as long as that would take. */
static uint64_t steps_before_jumping(const fp_unit *unit, const fp_query *query) {
    const fp_cell *goals = query->goal_count > 0 ? query->goals : &query->goal;
    const int32_t trial = LEAST_TRIAL + (int32_t)(map_area(unit->map) / CELLS_A_STEP);
    const cell_box near = box_grown(box_of(query->start.cell), trial / STEPS_A_CELL + query->range);
    for (size_t i = 0; i == 0 || i < query->goal_count; i++) {
        if (box_holds(near, goals[i])) {
            return (uint64_t)trial;
        }
    }
    return 0;
}

/* Begins again with jump points among the same obstacles, unless an edit has ruled them out. */
static void begin_jumping(fp_search *search) {
    cell_mask *mask = &search->blocked;
    if (!has_traits(mask->source, algorithms[FP_ALGORITHM_JPS].needs)) {
        return;
    }
    search->query.algorithm = FP_ALGORITHM_JPS;
    search->algorithm = algorithms[FP_ALGORITHM_JPS].info;
    search->window.grows = false;
    const fp_unit *unit =
        fp_mask_apply(mask, &search->allocator, mask->source, search->window.bounds, true);
    const fp_status status =
        unit != NULL && set_up_loop(search, unit, FORWARD) ? first_status(search) : FP_STATUS_IDLE;
    search->status = status == FP_STATUS_IDLE ? FP_STATUS_OUT_OF_MEMORY : status;
}

/* The unit to search, which may be masked. NULL when out of memory. */
static const fp_unit *mask_obstacles(fp_search *search, const fp_unit *unit, bool fastest,
                                     direction way) {
    fp_query *query = &search->query;
    const uint64_t trial = fastest && search->algorithm.jumps && unit->map->occupant_count > 0
                               ? steps_before_jumping(unit, query)
                               : 0;
    search->algorithm = algorithms[trial > 0 ? FP_ALGORITHM_ASTAR : query->algorithm].info;
    const fp_unit *masked = fp_unit_among_obstacles(search, unit, way);
    if (trial > 0 && masked != unit) {
        query->algorithm = FP_ALGORITHM_ASTAR;
        search->steps_before_jumping = trial;
    }
    search->algorithm = algorithms[query->algorithm].info;
    return masked;
}

fp_error fp_search_begin_toward(fp_search *search, const fp_unit *unit, const fp_query *query,
                                direction way) {
    search->query = *query;
    query = &search->query;
    const bool fastest = query->algorithm == FP_ALGORITHM_FASTEST;
    if (fastest) {
        search->query.heuristic = FP_HEURISTIC_EXACT;
        search->query.weight = 1;
    }
    /* Labels are only followed forward: what a move spends depends on the way to it. */
    if (query->algorithm == FP_ALGORITHM_BIDIRECTIONAL && uses_rounds(unit, query)) {
        search->query.algorithm = FP_ALGORITHM_ASTAR;
    }
    if (query->flood) {
        search->query.algorithm = FP_ALGORITHM_DIJKSTRA;
    }
    search->status = FP_STATUS_IDLE;
    search->pushes = search->expanded = 0;
    search->listed_count = 0;
    search->goal_blocked = search->window.grows = false;
    search->steps_before_jumping = 0;
    search->two_way.onward_count = 0;
    if (running_backward(search) != NULL) {
        search->two_way.backward->status = FP_STATUS_IDLE;
    }
    const fp_error error = fp_query_check(unit, query);
    if (error != FP_OK) {
        return error;
    }
    if (query->algorithm == FP_ALGORITHM_FASTEST) {
        search->query.algorithm = pick_fastest(unit, query);
    }
    search->jumps.hurries = fastest;
    prefetch_ends(query, false);
    search->rounds.active = uses_rounds(unit, query);
    if (search->rounds.active && way == BACKWARD) {
        return FP_ERROR_ROUNDS_FLOW;
    }
    search->algorithm = algorithms[query->algorithm].info;
    if (query->blocked_count > 0 || unit->map->occupant_count > 0) {
        unit = mask_obstacles(search, unit, fastest, way);
    }
    if (unit == NULL || !set_up_loop(search, unit, way) ||
        !fp_goal_init(&search->goal, &search->allocator, &search->graph, query)) {
        return FP_ERROR_MEMORY;
    }
    prefetch_ends(query, true);
    search->status = first_status(search);
    return search->status == FP_STATUS_IDLE ? FP_ERROR_MEMORY : FP_OK;
}

fp_error fp_search_begin(fp_search *search, const fp_unit *unit, const fp_query *query) {
    return fp_search_begin_toward(search, unit, query, FORWARD);
}

static void expand_by(fp_search *search, uint64_t steps) {
    if (search->mode.patterns) {
        fp_rays_expand(search, steps);
        return;
    }
    void (*const step)(fp_search *) =
        lists_moves(search) ? algorithms[search->query.algorithm].step : NULL;
    for (; step != NULL && steps > 0 && search->status == FP_STATUS_SEARCHING; steps--) {
        step(search);
    }
    (has_labels(search) ? fp_rounds_expand : fp_expand)(search, steps);
}

/* Expands in slices for as long as a window grows or A* is on trial. Returns the steps left. */
static uint64_t expand_among_obstacles(fp_search *search, uint64_t steps) {
    uint64_t *trial = &search->steps_before_jumping;
    while ((search->window.grows || *trial > 0) && steps > 0 &&
           search->status == FP_STATUS_SEARCHING) {
        uint64_t slice = search->window.grows ? fp_mask_ahead(search) : steps;
        slice = steps < slice ? steps : slice;
        slice = *trial > 0 && *trial < slice ? *trial : slice;
        expand_by(search, slice);
        steps -= slice;
        if (*trial > 0 && (*trial -= slice) == 0 && search->status == FP_STATUS_SEARCHING) {
            begin_jumping(search);
        }
    }
    return steps;
}

fp_status fp_search_advance(fp_search *search, uint64_t steps) {
    search->status = fp_search_status(search);
    if (search->status == FP_STATUS_SEARCHING && search->query.survives_edits) {
        fp_search_revalidate(search);
    }
    expand_by(search, expand_among_obstacles(search, steps));
    if (search->goal_blocked &&
        (search->status == FP_STATUS_FOUND || search->status == FP_STATUS_NO_PATH)) {
        search->status = FP_STATUS_GOAL_BLOCKED;
    }
    return search->status;
}

fp_status fp_search_status(const fp_search *search) {
    if (search->status != FP_STATUS_SEARCHING) {
        return search->status;
    }
    const bool goes_on = !has_lost_landmarks(search) &&
                         (search->map_edits == search->graph.unit->map->edits ||
                          (search->query.survives_edits && fp_search_is_valid(search)));
    return goes_on ? FP_STATUS_SEARCHING : FP_STATUS_MAP_CHANGED;
}

uint64_t fp_search_expanded(const fp_search *search) {
    return search->expanded;
}

fp_status fp_search_spend(fp_search *search, uint64_t *budget) {
    const uint64_t before = fp_search_expanded(search);
    const fp_status status = fp_search_advance(search, *budget);
    *budget -= fp_search_expanded(search) - before;
    return status;
}

/* Revalidating after edits. A search has relied on its start and its goals, on the poses within one
 * move of those that it has closed, on the set of costs that its prices cover, on there being no
 * edges unless its mode reads them, and on its landmarks being lower bounds. If an edit changes
 * none of these, the search is where a new one would be after as many steps, so its path will be as
 * cheap. Slides may have crossed any cell, so Theta* outlives no edit. */

/* The anchors at which some pose or turn covers a cell of a recent edit. */
static cell_box anchors_edited(const fp_unit *unit, uint64_t edit) {
    return fp_anchors_over(unit, unit->map->recent_edits[edit % FP_REMEMBERED_EDITS]);
}

static bool is_closed_at(const fp_search *search, fp_cell cell) {
    const pose_graph *graph = &search->graph;
    for (fp_pose pose = {cell, graph->first_heading}; pose.heading <= graph->last_heading;
         pose.heading++) {
        const uint32_t at = pose_index(graph, pose);
        if (record_is_seen(&search->nodes, at) && record_is_closed(&search->nodes, at)) {
            return true;
        }
    }
    return false;
}

static bool touches_moves(const fp_search *search, cell_box anchors) {
    const fp_unit *unit = search->graph.unit;
    const cell_box near = map_clip(unit->map, box_grown(anchors, move_radius(&search->graph)));
    if (search->mode.jumps) {
        return boxes_meet(near, search->jumps.scanned);
    }
    for (fp_cell cell = {0, near.top}; cell.y <= near.bottom; cell.y++) {
        for (cell.x = near.left; cell.x <= near.right; cell.x++) {
            if (is_closed_at(search, cell)) {
                return true;
            }
        }
    }
    const bool backward = search->mode.backward;
    for (size_t i = 0; i < unit->links.count; i++) {
        const map_link *link = &unit->links.links[i];
        if (box_holds(anchors, backward ? link->from : link->to) &&
            is_closed_at(search, backward ? link->to : link->from)) {
            return true;
        }
    }
    return false;
}

static bool touches_ends(const fp_search *search, cell_box anchors) {
    const goal_set *goal = &search->goal;
    const cell_box near = box_grown(anchors, goal->range + goal_extent(goal));
    for (size_t i = 0; i < goal->count; i++) {
        if (box_holds(near, goal_cell(goal, i))) {
            return true;
        }
    }
    return !search->mode.backward && box_holds(anchors, search->query.start.cell);
}

bool fp_search_is_valid(const fp_search *search) {
    const fp_unit *unit = search->graph.unit;
    const fp_map *map = unit->map;
    const fp_unit *live = unit == search->blocked.unit ? search->blocked.source : unit;
    if (map->edits - search->map_edits > FP_REMEMBERED_EDITS ||
        !fp_prices_hold(&search->table, live) ||
        (!search->mode.edges && !has_traits(live, TRAIT_NO_EDGES)) ||
        (search->mode.landmarks && !preparation_is_usable(search->query.preparation))) {
        return false;
    }
    for (uint64_t edit = search->map_edits; edit < map->edits; edit++) {
        const cell_box anchors = anchors_edited(unit, edit);
        if (search->algorithm.slides || touches_ends(search, anchors) ||
            touches_moves(search, anchors) ||
            (running_backward(search) != NULL &&
             touches_moves(running_backward(search), anchors))) {
            return false;
        }
    }
    return true;
}

void fp_search_revalidate(fp_search *search) {
    const fp_unit *unit = search->graph.unit;
    const fp_map *map = unit->map;
    for (uint64_t edit = search->map_edits; edit < map->edits && unit == search->blocked.unit;
         edit++) {
        fp_mask_refresh(&search->blocked, anchors_edited(unit, edit));
    }
    search->map_edits = map->edits;
}
