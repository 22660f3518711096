/* A preparation is mostly floods, so it has one that does less than a search's: it keeps no moves,
 * and does not sort poses whose distances differ by less than the cheapest move, since none of them
 * can improve another. A pose that a free move does improve is expanded again. */
#include "prepare/phases/distances.h"

#include "prepare/phases/waves.h"

enum { FINEST_STEP = 1 << 14 };

/* Rounded down, so that a distance never exceeds the true one. */
FP_ALWAYS_INLINE uint64_t coarse(const build *work, uint64_t price) {
    const int shift = work->tables->shift;
    return (price - (shift > 0 && price > 0)) >> shift;
}

void fp_distances_init(build *work) {
    prepared_tables *tables = work->tables;
    const prices *table = &work->table;
    tables->tick = table->tick;
    fp_waves_init(work);
    while (table->straight >> tables->shift > FINEST_STEP) {
        tables->shift++;
    }
    const uint64_t straight = coarse(work, table->straight);
    const uint64_t turn = coarse(work, table->turn);
    uint64_t cheapest = turn > 0 && turn < straight ? turn : straight;
    for (size_t i = 0; i < work->unit->links.count; i++) {
        const uint64_t link = coarse(work, fp_link_price(table, work->unit->links.links[i].cost));
        cheapest = link < cheapest ? link : cheapest;
    }
    if (cheapest > 0) {
        work->bucket_shift = 63 - (int)fp_leading_zeros(cheapest);
    }
}

/* The ring's entries hold the distance in place of a pose. One that lies beyond the ring waits in
 * its last bucket, and is put back from there until its turn comes. */
FP_ALWAYS_INLINE void push(build *work, uint32_t distance, size_t index) {
    const size_t ahead = (distance >> work->bucket_shift) - work->bucket;
    ring_push(&work->open, work->bucket + (ahead < work->open.mask ? ahead : work->open.mask),
              distance, index);
}

FP_ALWAYS_INLINE void relax(build *work, uint64_t distance, size_t index) {
    if (FP_UNLIKELY(distance >= FAR)) {
        work->tables->saturated = true;
    } else if (FAR - distance > work->nearness[index]) {
        work->nearness[index] = (uint32_t)(FAR - distance);
        push(work, (uint32_t)distance, index);
    }
}

static bool floods_in_waves(const build *work) {
    return work->unit->links.count == 0 && !work->table.mixed && work->graph.heading_stride == 0 &&
           work->pruning.leading[0] != 0;
}

void fp_open_sources(build *work, uint64_t *steps) {
    const fp_allocator *allocator = build_allocator(work);
    if (work->position == 0) {
        const uint64_t span = (coarse(work, work->table.max_move) >> work->bucket_shift) + 1;
        work->bucket = 0;
        if (!fp_ring_reset(&work->open, allocator, 0,
                           span < MAX_BUCKETS ? span : MAX_BUCKETS - 1) ||
            !ring_reserve(&work->open, allocator, work->tables->region_count)) {
            work->phase = PHASE_OUT_OF_MEMORY;
            return;
        }
    }
    for (; *steps > 0 && work->position < work->tables->region_count; --*steps) {
        const uint32_t source = work->tables->regions[work->position++].landmarks[work->column];
        if (!floods_in_waves(work)) {
            relax(work, 0, source);
        } else if (!fp_waves_add_source(work, source)) {
            work->phase = PHASE_OUT_OF_MEMORY;
            return;
        }
    }
    if (work->position == work->tables->region_count) {
        enter_phase(work, PHASE_FLOOD);
    }
}

/* A bit for each step that leads to a pose of less nearness than is offered. */
FP_ALWAYS_INLINE uint32_t farther_neighbours(const uint32_t *here, size_t stride, int32_t straight,
                                             int32_t diagonal) {
#if FP_HAS_SSE2
    const neighbour_words round = load_neighbours(here, stride);
    return step_mask(_mm_cmpgt_epi32(_mm_set1_epi32(straight), round.sides),
                     _mm_cmpgt_epi32(_mm_set1_epi32(diagonal), round.corners));
#else
    uint32_t farther = 0;
    for (move step = 0; step < STEP_COUNT; step++) {
        const int32_t offered = step < MOVE_SOUTH_EAST ? straight : diagonal;
        farther |= (uint32_t)(offered > (int32_t)here[index_step(stride, step)]) << step;
    }
    return farther;
#endif
}

static void expand_listed(build *work, uint32_t distance, uint32_t index, direction way,
                          uint32_t wanted) {
    const pose_graph *graph = &work->graph;
    move_cursor moves = legal_moves(graph, fp_indexed_pose(graph, index), way, wanted);
    for (edge next; next_move(&moves, &next);) {
        relax(work, distance + coarse(work, edge_price(&work->table, graph, &next)),
              way == FORWARD ? next.to_index : next.from_index);
    }
}

/* Leaves out the steps that could improve nothing even at the cheapest price. */
static void expand_any(build *work, uint32_t distance, uint32_t index, direction way) {
    const uint64_t straight = distance + coarse(work, work->table.straight);
    const uint64_t diagonal = distance + coarse(work, work->table.diagonal);
    const uint32_t steps =
        diagonal < FAR ? farther_neighbours(&work->nearness[index], work->unit->stride,
                                            (int32_t)(FAR - straight), (int32_t)(FAR - diagonal))
                       : ALL_STEPS;
    expand_listed(work, distance, index, way,
                  (way == FORWARD ? steps : moves_into(steps)) | BOTH_TURNS | LONG_MOVES);
}

/* For a unit whose every short move has an opposite. Backward, every step is priced by this
 * pose; forward, by the one that it leads to, so the cheapest price stands in until then. */
FP_ALWAYS_INLINE void expand_short(build *work, uint32_t distance, uint32_t index, direction way,
                                   bool mixed, bool turns) {
    const pose_graph *graph = &work->graph;
    const prices *table = &work->table;
    const uint32_t plane = (uint32_t)work->unit->plane;
    const uint32_t heading = turns ? index / plane : 0;
    const layer *poses = turns ? work->unit->poses[heading] : &graph->first_layer;
    const uint8_t *rank = mixed ? &poses->max_ranks[index - heading * plane] : NULL;
    const bool ahead = mixed && way == FORWARD;
    const bool behind = mixed && way == BACKWARD;
    const uint32_t legal = work->short_moves[index];
    const uint64_t straight = coarse(work, behind ? table->steps[*rank][0] : table->straight);
    const uint64_t diagonal = coarse(work, behind ? table->steps[*rank][1] : table->diagonal);
    const size_t stride = work->unit->stride;
    if (index >= 2 * stride && index + 2 * stride < graph->pose_count) {
        FP_PREFETCH(&work->nearness[index + 2 * stride]);
        FP_PREFETCH(&work->nearness[index - 2 * stride]);
        FP_PREFETCH(&work->short_moves[index + stride]);
        FP_PREFETCH(&work->short_moves[index - stride]);
    }
    uint32_t steps = legal & ALL_STEPS;
    if (distance + diagonal < FAR) {
        steps &=
            farther_neighbours(&work->nearness[index], stride, (int32_t)(FAR - distance - straight),
                               (int32_t)(FAR - distance - diagonal));
    }
    for (; steps != 0; steps &= steps - 1) {
        const move step = fp_trailing_zeros(steps);
        const ptrdiff_t offset = graph->index_steps[step];
        const uint64_t price = ahead ? coarse(work, table->steps[rank[offset]][step / 4])
                                     : (step < MOVE_SOUTH_EAST ? straight : diagonal);
        relax(work, distance + price, index + (size_t)offset);
    }
    if (turns) {
        const uint64_t turned = distance + coarse(work, table->turn);
        const uint32_t round = graph->pose_count - plane;
        if (legal >> MOVE_TURN_RIGHT & 1) {
            relax(work, turned, index < round ? index + plane : index - round);
        }
        if (legal >> MOVE_TURN_LEFT & 1) {
            relax(work, turned, index >= plane ? index - plane : index + round);
        }
    }
    if (FP_UNLIKELY(legal & LONG_MOVES)) {
        expand_listed(work, distance, index, way, LONG_MOVES);
    }
}

FP_ALWAYS_INLINE void flood(build *restrict work, uint64_t *steps, bool short_only, bool mixed,
                            bool turns) {
    const direction way = work->tables->paired && work->column % 2 == 0 ? BACKWARD : FORWARD;
    const size_t most = SHORT_MOVE_COUNT + fp_most_long_moves(&work->graph);
    ring *open = &work->open;
    uint64_t left = *steps;
    for (; left > 0; left--) {
        uint32_t distance = 0;
        size_t index = 0;
        if (!ring_pop(open, &distance, &index)) {
            enter_phase(work, PHASE_COLUMN);
            break;
        }
        work->bucket += (uint32_t)((open->current - work->bucket) & open->mask);
        if (work->nearness[index] != FAR - distance) {
            continue;
        }
        if (!ring_reserve(open, build_allocator(work), most)) {
            work->phase = PHASE_OUT_OF_MEMORY;
            break;
        }
        if (FP_UNLIKELY(distance >> work->bucket_shift > work->bucket)) {
            push(work, distance, index);
        } else if (short_only) {
            expand_short(work, distance, (uint32_t)index, way, mixed, turns);
        } else {
            expand_any(work, distance, (uint32_t)index, way);
        }
    }
    *steps = left;
}

void fp_flood_distances(build *work, uint64_t *steps) {
    if (floods_in_waves(work)) {
        const int32_t straight = (int32_t)coarse(work, work->table.straight);
        fp_flood_waves(work, steps, straight,
                       has_four_moves(work->unit) ? straight
                                                  : (int32_t)coarse(work, work->table.diagonal));
    } else if (work->unit->def.facing.enabled || work->graph.run > 0) {
        flood(work, steps, false, false, false);
    } else if (work->table.mixed) {
        flood(work, steps, true, true, work->graph.heading_stride != 0);
    } else {
        flood(work, steps, true, false, work->graph.heading_stride != 0);
    }
}
