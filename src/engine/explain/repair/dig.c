/* Dijkstra's search through walls, paying for the cells that it would clear. */
#include "explain/repair/dig.h"

#include "allocator.h"
#include "search/open/ring.h"

/* Costs are in parts of a cell, because a cell stays under a big unit for several steps. Each move
 * also costs one part, so that of two equal gaps the one less out of the way is chosen. */
enum { PARTS = 1024, MAX_MOVE_COST = MAX_BUCKETS / 2 - 1 };

/* Flags beside a move's code. */
enum { SEEN = 64, SETTLED = 128 };

typedef struct dig {
    const obstruction *counts;
    const border *line; /* may be NULL */
    int32_t within;
    const fp_allocator *allocator;
    uint32_t *costs;  /* by pose index; unset until SEEN */
    uint8_t *arrival; /* the move's code, and flags; allocated with the costs */
    move *long_moves; /* where the code is MOVE_LONG; NULL if the unit has none */
    ring open;
    step_fronts fronts;
} dig;

FP_ALWAYS_INLINE void relax(dig *work, const edge *next, uint64_t cost, uint64_t parts) {
    const uint32_t index = next->to_index;
    cost += parts < MAX_MOVE_COST ? parts + 1 : MAX_MOVE_COST;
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
FP_ALWAYS_INLINE uint64_t newly_met(const dig *work, const edge *next, uint64_t blockers) {
    const fp_unit *unit = work->counts->graph.unit;
    return (blockers * newly_covered(&work->fronts, unit, next) * PARTS + unit->offset_count - 1) /
           unit->offset_count;
}

/* UINT64_MAX if one of the move's further needs leaves the map. */
static uint64_t more_parts(const dig *work, edge next) {
    const edge step = fp_edge_part(&work->counts->graph, next, 1);
    need needs[MAX_MORE_NEEDS];
    uint64_t parts = 0;
    for (size_t i = fp_cheapest_needs(work->counts, next, needs); i-- > 0;) {
        const uint64_t blockers = obstruction_of(work->counts, needs[i]);
        if (blockers == OFF_MAP) {
            return UINT64_MAX;
        }
        parts += newly_met(work, &step, blockers);
    }
    return parts;
}

/* Estimates the impassable cells that a move meets for the first time. A sweep's are those not
 * already under the unit. False if the move leaves the map. */
FP_ALWAYS_INLINE bool parts_to_clear(const dig *work, const edge *next, uint64_t *parts) {
    const obstruction *counts = work->counts;
    const need area = final_need(&counts->graph, next);
    const uint64_t blockers = obstruction_of(counts, area);
    if (blockers == OFF_MAP) {
        return false;
    }
    *parts = FP_UNLIKELY(counts->more_needs) ? more_parts(work, *next) : 0;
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

FP_ALWAYS_INLINE bool is_on_side(const dig *work, direction side, size_t index) {
    return work->line != NULL && bit_at(work->line->sides[side].reached, index);
}

FP_ALWAYS_INLINE void expand(dig *work, fp_pose pose, uint64_t cost) {
    move_cursor moves = connecting_moves(&work->counts->graph, pose, FORWARD);
    for (edge next; next_move(&moves, &next);) {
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

/* Each pose on the border of the start's side begins with what it is out of the way, which counts
 * for less than a cell. False when out of memory. */
static bool begin_at_border(dig *work) {
    const obstruction *counts = work->counts;
    const fp_cell start = counts->start.pose.cell;
    const fp_cell goal = counts->goal.cell;
    border_cursor cursor = {.within = work->within};
    for (uint32_t index; fp_border_next(work->line, &cursor, &index);) {
        if (!ring_reserve(&work->open, work->allocator, 1)) {
            return false;
        }
        const fp_pose pose = fp_indexed_pose(&counts->graph, index);
        const int32_t detour = cells_between(start, pose.cell) + cells_between(pose.cell, goal) -
                               cells_between(start, goal);
        relax(work, &(edge){MOVE_NONE, pose, pose, index, index}, 0,
              (uint64_t)lesser(detour, PARTS / 2));
    }
    return true;
}

static fp_error search(dig *work, const progress *report, fp_pose *end, bool *found) {
    const obstruction *counts = work->counts;
    const need start = counts->start;
    if (obstruction_of(counts, start) == OFF_MAP) {
        return FP_OK;
    }
    if (!fp_ring_reset(&work->open, work->allocator, 0, MAX_MOVE_COST)) {
        return FP_ERROR_MEMORY;
    }
    relax(work, &(edge){MOVE_NONE, start.pose, start.pose, start.index, start.index}, 0, 0);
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
        if (arrives(&counts->goal, packed) || is_on_side(work, BACKWARD, index)) {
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
    fp_cell_list *list;
    size_t capacity;
    uint64_t *listed; /* a bit for each cell of the map */
} collection;

static bool collect_cell(const dig *work, collection *found, fp_cell cell) {
    fp_cell_list *list = found->list;
    if (list->count == found->capacity) {
        found->capacity = 2 * found->capacity + 16;
        fp_cell *cells = fp_reallocate(work->allocator, list->cells, list->count, found->capacity,
                                       sizeof *cells);
        if (cells == NULL) {
            return false;
        }
        list->cells = cells;
    }
    list->cells[list->count++] = cell;
    return true;
}

static bool collect_area(const dig *work, collection *found, need area) {
    if (obstruction_of(work->counts, area) == 0) {
        return true;
    }
    blocker_cursor blockers = fp_blockers_of(work->counts, area);
    for (fp_cell cell; fp_next_blocker(&blockers, &cell);) {
        const size_t index = map_index(work->counts->graph.unit->map, cell);
        if (!bit_at(found->listed, index) && !collect_cell(work, found, cell)) {
            return false;
        }
        set_bit(found->listed, index);
    }
    return true;
}

/* Walks back from the end. The start's MOVE_NONE needs the start itself. */
static bool collect_way(const dig *work, fp_pose pose, fp_cell_list *cells) {
    const pose_graph *graph = &work->counts->graph;
    collection found = {.list = cells,
                        .listed =
                            fp_allocate_zeroed(work->allocator, map_area(graph->unit->map) / 64 + 1,
                                               sizeof *found.listed)};
    bool whole = found.listed != NULL;
    for (move code = MOVE_EAST; whole && code != MOVE_NONE;) {
        const uint32_t index = pose_index(graph, pose);
        code = work->arrival[index] & (SEEN - 1);
        const edge arrival = edge_at(graph, pose, index,
                                     code == MOVE_LONG ? work->long_moves[index] : code, BACKWARD);
        whole = collect_area(work, &found, final_need(graph, &arrival));
        need needs[MAX_MORE_NEEDS];
        for (size_t i = fp_cheapest_needs(work->counts, arrival, needs); whole && i-- > 0;) {
            whole = collect_area(work, &found, needs[i]);
        }
        pose = arrival.from;
    }
    fp_deallocate(work->allocator, found.listed);
    return whole;
}

fp_error fp_dig(const obstruction *counts, const border *line, int32_t within,
                const progress *report, fp_cell_list *cells, bool *found) {
    const pose_graph *graph = &counts->graph;
    const fp_allocator *allocator = unit_allocator(graph->unit);
    const bool long_moves = graph->other_moves & LONG_MOVES;
    dig work = {
        .counts = counts,
        .line = line,
        .within = within,
        .allocator = allocator,
        .costs =
            fp_allocate(allocator, graph->pose_count, sizeof *work.costs + sizeof *work.arrival),
        .long_moves = long_moves ? fp_allocate(allocator, graph->pose_count, sizeof(move)) : NULL};
    fp_error error = FP_ERROR_MEMORY;
    fp_pose end = {{0, 0}, 0};
    *found = false;
    if (work.costs != NULL && (work.long_moves != NULL) == long_moves) {
        work.arrival = memset(work.costs + graph->pose_count, 0, graph->pose_count);
        fp_fronts_measure(&work.fronts, graph->unit);
        error = search(&work, report, &end, found);
    }
    if (error == FP_OK && *found && !collect_way(&work, end, cells)) {
        error = FP_ERROR_MEMORY;
    }
    fp_ring_free(&work.open, allocator);
    fp_deallocate(allocator, work.costs);
    fp_deallocate(allocator, work.long_moves);
    return error;
}
