/* The cells and edges which, cleared, open a path.
 *
 * A search that may pass through walls and edges, and pays for them, gives a first set of
 * obstacles. Each of those that is not needed is then put back. If more than one remains on a map
 * with no edges, every cell that alone blocks a move out of the start's side is tried by itself, so
 * that the repair is one cell whenever one is enough. */
#include "explain/connectivity.h"
#include "moves/edge_needs.h"

#include <math.h>

/* A tile is a word of the bitmap wide, and as many rows high. */
enum { TILE_SIDE = 64, MOST_TILES = FP_MAX_SIDE / TILE_SIDE + 1, ANY_DISTANCE = UINT8_MAX };

/* Where the start's side ends, and how far that is from the goal's side. A side is all the poses
 * that one end connects to. With BORDER_TRAITS, every way out of a side begins on its border. */
typedef struct border {
    const bit_flood *sides; /* by direction, both finished */
    /* By tile: the distance in tiles to one that has some of the goal's side. */
    uint8_t distances[MOST_TILES][MOST_TILES];
    uint8_t least_distance; /* over the tiles that have some of the start's */
} border;

enum { BORDER_TRAITS = TRAIT_STEPS_ONLY | TRAIT_SYMMETRIC };

/* Goes in order through the poses of the start's side that lie next to a cell that is not in it,
 * in the tiles `within` a distance. The rest starts zeroed. */
typedef struct border_cursor {
    int32_t within;
    size_t row, column; /* of the next word */
    size_t word;
    uint64_t left;
} border_cursor;

static size_t pitch_of(const border *line) {
    return line->sides->graph->unit->stride / TILE_SIDE;
}

/* Brings each tile within 1 of its neighbours that came before it, in reading order or if `sign` is
 * -1 in reverse. One pass each way gives the distances. */
static void pass_distances_on(border *line, int32_t rows, int32_t columns, int32_t sign) {
    static const fp_offset before[] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    for (int32_t i = 0; i < rows * columns; i++) {
        const int32_t tile = sign > 0 ? i : rows * columns - 1 - i;
        uint8_t *distance = &line->distances[tile / columns][tile % columns];
        for (size_t side = 0; side < sizeof before / sizeof *before; side++) {
            const int32_t x = tile % columns + sign * before[side].a;
            const int32_t y = tile / columns + sign * before[side].b;
            if (x >= 0 && x < columns && y >= 0 && y < rows) {
                *distance = (uint8_t)lesser(*distance, line->distances[y][x] + 1);
            }
        }
    }
}

static void measure_border(const bit_flood *sides, border *made) {
    made->sides = sides;
    const size_t pitch = pitch_of(made);
    const size_t rows = sides->words / pitch;
    memset(made->distances, ANY_DISTANCE, sizeof made->distances);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < pitch; column++) {
            if (sides[BACKWARD].reached[row * pitch + column] != 0) {
                made->distances[row / TILE_SIDE][column] = 0;
            }
        }
    }
    for (int32_t sign = 1; sign >= -1; sign -= 2) {
        pass_distances_on(made, (int32_t)((rows - 1) / TILE_SIDE + 1), (int32_t)pitch, sign);
    }
    int32_t least = ANY_DISTANCE;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < pitch; column++) {
            if (sides[FORWARD].reached[row * pitch + column] != 0) {
                least = lesser(least, made->distances[row / TILE_SIDE][column]);
            }
        }
    }
    made->least_distance = (uint8_t)least;
}

/* The bits of a word that are set, as are those on either side. */
static uint64_t flanked(const uint64_t *word) {
    return *word == 0 ? 0 : *word & (*word << 1 | word[-1] >> 63) & (*word >> 1 | word[1] << 63);
}

static bool next_on_border(const border *line, border_cursor *cursor, uint32_t *index) {
    const bit_flood *side = &line->sides[FORWARD];
    const size_t pitch = pitch_of(line);
    while (cursor->left == 0 && cursor->row * pitch < side->words) {
        cursor->word = cursor->row * pitch + cursor->column;
        const uint64_t *word = &side->reached[cursor->word];
        if (line->distances[cursor->row / TILE_SIDE][cursor->column] <= cursor->within &&
            *word != 0) {
            cursor->left = *word & ~(flanked(word - pitch) & flanked(word) & flanked(word + pitch));
        }
        if (++cursor->column == pitch) {
            cursor->column = 0;
            cursor->row++;
        }
    }
    if (cursor->left == 0) {
        return false;
    }
    *index = (uint32_t)cursor->word * 64 + (uint32_t)fp_trailing_zeros(cursor->left);
    cursor->left &= cursor->left - 1;
    return true;
}

/* Costs are in parts of a cell, because a cell stays under a big unit for several steps. Each move
 * also costs one part, so that of two equal gaps the one less out of the way is chosen. */
enum { PARTS = 1024, MAX_MOVE_COST = MAX_BUCKETS / 2 - 1 };

/* Flags beside a move's code. */
enum { SEEN = 64, SETTLED = 128 };

/* Dijkstra's search through walls, which pays for the obstacles that it would clear. */
typedef struct wall_search {
    const problem *route;
    const obstruction *counts; /* of a unit to which every edge is open */
    bool has_edges;
    bool more_needs;    /* that, or those of the counts */
    const border *line; /* may be NULL */
    int32_t within;
    uint64_t most_parts; /* that one move costs */
    const fp_allocator *allocator;
    uint32_t *costs;  /* by pose index; unset until SEEN */
    uint8_t *arrival; /* the move's code, and flags; allocated with the costs */
    move *long_moves; /* where the code is MOVE_LONG; NULL if the unit has none */
    ring open;
    step_fronts fronts;
} wall_search;

FP_ALWAYS_INLINE void relax(wall_search *work, const transition *next, uint64_t cost,
                            uint64_t parts) {
    const uint32_t index = next->to_index;
    cost += parts < work->most_parts ? parts + 1 : work->most_parts;
    cost = cost < UINT32_MAX ? cost : UINT32_MAX;
    if (work->arrival[index] == 0 || cost < work->costs[index]) {
        work->costs[index] = (uint32_t)cost;
        work->arrival[index] = (uint8_t)(move_code(next->made) | SEEN);
        if (next->made >= MOVE_LONG) {
            work->long_moves[index] = next->made;
        }
        ring_push(&work->open, cost, pack_pose(next->to), index);
    }
}

/* Of the impassable cells under a pose, the share that the move to it newly covers. */
FP_ALWAYS_INLINE uint64_t newly_met(const wall_search *work, const transition *next,
                                    uint64_t blockers) {
    const fp_unit *unit = work->counts->graph.unit;
    return (blockers * newly_covered(&work->fronts, unit, next) * PARTS + unit->offset_count - 1) /
           unit->offset_count;
}

/* For its edges and further needs. UINT64_MAX if one of those leaves the map. */
static uint64_t more_parts(const wall_search *work, transition next) {
    const transition step = fp_transition_part(&work->counts->graph, next, 1);
    need needs[MAX_MORE_NEEDS];
    edge_visitor edges = {.unit = work->route->graph.unit, .only_new = true};
    size_t count = work->has_edges ? fp_cheapest_way(&edges, work->counts, next, needs)
                                   : fp_cheapest_needs(work->counts, next, needs);
    uint64_t parts = (uint64_t)edges.count * PARTS;
    while (count-- > 0) {
        const uint64_t blockers = obstruction_of(work->counts, needs[count]);
        if (blockers == NEVER_CLEAR) {
            return UINT64_MAX;
        }
        parts += newly_met(work, &step, blockers);
    }
    return parts;
}

/* Estimates the obstacles that a move meets for the first time. A sweep's cells are those not
 * already under the unit. False if the move leaves the map. */
FP_ALWAYS_INLINE bool parts_to_clear(const wall_search *work, const transition *next,
                                     uint64_t *parts) {
    const obstruction *counts = work->counts;
    const need area = final_need(&counts->graph, next);
    const uint64_t blockers = obstruction_of(counts, area);
    if (blockers == NEVER_CLEAR) {
        return false;
    }
    *parts = FP_UNLIKELY(work->more_needs) ? more_parts(work, *next) : 0;
    if (*parts == UINT64_MAX) {
        return false;
    }
    if (area.sweep) {
        const fp_pose corner = {next->to.cell, next->from.heading};
        *parts += (blockers - counts->poses[pose_index(&counts->graph, corner)]) * PARTS;
    } else if (blockers > 0) {
        *parts += newly_met(work, next, blockers);
    }
    return true;
}

FP_ALWAYS_INLINE bool is_on_side(const wall_search *work, direction side, size_t index) {
    return work->line != NULL && bit_at(work->line->sides[side].reached, index);
}

/* Opens the steps that the unit can make as it is, which spares looking for their edges. Returns
 * them as a mask. */
static uint32_t relax_legal_steps(wall_search *work, fp_pose pose, uint64_t cost) {
    const pose_graph *graph = &work->route->graph;
    if (!fp_unit_fits(graph->unit, pose)) {
        return 0;
    }
    move_cursor moves = legal_moves(graph, pose, FORWARD, connecting_steps(graph, pose.cell));
    const uint32_t steps = moves.remaining;
    for (transition next; next_move(&moves, &next);) {
        if (!(work->arrival[next.to_index] & SETTLED) &&
            !is_on_side(work, FORWARD, next.to_index)) {
            relax(work, &next, cost, 0);
        }
    }
    return steps;
}

FP_ALWAYS_INLINE void expand(wall_search *work, fp_pose pose, uint64_t cost) {
    move_cursor moves = connecting_moves(&work->counts->graph, pose, FORWARD);
    if (FP_UNLIKELY(work->has_edges)) {
        moves.remaining &= ~relax_legal_steps(work, pose, cost);
    }
    for (transition next; next_move(&moves, &next);) {
        uint64_t parts = 0;
        if (!(work->arrival[next.to_index] & SETTLED) &&
            !is_on_side(work, FORWARD, next.to_index) && parts_to_clear(work, &next, &parts)) {
            relax(work, &next, cost, parts);
        }
    }
}

static int32_t cells_between(fp_cell a, fp_cell b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* Opens each pose on the border of the start's side. Its cost is its detour from the line between
 * the start and the goal, and always less than a cell's. False when out of memory. */
static bool begin_at_border(wall_search *work) {
    const obstruction *counts = work->counts;
    const fp_cell start = work->route->start.cell;
    const fp_cell goal = work->route->goal.cell;
    border_cursor cursor = {.within = work->within};
    for (uint32_t index; next_on_border(work->line, &cursor, &index);) {
        if (!ring_reserve(&work->open, work->allocator, 1)) {
            return false;
        }
        const fp_pose pose = fp_indexed_pose(&counts->graph, index);
        const int32_t detour = cells_between(start, pose.cell) + cells_between(pose.cell, goal) -
                               cells_between(start, goal);
        relax(work, &(transition){MOVE_NONE, pose, pose, index, index}, 0,
              (uint64_t)lesser(detour, PARTS / 2));
    }
    return true;
}

static fp_error run_wall_search(wall_search *work, const progress *report, fp_pose *end,
                                bool *found) {
    const obstruction *counts = work->counts;
    const need start = pose_need(&counts->graph, work->route->start);
    if (obstruction_of(counts, start) == NEVER_CLEAR) {
        return FP_OK;
    }
    if (!fp_ring_reset(&work->open, work->allocator, 0, work->most_parts)) {
        return FP_ERROR_MEMORY;
    }
    relax(work, &(transition){MOVE_NONE, start.pose, start.pose, start.index, start.index}, 0, 0);
    if (work->line != NULL && !begin_at_border(work)) {
        return FP_ERROR_MEMORY;
    }
    const size_t most_moves = SHORT_MOVE_COUNT + fp_most_long_moves(&counts->graph);
    uint32_t packed = 0;
    size_t index = 0;
    for (size_t taken = 0; ring_pop(&work->open, &packed, &index); taken++) {
        if (taken % PROGRESS_SLICE == 0 && progress_check(report) != FP_OK) {
            return FP_ERROR_CANCELLED;
        }
        if (work->arrival[index] & SETTLED) {
            continue;
        }
        work->arrival[index] |= SETTLED;
        const fp_pose pose = unpack_pose(packed);
        if (arrives(&work->route->goal, packed) || is_on_side(work, BACKWARD, index)) {
            *end = pose;
            *found = true;
            break;
        }
        if (!ring_reserve(&work->open, work->allocator, most_moves)) {
            return FP_ERROR_MEMORY;
        }
        expand(work, pose, work->costs[index]);
    }
    return FP_OK;
}

typedef struct collection {
    const fp_map *map;
    obstacle_list *list;
    size_t capacity;
    uint64_t *listed; /* by obstacle_index */
    bool failed;      /* for lack of memory */
} collection;

/* The cells come first, and then each side that faces on: an edge has one index from both ends. */
static size_t obstacle_index(const fp_map *map, obstacle item) {
    const int32_t half = fp_grid_headings(map->grid) / 2;
    if (item.side >= half) {
        item = (obstacle){cell_beyond(map->grid, item.cell, item.side), item.side - half};
    }
    return (size_t)(item.side - WHOLE_CELL) * map_area(map) + map_index(map, item.cell);
}

static void collect(collection *found, obstacle item) {
    obstacle_list *list = found->list;
    const size_t index = obstacle_index(found->map, item);
    if (found->failed || bit_at(found->listed, index)) {
        return;
    }
    if (list->count == found->capacity) {
        found->capacity = 2 * found->capacity + 16;
        obstacle *items = fp_reallocate(&found->map->allocator, list->items, list->count,
                                        found->capacity, sizeof *items);
        if (items == NULL) {
            found->failed = true;
            return;
        }
        list->items = items;
    }
    set_bit(found->listed, index);
    list->items[list->count++] = item;
}

static void collect_edge(void *found, fp_edge edge) {
    collect(found, (obstacle){edge.cell, edge.side});
}

static void collect_area(const wall_search *work, collection *found, need area) {
    if (obstruction_of(work->counts, area) != 0) {
        blocker_cursor blockers = fp_blockers_of(work->counts, area);
        for (fp_cell cell; fp_next_blocker(&blockers, &cell);) {
            collect(found, (obstacle){cell, WHOLE_CELL});
        }
    }
}

/* Lists what is against each move, from the end back to the start's own pose. */
static bool collect_way(const wall_search *work, fp_pose pose, obstacle_list *obstacles) {
    const pose_graph *graph = &work->counts->graph;
    const size_t planes = work->has_edges ? 1 + (size_t)graph->unit->headings / 2 : 1;
    collection found = {.map = graph->unit->map, .list = obstacles};
    found.listed = fp_allocate_zeroed(work->allocator, planes * map_area(found.map) / 64 + 1,
                                      sizeof *found.listed);
    found.failed = found.listed == NULL;
    edge_visitor edges = {
        .unit = work->route->graph.unit, .visit = collect_edge, .context = &found};
    for (move code = MOVE_EAST; !found.failed && code != MOVE_NONE;) {
        const uint32_t index = pose_index(graph, pose);
        code = work->arrival[index] & (SEEN - 1);
        const transition arrival = transition_at(
            graph, pose, index, code == MOVE_LONG ? work->long_moves[index] : code, BACKWARD);
        collect_area(work, &found, final_need(graph, &arrival));
        need needs[MAX_MORE_NEEDS];
        size_t count = work->has_edges ? fp_cheapest_way(&edges, work->counts, arrival, needs)
                                       : fp_cheapest_needs(work->counts, arrival, needs);
        while (count-- > 0) {
            collect_area(work, &found, needs[count]);
        }
        pose = arrival.from;
    }
    fp_deallocate(work->allocator, found.listed);
    return !found.failed;
}

/* The ring has a bucket for each part, and the largest takes longer to clear than a small map does
 * to search. A step meets at most three cells and twelve edges for each cell of the unit. */
static uint64_t most_parts(const pose_graph *graph) {
    const uint64_t of_a_step = 16 * (uint64_t)graph->unit->offset_count * PARTS - 1;
    return graph->other_moves == 0 && of_a_step < MAX_MOVE_COST ? of_a_step : MAX_MOVE_COST;
}

/* Fills an empty list with the obstacles, each once, on the way that seems to have fewest. `found`
 * is false if there is no way even through them. Given a border, it searches only between the
 * sides, and begins only `within` that distance of the goal's. */
static fp_error search_through_walls(const problem *route, const obstruction *counts,
                                     const border *line, int32_t within, const progress *report,
                                     obstacle_list *obstacles, bool *found) {
    const pose_graph *graph = &counts->graph;
    const fp_allocator *allocator = unit_allocator(graph->unit);
    const bool long_moves = graph->other_moves & LONG_MOVES;
    wall_search work = {
        .route = route,
        .counts = counts,
        .has_edges = !has_traits(route->graph.unit, TRAIT_NO_EDGES),
        .line = line,
        .within = within,
        .most_parts = most_parts(graph),
        .allocator = allocator,
        .costs =
            fp_allocate(allocator, graph->pose_count, sizeof *work.costs + sizeof *work.arrival),
        .long_moves = long_moves ? fp_allocate(allocator, graph->pose_count, sizeof(move)) : NULL};
    fp_error error = FP_ERROR_MEMORY;
    fp_pose end = {{0, 0}, 0};
    *found = false;
    if (work.costs != NULL && (work.long_moves != NULL) == long_moves) {
        work.more_needs = work.has_edges || counts->more_needs;
        work.arrival = memset(work.costs + graph->pose_count, 0, graph->pose_count);
        fp_fronts_measure(&work.fronts, graph->unit);
        error = run_wall_search(&work, report, &end, found);
    }
    if (error == FP_OK && *found && !collect_way(&work, end, obstacles)) {
        error = FP_ERROR_MEMORY;
    }
    fp_ring_free(&work.open, allocator);
    fp_deallocate(allocator, work.costs);
    fp_deallocate(allocator, work.long_moves);
    return error;
}

static const fp_allocator *allocator_of(const connectivity *floods) {
    return unit_allocator(floods->counts->graph.unit);
}

static bool is_cancelled(const connectivity *floods) {
    return floods->cancelled || progress_check(floods->work) != FP_OK;
}

static bool opens_a_way(connectivity *floods, fp_cell cell) {
    const connectivity_state before = floods->state;
    obstacle item = {cell, WHOLE_CELL};
    fp_connectivity_clear(floods, (obstacle_list){&item, 1});
    const bool connected = fp_is_connected(floods);
    fp_connectivity_restore(floods, (obstacle_list){&item, 1}, before);
    return connected;
}

/* Tries the cell in an area that has just one, unless it has been tried. */
static bool try_blocker(connectivity *floods, need area, uint64_t *tried, fp_cell *cell) {
    blocker_cursor blockers = fp_blockers_of(floods->counts, area);
    if (!fp_next_blocker(&blockers, cell)) {
        return false;
    }
    const size_t index = map_index(floods->counts->graph.unit->map, *cell);
    const bool fresh = !bit_at(tried, index);
    set_bit(tried, index);
    return fresh && opens_a_way(floods, *cell);
}

/* Tries each cell that alone blocks some part of a move from a pose, or BACKWARD into it. */
static bool try_moves_at(connectivity *floods, fp_pose pose, direction way, uint64_t *tried,
                         fp_cell *cell) {
    const obstruction *counts = floods->counts;
    const pose_graph *graph = &counts->graph;
    move_cursor moves = connecting_moves(graph, pose, way);
    for (transition next; next_move(&moves, &next);) {
        need needs[MAX_MORE_NEEDS + 2];
        bool either = false;
        size_t count = counts->more_needs ? fp_more_needs(graph, next, needs, &either) : 0;
        needs[count++] = final_need(graph, &next);
        if (way == BACKWARD) {
            needs[count++] = (need){next.from, next.from_index, false};
        }
        while (count-- > 0) {
            if (obstruction_of(counts, needs[count]) == 1 &&
                try_blocker(floods, needs[count], tried, cell)) {
                return true;
            }
        }
    }
    return false;
}

/* A cell that is enough alone blocks a move into what reaches the goal, or else a pose that
 * arrives. Where the goal is sealed in, that rules one out without a flood of all the rest. */
static bool may_one_cell_do(connectivity *floods, uint64_t *tried) {
    const obstruction *counts = floods->counts;
    fp_cell cell;
    if (fp_is_connected(floods) || floods->state.leader != BACKWARD) {
        return true;
    }
    const uint32_t count = floods->state.marked[BACKWARD];
    for (uint32_t place = 0; place < count && !floods->cancelled; place++) {
        if (try_moves_at(floods, fp_marked_pose(floods, BACKWARD, place), BACKWARD, tried, &cell)) {
            return true;
        }
    }
    goal_cursor goals = {0};
    for (fp_pose pose; fp_goal_next(&floods->route->goal, &goals, &pose);) {
        const need area = {pose, pose_index(&counts->graph, pose), false};
        if (obstruction_of(counts, area) == 1 && try_blocker(floods, area, tried, &cell)) {
            return true;
        }
    }
    return false;
}

/* The next pose to try: the one at `index`, or the next on the border if there is one. */
static bool next_candidate(const connectivity *floods, const border *line, border_cursor *cursor,
                           uint32_t *index) {
    return line == NULL ? *index < floods->counts->graph.pose_count
                        : next_on_border(line, cursor, index);
}

/* If one cell is enough, it alone blocks a move out of what the start reaches. One that blocks the
 * start itself is in every repair, so dropping the spare cells has already left only that. */
static fp_error find_single_cell(connectivity *floods, const border *line, obstacle_list *clear) {
    const pose_graph *graph = &floods->counts->graph;
    const size_t words = map_area(graph->unit->map) / 64 + 1;
    uint64_t *tried = fp_allocate_zeroed(allocator_of(floods), words, sizeof *tried);
    if (tried == NULL) {
        return FP_ERROR_MEMORY;
    }
    const bool possible = line != NULL || may_one_cell_do(floods, tried);
    if (possible) {
        memset(tried, 0, words * sizeof *tried);
        fp_connectivity_finish(floods);
    }
    fp_cell cell = {0, 0};
    bool found = false;
    bool cancelled = false;
    /* The cell lies under a pose next to each side, so there the sides are this close. */
    border_cursor cursor = {.within = 2 * (graph->unit->extent + 2) / TILE_SIDE + 1};
    for (uint32_t index = 0, turn = 0;
         possible && !found && !cancelled && next_candidate(floods, line, &cursor, &index);
         index++, turn++) {
        found = reached_from_start(floods, index) &&
                try_moves_at(floods, fp_indexed_pose(graph, index), FORWARD, tried, &cell);
        cancelled = turn % PROGRESS_SLICE == 0 && is_cancelled(floods);
    }
    if (found) {
        clear->items[0].cell = cell;
        clear->count = 1;
    }
    fp_deallocate(allocator_of(floods), tried);
    return cancelled || floods->cancelled ? FP_ERROR_CANCELLED : FP_OK;
}

/* A range of the obstacles that is being judged. */
typedef struct obstacle_range {
    size_t first, end;
    int halves_begun;
    size_t kept_before;
    connectivity_state before;
    obstacle_list cleared; /* for the half that is being judged */
} obstacle_range;

/* Keeps an obstacle only if there is no path without it, given all later ones and the earlier ones
 * that were kept. Testing each afresh would clear n obstacles n times. Instead a range is entered
 * with all such obstacles outside it cleared: if there is a path already, the whole range is spare.
 * Otherwise its first half is judged with the second cleared, and then the second with what was
 * kept of the first. So each is cleared and put back log n times. */
static fp_error drop_spare(connectivity *floods, obstacle_list *clear) {
    obstacle_list kept = {fp_allocate(allocator_of(floods), clear->count, sizeof *kept.items), 0};
    if (kept.items == NULL) {
        return FP_ERROR_MEMORY;
    }
    obstacle_range stack[64] = {{.end = clear->count}};
    size_t depth = 1;
    while (depth > 0 && !is_cancelled(floods)) {
        obstacle_range *top = &stack[depth - 1];
        const size_t middle = (top->first + top->end) / 2;
        bool spare = false;
        if (top->halves_begun == 0) {
            spare = fp_is_connected(floods);
            top->kept_before = kept.count;
            top->before = floods->state;
        } else {
            fp_connectivity_restore(floods, top->cleared, top->before);
        }
        if (spare || top->halves_begun == 2) {
            depth--;
        } else if (top->first == middle) {
            kept.items[kept.count++] = clear->items[middle];
            depth--;
        } else {
            const bool second = top->halves_begun++ == 1;
            top->cleared = second ? (obstacle_list){&kept.items[top->kept_before],
                                                    kept.count - top->kept_before}
                                  : (obstacle_list){&clear->items[middle], top->end - middle};
            fp_connectivity_clear(floods, top->cleared);
            stack[depth++] = second ? (obstacle_range){.first = middle, .end = top->end}
                                    : (obstacle_range){.first = top->first, .end = middle};
        }
    }
    fp_deallocate(allocator_of(floods), clear->items);
    *clear = kept;
    return depth == 0 ? FP_OK : FP_ERROR_CANCELLED;
}

/* `draft` is NULL on a map with no edges. */
static fp_error shrink(const problem *route, obstruction *counts, map_draft *draft,
                       const border *line, const progress *work, obstacle_list *clear) {
    connectivity floods;
    fp_error error = fp_connectivity_create(route, counts, draft, line != NULL, work, &floods)
                         ? drop_spare(&floods, clear)
                         : FP_ERROR_MEMORY;
    if (error == FP_OK && clear->count > 1 && draft == NULL) {
        error = find_single_cell(&floods, line, clear);
    }
    fp_connectivity_free(&floods);
    return error;
}

/* Tries first from where the sides are nearest. That fails only if what lies between them there
 * cannot be cleared. */
static fp_error search_from_border(const problem *route, const obstruction *counts,
                                   const border *line, const progress *work, obstacle_list *clear,
                                   bool *found) {
    const fp_error error = search_through_walls(
        route, counts, line, greater(line->least_distance, 1), work, clear, found);
    return error != FP_OK || *found
               ? error
               : search_through_walls(route, counts, line, ANY_DISTANCE, work, clear, found);
}

/* The route's graph for a variant to which every edge is open. */
static fp_error ignore_edges(explainer *state, pose_graph *graph) {
    fp_unit_def def = fp_trial_definition(state);
    memset(def.edge_costs, 0, sizeof def.edge_costs);
    def.climb = def.drop = FP_MAX_HEIGHT;
    const unit_variation like = {.unit = state->unit, .heading = state->query.start.heading};
    const fp_error error = fp_unit_vary(&like, &def, &state->variant);
    if (error == FP_OK) {
        fp_graph_init(graph, state->variant, like.heading);
    }
    return error;
}

static void forbid_clearing(uint16_t *counts, size_t count) {
    for (size_t i = 0; counts != NULL && i < count; i++) {
        counts[i] = counts[i] == 0 ? 0 : NEVER_CLEAR;
    }
}

/* Leaves the repair on the explainer's draft. */
static fp_error shrink_on_draft(explainer *state, obstruction *counts, const border *line,
                                obstacle_list *clear) {
    map_draft *draft = &state->draft;
    fp_error error = fp_draft_create(state->unit, fp_trial_definition(state), &state->query, draft);
    if (error == FP_OK && clear->count > 1) {
        error = shrink(&state->route, counts, draft, line, &state->work, clear);
    }
    for (size_t i = 0; error == FP_OK && i < clear->count; i++) {
        fp_draft_set(draft, clear->items[i], true);
    }
    return error == FP_OK ? draft->error : error;
}

static fp_error find_obstacles(explainer *state, const border *line, bool clears_cells,
                               obstacle_list *clear, bool *found) {
    const problem *route = &state->route;
    progress *work = &state->work;
    const bool has_edges = !has_traits(state->unit, TRAIT_NO_EDGES);
    pose_graph graph = route->graph;
    fp_error error = has_edges ? ignore_edges(state, &graph) : FP_OK;
    if (error != FP_OK) {
        return error;
    }
    obstruction counts;
    error = fp_obstruction_create(&graph, &state->query, work, &counts);
    if (error == FP_OK && !clears_cells) {
        forbid_clearing(counts.poses, graph.pose_count);
        forbid_clearing(counts.sweeps, graph.pose_count);
    }
    if (error == FP_OK) {
        work->share = fmax(work->share, 0.5);
        /* Beginning at the border is quicker, but may choose other obstacles. */
        error = line != NULL && state->brief
                    ? search_from_border(route, &counts, line, work, clear, found)
                    : search_through_walls(route, &counts, NULL, 0, work, clear, found);
    }
    if (error == FP_OK && clear->count > (has_edges ? 0U : 1U)) {
        work->share = 0.8;
        error = has_edges ? shrink_on_draft(state, &counts, line, clear)
                          : shrink(route, &counts, NULL, line, work, clear);
    }
    fp_obstruction_free(&counts);
    return error;
}

/* False when out of memory. */
bool fp_split_obstacles(const fp_allocator *allocator, obstacle_list all, fp_cell_list *cells,
                        fp_edge_list *edges) {
    size_t cell_count = 0;
    for (size_t i = 0; i < all.count; i++) {
        cell_count += all.items[i].side == WHOLE_CELL;
    }
    if (cell_count > 0) {
        cells->cells = fp_allocate(allocator, cell_count, sizeof *cells->cells);
        if (cells->cells == NULL) {
            return false;
        }
        for (size_t i = 0; i < all.count; i++) {
            if (all.items[i].side == WHOLE_CELL) {
                cells->cells[cells->count++] = all.items[i].cell;
            }
        }
    }
    if (cell_count < all.count) {
        edges->edges = fp_allocate(allocator, all.count - cell_count, sizeof *edges->edges);
        for (size_t i = all.count; edges->edges != NULL && i-- > 0;) {
            if (all.items[i].side != WHOLE_CELL) {
                edges->edges[edges->count++] = (fp_edge){all.items[i].cell, all.items[i].side};
            }
        }
    }
    return cell_count + edges->count == all.count;
}

fp_error fp_repair(explainer *state, fp_cell_list *cells, fp_edge_list *edges, bool *found) {
    const fp_allocator *allocator = unit_allocator(state->unit);
    problem *route = &state->route;
    border measured;
    const border *line = NULL;
    fp_trial_end(state);
    if (route->status == FP_STATUS_NO_PATH && has_traits(state->unit, BORDER_TRAITS)) {
        if (fp_problem_finish(route, FORWARD, &state->work) != FP_OK ||
            fp_problem_finish(route, BACKWARD, &state->work) != FP_OK) {
            return FP_ERROR_CANCELLED;
        }
        measure_border(route->sides, &measured);
        line = &measured;
    }
    obstacle_list clear = {0};
    fp_error error = find_obstacles(state, line, cells != NULL, &clear, found);
    fp_cell_list none = {0};
    if (error == FP_OK &&
        !fp_split_obstacles(allocator, clear, cells != NULL ? cells : &none, edges)) {
        error = FP_ERROR_MEMORY;
    }
    fp_deallocate(allocator, none.cells);
    fp_deallocate(allocator, clear.items);
    return error;
}
