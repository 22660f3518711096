/* Beginning and advancing a search. */
#include "search/search.h"

#include "game/obstacles.h"
#include "game/survival.h"
#include "prepare/reach.h"
#include "search/algorithms.h"
#include "search/expand.h"
#include "search/jump.h"

/* A goal of more poses than this is quicker to search for than to look up. */
enum { MOST_SURVEYED = 1 << 14 };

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

void fp_search_destroy(fp_search *search) {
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
    fp_overlay_free(&search->blocked, allocator);
    fp_deallocate(allocator, search->waypoints);
    fp_deallocate(allocator, search->waypoint_notes);
    fp_deallocate(allocator, search->listed);
    fp_deallocate(allocator, search->successors);
    fp_deallocate(allocator, search);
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
    const fp_error error = fp_goal_check(unit->map, query);
    if (error != FP_OK) {
        return error;
    }
    if (!map_holds(unit->map, query->start.cell)) {
        return FP_ERROR_OFF_MAP;
    }
    if (query->start.heading < 0 || query->start.heading >= unit->headings) {
        return FP_ERROR_HEADING;
    }
    return fp_algorithm_check(unit, query);
}

/* Whether h is a sum of moves that never overestimates. */
static bool estimates_exactly(const fp_query *query) {
    return query->algorithm == FP_ALGORITHM_DIJKSTRA || query->algorithm == FP_ALGORITHM_BFS ||
           query->heuristic == FP_HEURISTIC_ZERO ||
           (query->heuristic == FP_HEURISTIC_EXACT && query->weight == 1);
}

static void choose_mode(fp_search *search, direction way) {
    const fp_unit *unit = search->graph.unit;
    const fp_query *query = &search->query;
    const prices *table = &search->table;
    search_mode mode = {.plain = estimates_exactly(query) && query->ties == FP_TIES_NEWEST &&
                                 query->algorithm != FP_ALGORITHM_GREEDY &&
                                 query->algorithm != FP_ALGORITHM_BFS,
                        .hex = unit->map->grid != FP_GRID_SQUARE,
                        .mixed = table->mixed,
                        .turns = unit->def.turns,
                        .jumps = fp_algorithm_describe(query->algorithm)->jumps,
                        .long_moves = search->graph.other_moves & LONG_MOVES,
                        .facing = unit->def.facing.enabled,
                        .nearest = query->nearest && way == FORWARD,
                        .straight = query->ties == FP_TIES_STRAIGHT};
    mode.backward = way == BACKWARD;
    mode.overflows = mode.long_moves;

    /* A pose that costs just the limit is within it, however its price was rounded. */
    const double max_g = query->max_cost / table->tick * (1 + 1e-6);
    mode.limited = query->max_cost > 0 && max_g < 0x1p62;
    search->max_g = mode.limited ? (uint64_t)max_g : 0;
    mode.short_prices = mode.plain && !mode.hex && table->straight <= INT16_MAX;
    mode.ring = mode.plain && !mode.jumps && ring_span(table) < MAX_BUCKETS;

    /* Records widen after the first expansion past the limit, so two more moves must fit. */
    const uint64_t side = (uint64_t)greater(unit->map->width, unit->map->height);
    const uint64_t room = 2 * table->max_move * (mode.jumps ? side : 1) + 1;
    mode.wide = room >= NARROW_LIMIT;
    search->narrow_limit = mode.wide ? 0 : NARROW_LIMIT - room;
    search->mode = mode;

    const uint64_t highest_estimate = 2 * side * table->straight * ((uint64_t)query->weight + 1);
    const int tie_bits = mode.straight ? TIE_BITS - DEVIATION_BITS : TIE_BITS;
    for (search->tie_shift = 0; highest_estimate >> search->tie_shift >> tie_bits != 0;) {
        search->tie_shift++;
    }
}

static bool reserve_successors(fp_search *search) {
    /* Each cell of four diagonal runs can give two jump points. */
    const fp_map *map = search->graph.unit->map;
    const size_t most = SHORT_MOVE_COUNT + fp_most_long_moves(&search->graph) +
                        (search->mode.jumps ? 8 * (size_t)lesser(map->width, map->height) : 0);
    if (most <= search->successor_capacity) {
        return true;
    }
    const fp_allocator *allocator = &search->allocator;
    fp_deallocate(allocator, search->listed);
    fp_deallocate(allocator, search->successors);
    search->listed = fp_allocate(allocator, most, sizeof *search->listed);
    search->successors = fp_allocate(allocator, most, sizeof *search->successors);
    search->successor_capacity = search->listed != NULL && search->successors != NULL ? most : 0;
    return search->successor_capacity > 0;
}

static bool reserve_memory(fp_search *search) {
    records *nodes = &search->nodes;
    const fp_allocator *allocator = &search->allocator;
    const search_mode mode = search->mode;
    const bool notes = mode.jumps || search->query.algorithm == FP_ALGORITHM_BFS;
    return fp_records_reset(nodes, allocator, search->graph.pose_count) &&
           (!mode.wide || fp_records_add_plane(nodes, allocator, &nodes->high)) &&
           (!notes || fp_records_add_plane(nodes, allocator, &nodes->notes)) &&
           (!mode.long_moves || fp_records_add_plane(nodes, allocator, &nodes->long_moves)) &&
           (!mode.jumps || fp_records_add_slots(nodes, allocator)) && reserve_successors(search);
}

/* A flood's goal stays empty, so that nothing arrives. False when out of memory. */
static bool aim(fp_search *search) {
    const fp_query *query = &search->query;
    goal_set *goal = &search->goal;
    if (query->nearest) {
        search->nearest.distance = FP_MAX_RANGE;
        search->goal_blocked = !query->flood && !fp_goal_enclose(goal, true, NULL);
        if (search->goal_blocked) {
            fp_goal_settle_for_nearest(goal, query->start);
        }
    }
    if (!fp_estimator_init(&search->estimate, &search->allocator, goal, query, &search->table)) {
        return false;
    }
    search->goal_blocked |= !query->flood && region_is_empty(&goal->bounds);
    if (search->estimate.targeted) {
        search->mode.targeted = true;
        search->mode.short_prices = false;
    }
    if (search->mode.straight) {
        search->line = fp_line_to_goal(goal, query->start.cell);
    }
    return true;
}

/* Takes what the query's preparation knows. False if that rules out a path. */
static bool consult_preparation(fp_search *search) {
    const fp_query *query = &search->query;
    const fp_preparation *preparation = query->preparation;
    if (preparation == NULL || query->flood ||
        !fp_preparation_has_regions(preparation, query->start.heading)) {
        return true;
    }
    goal_survey survey;
    fp_survey_begin(&survey, preparation, pose_index(&search->graph, query->start));
    goal_cursor cursor = {0};
    size_t left = MOST_SURVEYED;
    for (fp_pose pose; fp_goal_next(&search->goal, &cursor, &pose);) {
        if (left-- == 0) {
            return true;
        }
        if (fp_unit_fits(search->graph.unit, pose)) {
            fp_survey_add(&survey, pose_index(&search->graph, pose));
        }
    }
    search_mode *mode = &search->mode;
    mode->landmarks = search->estimate.heuristic == FP_HEURISTIC_EXACT && query->weight == 1 &&
                      query->algorithm != FP_ALGORITHM_GREEDY &&
                      preparation_is_usable(preparation) &&
                      fp_survey_bound(&survey, search->table.tick, &search->bound);
    mode->pruned = mode->landmarks && mode->plain && !mode->jumps;
    search->pruning = preparation->pruning;
    const bool as_prepared =
        preparation->changes.closed == 0 && search->graph.unit == preparation->unit;
    search->diagonals = mode->landmarks && as_prepared && !query->survives_edits
                            ? preparation->tables.diagonals
                            : NULL;
    mode->rescaled = mode->landmarks && search->bound.scale != 1;
    mode->overflows |= mode->rescaled || (mode->landmarks && preparation->tables.one_way);
    search->restarts = preparation->restarts;
    return survey.possible || query->nearest;
}

/* Opens the first poses, or finds why there is nothing to search. Idle when out of memory. */
static fp_status first_status(fp_search *search) {
    const bool backward = search->mode.backward;
    if (!backward && !fp_unit_fits(search->graph.unit, search->query.start)) {
        return FP_STATUS_START_BLOCKED;
    }
    if (!aim(search)) {
        return FP_STATUS_IDLE;
    }
    if (search->goal_blocked && !search->query.nearest) {
        return FP_STATUS_GOAL_BLOCKED;
    }
    if (!consult_preparation(search)) {
        return FP_STATUS_NO_PATH;
    }
    if (search->mode.jumps) {
        fp_jumps_confine(search);
    }
    return (backward ? fp_expand_goals(search) : fp_expand_start(search)) ? FP_STATUS_SEARCHING
                                                                          : FP_STATUS_IDLE;
}

fp_error fp_search_begin_toward(fp_search *search, const fp_unit *unit, const fp_query *query,
                                direction way) {
    search->query = *query;
    query = &search->query;
    if (query->flood) {
        search->query.algorithm = FP_ALGORITHM_DIJKSTRA;
    }
    search->status = FP_STATUS_IDLE;
    search->pushes = search->expanded = 0;
    search->listed_count = 0;
    search->diagonals = NULL;
    search->goal_blocked = false;
    const fp_error error = fp_query_check(unit, query);
    if (error != FP_OK) {
        return error;
    }
    unit = fp_unit_among_obstacles(search, unit, way);
    if (unit == NULL) {
        return FP_ERROR_MEMORY;
    }
    fp_graph_init(&search->graph, unit, query->start.heading);
    search->map_edits = unit->map->edits;
    search->last_pose = pack_pose(query->start);
    fp_prices_set(&search->table, unit, !estimates_exactly(query));
    choose_mode(search, way);
    if (!reserve_memory(search) ||
        !fp_goal_init(&search->goal, &search->allocator, &search->graph, query)) {
        return FP_ERROR_MEMORY;
    }
    if (query->survives_edits || way == BACKWARD) {
        fp_survival_begin(search);
    }
    search->status = first_status(search);
    return search->status == FP_STATUS_IDLE ? FP_ERROR_MEMORY : FP_OK;
}

fp_error fp_search_begin(fp_search *search, const fp_unit *unit, const fp_query *query) {
    return fp_search_begin_toward(search, unit, query, FORWARD);
}

fp_status fp_search_advance(fp_search *search, uint64_t steps) {
    search->status = fp_search_status(search);
    if (search->status == FP_STATUS_SEARCHING && search->query.survives_edits) {
        fp_search_catch_up(search);
    }
    fp_expand(search, steps);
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
                          (search->query.survives_edits && fp_search_is_untouched(search)));
    return goes_on ? FP_STATUS_SEARCHING : FP_STATUS_MAP_CHANGED;
}

uint64_t fp_search_expanded(const fp_search *search) {
    return search->expanded;
}
