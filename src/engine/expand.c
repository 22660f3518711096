/* The search loop. There is one; the compiler makes a copy for each common mode. */
#include "search_state.h"

#define TIE_MASK (((uint64_t)1 << TIE_BITS) - 1)

/* The pose being expanded. */
typedef struct origin {
    uint32_t packed;
    fp_pose pose;
    size_t at;
    uint64_t g;
} origin;

FP_ALWAYS_INLINE uint64_t estimate(const fp_search *search, search_mode mode, fp_cell cell) {
    if (!mode.plain) {
        return fp_goal_estimate(&search->target, cell);
    }
    return mode.hex ? hex_estimate(&search->target, cell) : box_estimate(&search->target, cell);
}

FP_ALWAYS_INLINE void push_sorted(fp_search *search, search_mode mode, uint32_t pose, size_t at,
                                  uint64_t g, uint64_t h) {
    uint64_t key = g + h;
    uint64_t tie = TIE_MASK - ++search->pushes;
    if (!mode.plain) {
        if (search->query.algorithm == FP_ALGORITHM_GREEDY) {
            key = h;
        } else if (search->query.algorithm == FP_ALGORITHM_BFS) {
            key = search->nodes.notes[at];
        }
        if (search->query.ties != FP_TIES_NEWEST) {
            tie = search->query.ties == FP_TIES_OLDEST ? search->pushes : h >> search->tie_shift;
        }
    }
    heap_push(&search->sorted, key, tie, pose);
}

FP_ALWAYS_INLINE void open_pose(fp_search *search, search_mode mode, uint32_t pose, size_t at,
                                uint64_t g, uint64_t h, uint32_t made) {
    record_open(&search->nodes, at, g, made, mode.wide);
    if (mode.ring) {
        ring_push(&search->buckets, g + h, pose, at);
    } else {
        push_sorted(search, mode, pose, at, g, h);
    }
}

/* A consistent estimate closes a pose only at its cheapest, so the plain search need not ask
 * whether it is closed. Greedy and breadth-first keep the first way that they find. */
FP_ALWAYS_INLINE bool improves(const fp_search *search, search_mode mode, size_t at, uint64_t g) {
    const bool cheaper = g < record_g(&search->nodes, at, mode.wide);
    if (mode.plain) {
        return cheaper;
    }
    if (search->query.algorithm == FP_ALGORITHM_GREEDY ||
        search->query.algorithm == FP_ALGORITHM_BFS) {
        return !record_is_seen(&search->nodes, at);
    }
    return !record_is_seen(&search->nodes, at) ||
           (cheaper && !record_is_closed(&search->nodes, at));
}

FP_ALWAYS_INLINE void take_move(fp_search *search, search_mode mode, const origin *from,
                                uint32_t made, uint32_t pose, size_t at, uint64_t g, uint64_t h) {
    search->previous_g[made] = record_g(&search->nodes, at, mode.wide);
    if (!mode.plain && search->query.algorithm == FP_ALGORITHM_BFS) {
        search->nodes.notes[at] = search->nodes.notes[from->at] + 1;
    }
    open_pose(search, mode, pose, at, g, h, made);
}

FP_ALWAYS_INLINE void expand_turns(fp_search *search, search_mode mode, const origin *from) {
    const uint32_t legal = fp_moves_from(search->unit, from->pose);
    for (move turn = MOVE_TURN_RIGHT; turn <= MOVE_TURN_LEFT; turn++) {
        const fp_pose pose = fp_move_apply(search->unit, from->pose, turn);
        const size_t at = record_index(search, mode, pose);
        const uint64_t g = from->g + search->table.turn;
        if ((legal >> turn & 1) && improves(search, mode, at, g)) {
            search->changed_moves |= 1U << turn;
            take_move(search, mode, from, turn, pack_pose(pose), at, g,
                      estimate(search, mode, pose.cell));
        }
    }
}

FP_ALWAYS_INLINE uint64_t step_price(const fp_search *search, search_mode mode,
                                     const uint8_t *ranks, uint32_t step) {
    if (mode.mixed) {
        return search->table.steps[ranks[search->index_steps[step]]][step / 4];
    }
    return step < MOVE_SOUTH_EAST ? search->table.straight : search->table.diagonal;
}

/* All eight neighbours are compared without a branch; few improve, and only those cost more. */
FP_ALWAYS_INLINE uint32_t improved_steps(const fp_search *search, search_mode mode,
                                         const origin *from, const uint8_t *ranks) {
    const size_t stride = search->unit->stride;
#if FP_HAS_SSE2
    if (mode.plain && !mode.wide && !mode.mixed) {
        return records_dearer_than(&search->nodes, from->at, stride,
                                   from->g + search->table.straight,
                                   from->g + search->table.diagonal);
    }
#endif
    uint32_t better = 0;
    FP_UNROLL(8)
    for (uint32_t step = 0; step < STEP_COUNT; step++) {
        const size_t at = from->at + (size_t)step_y[step] * stride + (size_t)step_x[step];
        better |=
            (uint32_t)improves(search, mode, at, from->g + step_price(search, mode, ranks, step))
            << step;
    }
    return better;
}

FP_ALWAYS_INLINE void expand_steps(fp_search *search, search_mode mode, const origin *from) {
    const fp_unit *unit = search->unit;
    const layer *plane = mode.turns ? unit->poses[from->pose.heading] : &search->fixed_layer;
    const size_t cell = mode.turns ? plane_index(unit, from->pose.cell) : from->at;
    const uint8_t *ranks = mode.mixed ? &plane->dearest[cell] : NULL;
    const int32_t parity = mode.hex ? cell_parity(search->target.grid, from->pose.cell) : 0;
    uint32_t better = improved_steps(search, mode, from, ranks);
    /* Only now: a store just before would stall the wide loads of the comparison. */
    record_close(&search->nodes, from->at);
    better &= unit->legal_steps[parity][window_at(plane->fits, unit->stride, cell)];
    search->changed_moves |= better;
    uint32_t estimates[STEP_COUNT];
    if (mode.short_prices) {
        box_estimates_round(&search->target, from->pose.cell, estimates);
    }
    record_prefetch_beyond(&search->nodes, from->at, unit->stride);
    for (; better != 0; better &= better - 1) {
        const uint32_t step = fp_trailing_zeros(better);
        const uint32_t pose = from->packed + search->pose_steps[step];
        take_move(search, mode, from, step, pose, from->at + (size_t)search->index_steps[step],
                  from->g + step_price(search, mode, ranks, step),
                  mode.short_prices ? estimates[step]
                                    : estimate(search, mode, unpack_pose(pose).cell));
    }
}

FP_ALWAYS_INLINE bool expand_jumps(fp_search *search, search_mode mode, const origin *from) {
    record_close(&search->nodes, from->at);
    fp_jump_from(search, from->packed, (move)record_move(&search->nodes, from->at));
    if (!heap_reserve(&search->sorted, search->jump_count)) {
        return false;
    }
    for (size_t i = 0; i < search->jump_count; i++) {
        jump *landing = &search->jumps[i];
        const size_t cell = plane_index(search->unit, unpack_pose(landing->pose).cell);
        size_t at = packed_record(&search->nodes, cell);
        landing->previous_g = 0;
        if (improves(search, mode, at, from->g + landing->cost)) {
            landing->previous_g = record_g(&search->nodes, at, mode.wide);
            at = claim_packed_record(&search->nodes, cell);
            search->nodes.notes[at] = from->packed;
            open_pose(search, mode, landing->pose, at, from->g + landing->cost,
                      estimate(search, mode, unpack_pose(landing->pose).cell), landing->last_move);
        }
    }
    return true;
}

/* False when out of memory. */
FP_ALWAYS_INLINE bool expand_pose(fp_search *search, search_mode mode, const origin *from) {
    if (mode.jumps) {
        return expand_jumps(search, mode, from);
    }
    if (!(mode.ring ? ring_reserve(&search->buckets, MOVE_COUNT)
                    : heap_reserve(&search->sorted, MOVE_COUNT))) {
        return false;
    }
    if (mode.turns) {
        expand_turns(search, mode, from);
    }
    expand_steps(search, mode, from);
    return true;
}

/* An improved pose is pushed again, not moved; its older entry comes up after it is closed. */
FP_ALWAYS_INLINE bool take_next(fp_search *search, search_mode mode, origin *from) {
    do {
        if (!(mode.ring ? ring_pop(&search->buckets, &from->packed, &from->at)
                        : heap_pop(&search->sorted, &from->packed))) {
            return false;
        }
        from->pose = unpack_pose(from->packed);
        from->at = mode.ring ? from->at : record_index(search, mode, from->pose);
    } while (record_is_closed(&search->nodes, from->at));
    from->g = record_g(&search->nodes, from->at, mode.wide);
    return true;
}

static void widen(fp_search *search) {
    search->mode.wide = fp_records_add_plane(&search->nodes, &search->nodes.high);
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
        if (FP_UNLIKELY(box_holds(&search->target.box, from.pose.cell)) &&
            fp_goal_arrives(&search->target, from.pose)) {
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

SPECIALISE(run_squares, .ring = true, .short_prices = true)
SPECIALISE(run_mixed_squares, .ring = true, .short_prices = true, .mixed = true)
SPECIALISE(run_hexes, .ring = true, .hex = true)
SPECIALISE(run_mixed_hexes, .ring = true, .hex = true, .mixed = true)
SPECIALISE(run_jumps, .jumps = true)

void fp_expand(fp_search *search, uint64_t steps) {
    while (steps > 0 && search->status == FP_STATUS_SEARCHING) {
        const search_mode mode = search->mode;
        const uint64_t before = search->expanded;
        search->last_was_wide = mode.wide;
        if (!mode.plain || mode.wide || mode.turns ||
            !(mode.jumps || (mode.ring && (mode.hex || mode.short_prices)))) {
            run(search, mode, steps);
        } else if (mode.jumps) {
            run_jumps(search, steps);
        } else if (mode.hex) {
            (mode.mixed ? run_mixed_hexes : run_hexes)(search, steps);
        } else {
            (mode.mixed ? run_mixed_squares : run_squares)(search, steps);
        }
        steps -= search->expanded - before;
    }
}

bool fp_expand_start(fp_search *search) {
    const search_mode mode = search->mode;
    const fp_pose start = search->query.start;
    const size_t at =
        mode.jumps ? claim_packed_record(&search->nodes, plane_index(search->unit, start.cell))
                   : record_index(search, mode, start);
    search->sorted.count = 0;
    search->sorted.top_taken = false;
    if (mode.ring ? !fp_ring_reset(&search->buckets, estimate(search, mode, start.cell),
                                   2 * search->table.dearest_move)
                  : !heap_reserve(&search->sorted, 1)) {
        return false;
    }
    if (mode.jumps || search->query.algorithm == FP_ALGORITHM_BFS) {
        if (!fp_records_add_plane(&search->nodes, &search->nodes.notes)) {
            return false;
        }
        search->nodes.notes[at] = mode.jumps ? pack_pose(start) : 0;
    }
    open_pose(search, mode, pack_pose(start), at, 0, estimate(search, mode, start.cell), MOVE_NONE);
    return true;
}
