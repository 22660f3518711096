/* The search loop: take the best open pose, close it, and open or improve its successors.
 *
 * There is one loop, `run`. Its functions take the mode by value and are always inlined, so for
 * each common mode the compiler makes a copy with every other feature left out. */
#include "search/open_list.h"

FP_ALWAYS_INLINE uint64_t estimate(const fp_search *search, search_mode mode, fp_pose pose) {
    if (!mode.plain || mode.targeted) {
        return fp_estimate(&search->estimate, pose);
    }
    return mode.hex ? hex_estimate(&search->estimate, pose.cell)
                    : box_estimate(&search->estimate, pose.cell);
}

/* `row` is the pose's. The landmarks, if there are any, raise `h`. */
FP_ALWAYS_INLINE priority priority_by_row(const fp_search *search, search_mode mode, uint32_t row,
                                          uint64_t h) {
    if (!mode.landmarks) {
        return (priority){h, 0};
    }
    const landmark_reading reading = read_row(&search->bound, row);
    return (priority){raised_estimate(&search->bound, mode.rescaled, reading, h),
                      (uint32_t)reading.beyond};
}

FP_ALWAYS_INLINE priority priority_of(const fp_search *search, search_mode mode, size_t index,
                                      uint64_t h) {
    return priority_by_row(search, mode, mode.landmarks ? search->bound.row_of[index] : 0, h);
}

/* A consistent estimate closes a pose only at its cheapest, so the plain search need not ask
 * whether it is closed. Greedy and breadth-first keep the first way that they find, but an
 * arc counts as several moves, so breadth-first may find a way with fewer. */
FP_ALWAYS_INLINE bool improves(const fp_search *search, search_mode mode, size_t at, uint64_t g) {
    if (mode.limited && g > search->max_g) {
        return false;
    }
    const bool cheaper = g < record_g(&search->nodes, at, mode.wide);
    if (mode.plain) {
        return cheaper;
    }
    if (!search->algorithm.relaxes) {
        return !record_is_seen(&search->nodes, at) ||
               (mode.long_moves && search->algorithm.sorts_by == FP_SORT_BY_MOVES &&
                search->next_depth < search->nodes.notes[at]);
    }
    return !record_is_seen(&search->nodes, at) ||
           (cheaper && !record_is_closed(&search->nodes, at));
}

FP_ALWAYS_INLINE void take_move(fp_search *search, search_mode mode, uint32_t code, uint32_t pose,
                                size_t at, uint64_t g, uint64_t h) {
    if (!mode.plain && search->algorithm.sorts_by == FP_SORT_BY_MOVES) {
        search->nodes.notes[at] = search->next_depth;
    }
    open_pose(search, mode, pose, at, g, priority_of(search, mode, at, h), code);
}

FP_ALWAYS_INLINE void expand_turns(fp_search *search, search_mode mode, const origin *from) {
    const pose_graph *graph = &search->graph;
    const uint32_t legal = legal_turns(graph, from->pose);
    for (move turn = MOVE_TURN_RIGHT; turn <= MOVE_TURN_LEFT; turn++) {
        const fp_pose pose = move_end(graph, from->pose, turn, FORWARD);
        const size_t at = pose_index(graph, pose);
        const uint64_t g = from->g + search->table.turn;
        if ((legal >> turn & 1) && improves(search, mode, at, g)) {
            search->changed_moves |= 1U << turn;
            search->previous_g[turn] = record_g(&search->nodes, at, mode.wide);
            take_move(search, mode, turn, pack_pose(pose), at, g, estimate(search, mode, pose));
        }
    }
}

/* `offset` is the step's index_step. */
FP_ALWAYS_INLINE uint64_t g_before_toll(const fp_search *search, search_mode mode,
                                        const origin *from, const step_site *site, move step,
                                        ptrdiff_t offset) {
    const uint64_t price =
        step_price(&search->table, &search->graph, step_mode_of(mode), site, step, offset);
    return mode.rounds ? g_by_rounds(&search->rounds, from->g, price) : from->g + price;
}

/* For a legal step. */
FP_ALWAYS_INLINE uint64_t g_after_step(const fp_search *search, search_mode mode,
                                       const origin *from, const step_site *site, move step,
                                       ptrdiff_t offset) {
    return g_before_toll(search, mode, from, site, step, offset) +
           (mode.tolls ? toll_price(&search->table, search->graph.unit, from->pose, step) : 0);
}

/* The steps that would improve their neighbour but for any toll, legal or not. Few do, so all eight
 * are compared without a branch. */
FP_ALWAYS_INLINE uint32_t improved_steps(const fp_search *search, search_mode mode,
                                         const origin *from, const step_site *site) {
    const size_t stride = search->graph.unit->stride;
#if FP_HAS_SSE2
    if (mode.plain && !mode.wide && !mode.mixed && !mode.faces && !mode.limited) {
        return records_costlier_than(&search->nodes, from->at, stride,
                                     g_before_toll(search, mode, from, site, 0, 0),
                                     g_before_toll(search, mode, from, site, MOVE_SOUTH_EAST, 0));
    }
#endif
    uint32_t better = 0;
    FP_UNROLL(8)
    for (move step = 0; step < STEP_COUNT; step++) {
        const ptrdiff_t offset = index_step(stride, step);
        const uint64_t g = g_before_toll(search, mode, from, site, step, offset);
        better |= (uint32_t)improves(search, mode, from->at + (size_t)offset, g) << step;
    }
    return better;
}

/* Of two steps that reach an open pose at the same cost, keeps the one from nearer the line. */
static void straighten_parents(fp_search *search, search_mode mode, origin from, step_site site,
                               uint32_t steps) {
    records *nodes = &search->nodes;
    const uint32_t deviation = fp_line_deviation(&search->line, from.pose.cell);
    for (; steps != 0; steps &= steps - 1) {
        const move step = fp_trailing_zeros(steps);
        const ptrdiff_t offset = search->graph.index_steps[step];
        const size_t at = from.at + (size_t)offset;
        const uint64_t g = g_after_step(search, mode, &from, &site, step, offset);
        if (g != record_g(nodes, at, mode.wide) || record_is_closed(nodes, at) ||
            record_move(nodes, at) >= STEP_COUNT) {
            continue;
        }
        const fp_pose pose = move_end(&search->graph, from.pose, step, FORWARD);
        const fp_pose parent = move_end(&search->graph, pose, record_move(nodes, at), BACKWARD);
        if (deviation < fp_line_deviation(&search->line, parent.cell)) {
            record_open(nodes, at, g, step, mode.wide);
        }
    }
}

/* A search with landmarks reads a cache line for each pose that it opens, and would spend most of
 * its time waiting for them. So opening a pose asks for the rows that expanding it will need: those
 * beside the pose with index `at`, and ahead of it. `offset` is the step that led there. */
FP_ALWAYS_INLINE void prefetch_rows_ahead(const fp_search *search, size_t at, ptrdiff_t offset) {
    const landmark_bound *bound = &search->bound;
    const size_t stride = search->graph.unit->stride;
    landmark_prefetch(bound, at + stride);
    landmark_prefetch(bound, at - stride);
    landmark_prefetch(bound, at + 1);
    landmark_prefetch(bound, at - 1);
    const size_t farthest = at + 3 * (size_t)offset;
    if (farthest < search->graph.pose_count) {
        landmark_prefetch(bound, at + (size_t)offset);
        landmark_prefetch(bound, at + 2 * (size_t)offset);
        FP_PREFETCH(&bound->row_of[farthest]);
    }
}

/* The same for the poses that a turn there would lead to. */
FP_ALWAYS_INLINE void prefetch_turns(const fp_search *search, size_t at, ptrdiff_t offset) {
    const size_t count = search->graph.pose_count;
    const size_t turned[2] = {turned_index(&search->graph, at, MOVE_TURN_RIGHT),
                              turned_index(&search->graph, at, MOVE_TURN_LEFT)};
    for (size_t i = 0; i < 2; i++) {
        landmark_prefetch(&search->bound, turned[i]);
        FP_PREFETCH(&search->nodes.low[turned[i]]);
        const size_t farther = turned[i] + 2 * (size_t)offset;
        FP_PREFETCH(&search->bound.row_of[farther < count ? farther : at]);
    }
}

FP_ALWAYS_INLINE void expand_steps(fp_search *search, search_mode mode, const origin *from) {
    const pose_graph *graph = &search->graph;
    const step_site site = site_at(graph, step_mode_of(mode), from->pose, from->at);
    /* Pruning leaves one to three steps. Without landmarks, it is quicker to compare those one by
     * one than all eight at once. */
    const bool singly = mode.pruned && !mode.landmarks;
    uint32_t better = singly ? ALL_STEPS : improved_steps(search, mode, from, &site);
    const move arrived_by = record_move(&search->nodes, from->at);
    /* Closed after the comparison: a store just before would stall its wide loads. */
    record_close(&search->nodes, from->at);
    uint32_t legal =
        legal_steps(graph, step_mode_of(mode), &site, mode.straight ? ALL_STEPS : better);
    if (mode.pruned) {
        legal &= unpruned_steps(graph, &search->pruning, step_mode_of(mode), &site, arrived_by);
    }
    if (mode.straight && search->algorithm.sorts_by != FP_SORT_BY_MOVES) {
        straighten_parents(search, mode, *from, site, mode.tolls ? legal : legal & ~better);
    }
    better = mode.straight ? better & legal : legal;
    search->changed_moves |= better;
    uint32_t estimates[STEP_COUNT];
    if (mode.short_prices) {
        neighbour_estimates(&search->estimate, from->pose.cell, estimates);
    }
    record_prefetch_beyond(&search->nodes, from->at, graph->unit->stride);
    if (mode.by_cell) {
        cost_prefetch_beyond(graph->unit, &site);
    }
    const bool reorders = mode.pruned && mode.landmarks;
    if (reorders) {
        /* The newest tie comes first, so the leading steps go last. */
        const uint32_t leading = better & search->pruning.leading[site.parity];
        better += (leading << STEP_COUNT) - leading;
    }
    for (; better != 0; better &= better - 1) {
        const move step =
            reorders ? fp_trailing_zeros(better) % STEP_COUNT : fp_trailing_zeros(better);
        const uint32_t pose = from->packed + search->graph.packed_steps[step];
        const ptrdiff_t offset = search->graph.index_steps[step];
        const size_t at = from->at + (size_t)offset;
        const uint64_t g = g_after_step(search, mode, from, &site, step, offset);
        if ((mode.tolls || singly) && !improves(search, mode, at, g)) {
            search->changed_moves &= ~(1U << step);
            continue;
        }
        if (mode.landmarks) {
            prefetch_rows_ahead(search, at, offset);
        }
        if (mode.landmarks && mode.turns) {
            prefetch_turns(search, at, offset);
        }
        search->previous_g[step] = record_g(&search->nodes, at, mode.wide);
        take_move(search, mode, step, pose, at, g,
                  mode.short_prices ? estimates[step] : estimate(search, mode, unpack_pose(pose)));
    }
}

FP_ALWAYS_INLINE void expand_long_moves(fp_search *search, search_mode mode, const origin *from) {
    move_cursor moves = legal_moves(&search->graph, from->pose, FORWARD, LONG_MOVES);
    search->listed_count = 0;
    for (transition next; next_move(&moves, &next);) {
        assert(search->listed_count < search->successor_capacity);
        listed_successor *listed = &search->listed[search->listed_count++];
        *listed = (listed_successor){pack_pose(next.to), next.made,
                                     fp_long_move_price(&search->table, &search->graph, &next), 0};
        const uint64_t g = from->g + listed->price;
        if (search->algorithm.sorts_by == FP_SORT_BY_MOVES) {
            search->next_depth =
                search->nodes.notes[from->at] + (uint32_t)part_count(&search->graph, &next);
        }
        if (improves(search, mode, next.to_index, g)) {
            listed->previous_g = record_g(&search->nodes, next.to_index, mode.wide);
            search->nodes.long_moves[next.to_index] = next.made;
            take_move(search, mode, MOVE_LONG, listed->pose, next.to_index, g,
                      estimate(search, mode, next.to));
        }
    }
}

FP_ALWAYS_INLINE void expand_backward(fp_search *search, search_mode mode, const origin *from) {
    record_close(&search->nodes, from->at);
    record_prefetch_beyond(&search->nodes, from->at, search->graph.unit->stride);
    move_cursor moves = legal_moves(&search->graph, from->pose, BACKWARD, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        const uint64_t g = from->g + move_price(&search->table, &search->graph, &next);
        if (improves(search, mode, next.from_index, g)) {
            if (mode.long_moves) {
                search->nodes.long_moves[next.from_index] = next.made;
            }
            open_pose(search, mode, pack_pose(next.from), next.from_index, g, (priority){0},
                      move_code(next.made));
        }
    }
}

FP_ALWAYS_INLINE bool expand_jumps(fp_search *search, search_mode mode, const origin *from) {
    record_close(&search->nodes, from->at);
    fp_jump_from(search, from->pose.cell, record_move(&search->nodes, from->at));
    if (!heap_reserve(&search->sorted, &search->allocator, search->listed_count) ||
        !reserve_slots(&search->nodes, &search->allocator, search->listed_count)) {
        return false;
    }
    const uint32_t heading = pack_pose((fp_pose){.heading = from->pose.heading});
    for (size_t i = 0; i < search->listed_count; i++) {
        const landing next = search->jumps.landings[i];
        const uint32_t pose = key_pose(next.key) | heading;
        uint32_t *slot = record_slot(&search->nodes, pose);
        const uint64_t g =
            from->g + jump_price(search, mode.hex, from->pose.cell, unpack_pose(pose).cell);
        search->listed[i].pose = pose;
        search->listed[i].previous_g = 0;
        if (improves(search, mode, *slot, g)) {
            search->listed[i].previous_g = record_g(&search->nodes, *slot, mode.wide);
            const size_t at = claim_record(&search->nodes, slot, pose);
            search->nodes.notes[at] = (uint32_t)from->at;
            open_pose(search, mode, pose, at, g,
                      priority_by_row(search, mode, mode.landmarks ? next.row : 0,
                                      estimate(search, mode, unpack_pose(pose))),
                      key_step(next.key));
        }
    }
    return true;
}

/* False when out of memory. */
FP_ALWAYS_INLINE bool expand_pose(fp_search *search, search_mode mode, const origin *from) {
    if (mode.jumps) {
        return expand_jumps(search, mode, from);
    }
    if (!reserve_open_list(search, mode)) {
        return false;
    }
    if (mode.backward) {
        expand_backward(search, mode, from);
        return true;
    }
    if (!mode.plain && search->algorithm.sorts_by == FP_SORT_BY_MOVES) {
        search->next_depth = search->nodes.notes[from->at] + 1;
    }
    if (mode.turns && (!mode.long_moves || search->graph.run == 0)) {
        expand_turns(search, mode, from);
    }
    expand_steps(search, mode, from);
    if (mode.long_moves) {
        expand_long_moves(search, mode, from);
    }
    return true;
}

static void widen(fp_search *search) {
    search->mode.wide =
        fp_records_add_plane(&search->nodes, &search->allocator, &search->nodes.high);
    if (!search->mode.wide) {
        search->status = FP_STATUS_OUT_OF_MEMORY;
    }
}

/* Returns early when the search ends or its mode changes. */
FP_ALWAYS_INLINE void run(fp_search *search, search_mode mode, uint64_t steps) {
    for (; steps > 0; steps--) {
        origin from;
        if (!take_next(search, mode, &from)) {
            search->status = FP_STATUS_NO_PATH;
            return;
        }
        search->expanded++;
        search->last_pose = from.packed;
        search->changed_moves = 0;
        if (mode.nearest) {
            note_if_nearest(search, from.packed, from.g);
        }
        if (!mode.backward && arrives(&search->goal, from.packed)) {
            record_close(&search->nodes, from.at);
            search->status = FP_STATUS_FOUND;
            return;
        }
        if (!expand_pose(search, mode, &from)) {
            search->status = FP_STATUS_OUT_OF_MEMORY;
            return;
        }
        if (!mode.wide && FP_UNLIKELY(from.g > search->narrow_limit)) {
            widen(search);
            return;
        }
    }
}

#define SPECIALISE(name, ...)                                                                      \
    static FP_NOINLINE void name(fp_search *restrict search, uint64_t steps) {                     \
        run(search, (search_mode){.plain = true, __VA_ARGS__}, steps);                             \
    }

#define PREPARED .landmarks = true, .pruned = true, .ring = true

SPECIALISE(run_squares, .ring = true, .short_prices = true)
SPECIALISE(run_pruned_squares, .ring = true, .short_prices = true, .pruned = true)
SPECIALISE(run_square_rounds, .ring = true, .short_prices = true, .rounds = true,
           .edges = search->mode.edges)
SPECIALISE(run_mixed_squares, .ring = true, .short_prices = true, .mixed = true)
SPECIALISE(run_hexes, .ring = true, .hex = true)
SPECIALISE(run_mixed_hexes, .ring = true, .hex = true, .mixed = true)
SPECIALISE(run_turning, .ring = true, .turns = true, .hex = search->mode.hex,
           .mixed = search->mode.mixed, .short_prices = search->mode.short_prices)
SPECIALISE(run_jumps, .jumps = true, .hex = search->mode.hex)
SPECIALISE(run_prepared_squares, PREPARED, .short_prices = true)
SPECIALISE(run_prepared_mixed_squares, PREPARED, .short_prices = true, .mixed = true)
SPECIALISE(run_prepared_hexes, PREPARED, .hex = true)
SPECIALISE(run_prepared_mixed_hexes, PREPARED, .hex = true, .mixed = true)
SPECIALISE(run_prepared_turning, PREPARED, .short_prices = true, .turns = true)
SPECIALISE(run_prepared_jumps, .landmarks = true, .jumps = true, .hex = search->mode.hex)
SPECIALISE(run_backward, .backward = true, .ring = true)
SPECIALISE(run_edged_squares, .edges = true, .ring = true, .short_prices = true)
SPECIALISE(run_edged_mixed_squares, .edges = true, .ring = true, .short_prices = true,
           .mixed = true)
SPECIALISE(run_edged_hexes, .edges = true, .ring = true, .hex = true)
SPECIALISE(run_edged_mixed_hexes, .edges = true, .ring = true, .hex = true, .mixed = true)

#define TOLLED .edges = true, .tolls = true, .ring = true, .overflows = true

SPECIALISE(run_tolled_squares, TOLLED, .short_prices = true, .mixed = search->mode.mixed)
SPECIALISE(run_tolled_hexes, TOLLED, .hex = true, .mixed = search->mode.mixed)

#define BY_CELL .mixed = true, .by_cell = true, .hex = search->mode.hex

SPECIALISE(run_few_cell_costs, BY_CELL, .ring = true, .short_prices = search->mode.short_prices)
SPECIALISE(run_many_cell_costs, BY_CELL, .banded = true, .wide = search->mode.wide)

static FP_NOINLINE void run_short_moves(fp_search *restrict search, uint64_t steps) {
    const search_mode mode = search->mode;
    run(search,
        (search_mode){.plain = mode.plain,
                      .ring = mode.ring,
                      .banded = mode.banded,
                      .short_prices = mode.short_prices,
                      .hex = mode.hex,
                      .mixed = mode.mixed,
                      .turns = mode.turns,
                      .jumps = mode.jumps,
                      .wide = mode.wide},
        steps);
}

/* For a unit that only steps, in any mode that is not plain. */
static FP_NOINLINE void run_sorted_steps(fp_search *restrict search, uint64_t steps) {
    const search_mode mode = search->mode;
    run(search, (search_mode){.hex = mode.hex, .mixed = mode.mixed, .wide = mode.wide}, steps);
}

static FP_NOINLINE void run_anything(fp_search *restrict search, uint64_t steps) {
    search_mode mode = search->mode;
    mode.edges = mode.tolls = mode.by_cell = mode.rounds = false;
    run(search, mode, steps);
}

/* Also for any mode with rounds, or on a map whose cells have their own costs. */
static FP_NOINLINE void run_anything_edged(fp_search *restrict search, uint64_t steps) {
    run(search, search->mode, steps);
}

static FP_NOINLINE void run_edged_short_moves(fp_search *restrict search, uint64_t steps) {
    const search_mode mode = search->mode;
    run(search,
        (search_mode){.plain = true,
                      .ring = true,
                      .edges = true,
                      .short_prices = mode.short_prices,
                      .hex = mode.hex,
                      .mixed = mode.mixed,
                      .turns = mode.turns,
                      .landmarks = mode.landmarks,
                      .tolls = mode.tolls,
                      .overflows = mode.overflows},
        steps);
}

typedef void run_fn(fp_search *restrict search, uint64_t steps);

/* For a copy that gains little over the one for any mode, or is seldom used. */
#define UNLESS_SMALL(copy) (FP_SMALL_CODE ? run_anything_edged : (copy))

static bool is_unusual(search_mode mode) {
    return mode.long_moves || mode.faces || mode.targeted || mode.nearest || mode.straight ||
           mode.rescaled || mode.limited;
}

static run_fn *edged_copy_for(search_mode mode) {
    if (is_unusual(mode) || !mode.ring || mode.wide || (mode.backward && mode.overflows)) {
        return run_anything_edged;
    }
    if (mode.backward) {
        return run_backward;
    }
    if (mode.turns || mode.landmarks || !(mode.hex || mode.short_prices)) {
        return UNLESS_SMALL(run_edged_short_moves);
    }
    if (mode.tolls) {
        return mode.hex ? run_tolled_hexes : run_tolled_squares;
    }
    static run_fn *const copies[2][2] = {{run_edged_squares, run_edged_mixed_squares},
                                         {run_edged_hexes, run_edged_mixed_hexes}};
    return copies[mode.hex][mode.mixed];
}

static run_fn *copy_by_cell_for(search_mode mode) {
    if (is_unusual(mode) || !mode.plain || mode.edges || mode.turns || mode.landmarks ||
        mode.backward || (mode.ring ? mode.wide : !mode.banded)) {
        return run_anything_edged;
    }
    return mode.ring ? run_few_cell_costs : run_many_cell_costs;
}

static run_fn *copy_for(search_mode mode) {
    if (mode.pruned && !mode.landmarks) {
        return mode.wide ? run_anything : run_pruned_squares;
    }
    if (mode.rounds) {
        return is_unusual(mode) || !mode.ring || mode.wide ? run_anything_edged : run_square_rounds;
    }
    if (mode.by_cell) {
        return copy_by_cell_for(mode);
    }
    if (mode.edges) {
        return edged_copy_for(mode);
    }
    if (is_unusual(mode) || mode.overflows) {
        return UNLESS_SMALL(run_anything);
    }
    const bool narrow = mode.plain && !mode.wide;
    if (mode.backward) {
        return narrow && mode.ring ? run_backward : UNLESS_SMALL(run_anything);
    }
    if (narrow && mode.jumps) {
        return mode.landmarks ? run_prepared_jumps : run_jumps;
    }
    if (narrow && mode.ring && !mode.turns && (mode.hex || mode.short_prices)) {
        static run_fn *const copies[2][2][2] = {
            {{run_squares, run_mixed_squares}, {run_hexes, run_mixed_hexes}},
            {{run_prepared_squares, run_prepared_mixed_squares},
             {run_prepared_hexes, run_prepared_mixed_hexes}}};
        return copies[mode.landmarks][mode.hex][mode.mixed];
    }
    if (narrow && mode.ring && mode.turns && !mode.landmarks) {
        return run_turning;
    }
    if (!mode.landmarks) {
        return mode.plain || mode.turns || mode.jumps ? UNLESS_SMALL(run_short_moves)
                                                      : run_sorted_steps;
    }
    return narrow && mode.ring && mode.short_prices && !mode.mixed ? run_prepared_turning
                                                                   : UNLESS_SMALL(run_anything);
}

void fp_expand_prune(fp_search *search) {
    if (copy_for(search->mode) == run_squares) {
        search->mode.pruned = true;
        fp_pruning_init(&search->pruning, search->graph.unit);
        search->pruning.leading[0] = search->pruning.leading[1] = 0; /* no step is put last */
    }
}

void fp_expand(fp_search *search, uint64_t steps) {
    while (steps > 0 && search->status == FP_STATUS_SEARCHING) {
        const uint64_t before = search->expanded;
        search->last_was_wide = search->mode.wide;
        copy_for(search->mode)(search, steps);
        steps -= search->expanded - before;
    }
}

bool fp_expand_goals(fp_search *search, const goal_set *goal) {
    if (!reset_open_list(search, 0)) {
        return false;
    }
    goal_cursor cursor = {0};
    for (fp_pose pose; fp_goal_next(goal, &cursor, &pose);) {
        const uint32_t at = pose_index(&search->graph, pose);
        if (fp_unit_fits(search->graph.unit, pose) && !record_is_seen(&search->nodes, at)) {
            if (!reserve_open_list(search, search->mode)) {
                return false;
            }
            open_pose(search, search->mode, pack_pose(pose), at, 0,
                      (priority){.h = fp_estimate(&search->estimate, pose)}, MOVE_NONE);
        }
    }
    return true;
}

bool fp_expand_start(fp_search *search) {
    const search_mode mode = search->mode;
    const fp_pose start = search->query.start;
    const size_t at =
        mode.jumps ? claim_record(&search->nodes, record_slot(&search->nodes, pack_pose(start)),
                                  pack_pose(start))
                   : record_index(search, mode, start);
    const priority first =
        priority_of(search, mode, pose_index(&search->graph, start), estimate(search, mode, start));
    if (!reset_open_list(search, first.h) || !reserve_open_list(search, search->mode)) {
        return false;
    }
    if (mode.jumps || search->algorithm.sorts_by == FP_SORT_BY_MOVES) {
        search->nodes.notes[at] = mode.jumps ? (uint32_t)at : 0;
    }
    open_pose(search, search->mode, pack_pose(start), at, 0, first, MOVE_NONE);
    return true;
}
