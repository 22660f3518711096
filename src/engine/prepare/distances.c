/* The later phases of a preparation: measuring each landmark's distances, and choosing the next.
 *
 * This is most of the work, so it has two floods of its own that do less than a search's. Neither
 * keeps the moves made, or sorts poses whose distances differ by less than the cheapest move, since
 * none of those can improve another. */
#include "prepare/build.h"

/* The flood in waves, for a unit with the traits PRUNED_BY_INDEX.
 *
 * A wave is the poses whose distance is the same number of whole straight steps. They are expanded
 * in any order, and what they reach belongs to one of the next two waves, so three plain lists
 * replace the queue. A pose that is improved is listed again, and its older entry is expanded to no
 * effect. Steps are pruned as a search's are, so most poses try only one. */

/* An entry holds a pose's index, the code of the move that led to it, and its cell's parity. */
enum { CODE_SHIFT = 27, CODE_MASK = 15, PARITY_SHIFT = 31, INDEX_MASK = (1 << CODE_SHIFT) - 1 };
_Static_assert((FP_MAX_SIDE + 64) * (FP_MAX_SIDE + 2) <= INDEX_MASK, "an index must fit an entry");

static uint32_t entry_of(const build *work, uint32_t index, move made, fp_cell cell) {
    const uint32_t parity = (uint32_t)cell_parity(work->unit->map->grid, cell);
    return index + (made << CODE_SHIFT) + (parity << PARITY_SHIFT);
}

static void init_waves(build *work) {
    for (move step = 0; step < STEP_COUNT; step++) {
        work->entry_steps[step] = entry_of(work, (uint32_t)work->graph.index_steps[step], step,
                                           (fp_cell){step_x[step], step_y[step]});
    }
}

/* Puts a pose in the first wave, at distance 0. False when out of memory. */
static bool add_wave_source(build *work, uint32_t index) {
    if (!list_reserve(&work->waves[0], build_allocator(work), 1)) {
        return false;
    }
    work->waves[0].poses[work->waves[0].count++] =
        entry_of(work, index, MOVE_NONE, fp_indexed_pose(&work->graph, index).cell);
    work->nearness[index] = FAR;
    return true;
}

/* Offers a nearness to the poses that the steps lead to, and lists those that it improves. Returns
 * the list's new end. */
FP_ALWAYS_INLINE uint32_t *offer(uint32_t *nearness, const uint32_t *entry_steps, uint32_t from,
                                 uint32_t steps, int32_t offered, uint32_t *end) {
    for (; steps != 0; steps &= steps - 1) {
        const uint32_t entry = from + entry_steps[fp_trailing_zeros(steps)];
        const int32_t known = (int32_t)nearness[entry & INDEX_MASK];
        nearness[entry & INDEX_MASK] = (uint32_t)greater(known, offered);
        *end = entry;
        end += offered > known;
    }
    return end;
}

static void expand_wave(build *restrict work, const uint32_t *poses, size_t count, int32_t straight,
                        int32_t diagonal) {
    uint32_t *nearness = work->nearness;
    const int32_t beyond_next = FAR - (int32_t)(work->bucket + 2) * straight;
    const uint32_t diagonals = diagonal > straight ? ALL_STEPS - STRAIGHT_STEPS : 0;
    uint32_t *next = work->waves[1].poses + work->waves[1].count;
    uint32_t *after = work->waves[2].poses + work->waves[2].count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = poses[i] & INDEX_MASK;
        const uint32_t parity = poses[i] >> PARITY_SHIFT;
        const uint32_t code = poses[i] >> CODE_SHIFT & CODE_MASK;
        const uint32_t from = poses[i] - (code << CODE_SHIFT);
        const uint32_t steps =
            unpruned_legal_steps(&work->graph, &work->pruning, index, parity, code);
        const int32_t here = (int32_t)nearness[index];
        const size_t ahead = index + 2 * (size_t)work->graph.index_steps[code % STEP_COUNT];
        FP_PREFETCH(&nearness[ahead < work->graph.pose_count ? ahead : index]);
        const uint32_t longer = steps & diagonals;
        next = offer(nearness, work->entry_steps, from, steps - longer, here - straight, next);
        if (longer != 0 && here - diagonal <= beyond_next) {
            after = offer(nearness, work->entry_steps, from, longer, here - diagonal, after);
        } else if (longer != 0) {
            next = offer(nearness, work->entry_steps, from, longer, here - diagonal, next);
        }
    }
    work->waves[1].count = (size_t)(next - work->waves[1].poses);
    work->waves[2].count = (size_t)(after - work->waves[2].poses);
    work->tables->saturated |= beyond_next < straight;
}

/* Takes the steps' distances. A diagonal is one to two straight steps long. */
static void flood_waves(build *work, uint64_t *steps, int32_t straight, int32_t diagonal) {
    pose_list *waves = work->waves;
    while (*steps > 0) {
        const size_t left = waves[0].count - work->position;
        const size_t count = *steps < left ? (size_t)*steps : left;
        if (!list_reserve(&waves[1], build_allocator(work), STEP_COUNT * count + 1) ||
            !list_reserve(&waves[2], build_allocator(work), STEP_COUNT / 2 * count + 1)) {
            work->phase = PHASE_OUT_OF_MEMORY;
            return;
        }
        if (count > 0) {
            expand_wave(work, waves[0].poses + work->position, count, straight, diagonal);
        }
        *steps -= count;
        work->position += count;
        if (count == left) {
            const pose_list spent = {waves[0].poses, 0, waves[0].capacity};
            waves[0] = waves[1];
            waves[1] = waves[2];
            waves[2] = spent;
            work->bucket++;
            work->position = 0;
            if (waves[0].count + waves[1].count == 0) {
                enter_phase(work, PHASE_COLUMN);
                return;
            }
        }
    }
}

/* The flood with a ring of buckets, for any unit. A pose that a move of no cost improves is
 * expanded again. */

enum { FINEST_STEP = 1 << 14 };

void fp_distances_init(build *work) {
    prepared_tables *tables = work->tables;
    const prices *table = &work->tables->table;
    work->in_waves = has_traits(work->unit, PRUNED_BY_INDEX);
    init_waves(work);
    /* Scaled by the cheapest step alone, distances over mostly dear ground would soon be FAR. */
    const uint64_t usual = usual_price(work);
    while ((usual > table->straight ? usual : table->straight) >> tables->shift > FINEST_STEP) {
        tables->shift++;
    }
    const uint64_t straight = coarse(work->tables, table->straight);
    const uint64_t turn = coarse(work->tables, table->turn);
    uint64_t cheapest = turn > 0 && turn < straight ? turn : straight;
    for (size_t i = 0; i < work->unit->links.count; i++) {
        const uint64_t link =
            coarse(work->tables, fp_link_price(table, work->unit->links.links[i].cost));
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

void fp_open_sources(build *work, uint64_t *steps) {
    const fp_allocator *allocator = build_allocator(work);
    if (work->position == 0) {
        const uint64_t span =
            (coarse(work->tables, work->tables->table.max_move) >> work->bucket_shift) + 1;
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
        if (!work->in_waves) {
            relax(work, 0, source);
        } else if (!add_wave_source(work, source)) {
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
    for (transition next; next_move(&moves, &next);) {
        relax(work, distance + coarse(work->tables, move_price(&work->tables->table, graph, &next)),
              way == FORWARD ? next.to_index : next.from_index);
    }
}

/* Leaves out the steps that could improve nothing even at the cheapest price. */
static void expand_any(build *work, uint32_t distance, uint32_t index, direction way) {
    const uint64_t straight = distance + coarse(work->tables, work->tables->table.straight);
    const uint64_t diagonal = distance + coarse(work->tables, work->tables->table.diagonal);
    const uint32_t steps =
        diagonal < FAR ? farther_neighbours(&work->nearness[index], work->unit->stride,
                                            (int32_t)(FAR - straight), (int32_t)(FAR - diagonal))
                       : ALL_STEPS;
    expand_listed(work, distance, index, way,
                  (way == FORWARD ? steps : opposite_moves(steps)) | BOTH_TURNS | LONG_MOVES);
}

/* For a unit without tolls whose short moves into a pose mirror those from it. Backward,
 * every step is priced by this pose. Forward, each is priced by the pose that it leads to, so the
 * first comparison uses the cheapest price. */
FP_ALWAYS_INLINE void expand_short(build *work, uint32_t distance, uint32_t index, direction way,
                                   bool mixed, bool turns) {
    const pose_graph *graph = &work->graph;
    const prices *table = &work->tables->table;
    const uint8_t *rank = mixed ? terrain_ranks(graph, turns, index) : NULL;
    const bool ahead = mixed && way == FORWARD;
    const bool behind = mixed && way == BACKWARD;
    const uint32_t legal = work->short_moves[index];
    const uint64_t straight =
        coarse(work->tables, terrain_price(table, behind, behind ? *rank : 0, MOVE_EAST));
    const uint64_t diagonal =
        coarse(work->tables, terrain_price(table, behind, behind ? *rank : 0, MOVE_SOUTH_EAST));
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
        const uint64_t price =
            ahead ? coarse(work->tables, terrain_price(table, true, rank[offset], step))
                  : (step < MOVE_SOUTH_EAST ? straight : diagonal);
        relax(work, distance + price, index + (size_t)offset);
    }
    if (turns) {
        const uint64_t turned = distance + coarse(work->tables, table->turn);
        if (legal >> MOVE_TURN_RIGHT & 1) {
            relax(work, turned, turned_index(graph, index, MOVE_TURN_RIGHT));
        }
        if (legal >> MOVE_TURN_LEFT & 1) {
            relax(work, turned, turned_index(graph, index, MOVE_TURN_LEFT));
        }
    }
    if (FP_UNLIKELY(legal & LONG_MOVES)) {
        expand_listed(work, distance, index, way, LONG_MOVES);
    }
}

FP_ALWAYS_INLINE void flood(build *restrict work, uint64_t *steps, bool short_only, bool mixed,
                            bool turns) {
    const direction way = column_way(work->tables, work->column);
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

void fp_measure_distances(build *work, uint64_t *steps) {
    if (work->in_waves) {
        const int32_t straight = (int32_t)coarse(work->tables, work->tables->table.straight);
        flood_waves(work, steps, straight,
                    has_four_moves(work->unit)
                        ? straight
                        : (int32_t)coarse(work->tables, work->tables->table.diagonal));
    } else if (work->tables->table.by_cell ||
               (!has_traits(work->unit, TRAIT_PLAIN_STEPS) &&
                (work->tables->one_way || work->tables->table.max_toll > 0))) {
        flood(work, steps, false, false, false);
    } else if (work->tables->table.mixed) {
        flood(work, steps, true, true, work->graph.heading_stride != 0);
    } else {
        flood(work, steps, true, false, work->graph.heading_stride != 0);
    }
}

/* Choosing landmarks. One helps when it lies behind the start or beyond the goal, so it belongs at
 * the rim of its region, away from the others. Each new one is the pose with the highest sum of its
 * distance from the nearest landmark so far and its mean distance from them all. */

enum { ROWS_A_STEP = 4, ROWS_AHEAD = 32 };

/* Copies the flood's distances into these rows, and scores each as the next landmark. With paired
 * columns the distance is there and back, so only a pose that has both ways is scored. */
static void copy_rows(build *work, uint32_t first, uint32_t end) {
    const prepared_tables *tables = work->tables;
    const bool paired = tables->paired;
    const bool chooses = !paired || work->column % 2 == 1;
    const uint32_t placed = work->column / (paired ? 2 : 1) + 1;
    const size_t columns = tables->columns;
    uint32_t *entry = &tables->distances[first * columns + work->column];
    uint64_t best = work->best_score;
    uint32_t joined = 0;
    for (uint32_t row = first; row < end; row++, entry += columns) {
        if (row + ROWS_AHEAD < end) {
            FP_PREFETCH(entry + ROWS_AHEAD * columns);
            FP_PREFETCH(&work->nearness[work->poses[row + ROWS_AHEAD]]);
        }
        uint32_t *nearness = &work->nearness[work->poses[row]];
        const uint32_t distance = FAR - *nearness;
        *nearness = 0;
        *entry = distance;
        if (!chooses) {
            continue;
        }
        remoteness known = placed == 1 ? (remoteness){UINT32_MAX, 0} : work->remote[row];
        const uint32_t back = paired ? entry[-1] : 0;
        if (distance < FAR && back < FAR) {
            const uint32_t here = distance + back;
            known.nearest = here < known.nearest ? here : known.nearest;
            known.sum += here / FP_MAX_LANDMARKS;
            const uint64_t score =
                (uint64_t)known.nearest * placed + (uint64_t)known.sum * FP_MAX_LANDMARKS;
            if (FP_UNLIKELY(score > best) && known.nearest > 0) {
                best = score;
                work->best_row = row;
            }
            joined++;
        }
        work->remote[row] = known;
    }
    work->best_score = best;
    work->joined += joined;
}

/* If the last landmark was cut off from most of its region, the next is tried somewhere else. */
static uint32_t next_landmark(const build *work, const large_region *area) {
    if (work->tables->paired && work->column % 2 == 0) {
        return area->landmarks[work->column];
    }
    const uint32_t size = area->end_row - area->first_row;
    const uint32_t scattered = (work->column + 1) * 2654435761U;
    return work->poses[work->best_score > 0 && work->joined > size / 4
                           ? work->best_row
                           : area->first_row + (uint32_t)((uint64_t)scattered * size >> 32)];
}

void fp_fill_column(build *work, uint64_t *steps) {
    const prepared_tables *tables = work->tables;
    while (*steps > 0 && work->region < tables->region_count) {
        large_region *area = &tables->regions[work->region];
        const uint32_t first = area->first_row + (uint32_t)work->position;
        const uint32_t needed = (area->end_row - first + ROWS_A_STEP - 1) / ROWS_A_STEP;
        if (*steps < needed) {
            work->position += (size_t)*steps * ROWS_A_STEP;
            copy_rows(work, first, area->first_row + (uint32_t)work->position);
            *steps = 0;
            return;
        }
        copy_rows(work, first, area->end_row);
        *steps -= needed;
        if (work->column + 1 < tables->columns) {
            area->landmarks[work->column + 1] = next_landmark(work, area);
        }
        work->region++;
        work->position = 0;
        work->best_score = work->joined = 0;
    }
    if (work->region == tables->region_count) {
        work->region = 0;
        enter_phase(work, ++work->column < tables->columns ? PHASE_SOURCES : PHASE_DONE);
    }
}
