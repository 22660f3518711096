/* The rules of movement, for a word of 64 poses. */
#include "moves/flood.h"

/* The bits of even columns and of odd ones. The border shifts rows and columns by one. */
static const uint64_t columns[2] = {0xAAAAAAAAAAAAAAAA, 0x5555555555555555};

bool fp_flood_create(const pose_graph *graph, direction way, bit_flood *made) {
    const fp_unit *unit = graph->unit;
    const fp_allocator *allocator = unit_allocator(unit);
    const size_t words = graph->pose_count / 64;
    const bool lists = unit->def.facing.enabled || graph->run > 0;
    *made = (bit_flood){.graph = graph,
                        .way = way,
                        .listed = lists ? fp_allocate_zeroed(allocator, words, sizeof *made->listed)
                                        : NULL,
                        .reached = fp_allocate_zeroed(allocator, words, sizeof *made->reached),
                        .queue = fp_allocate(allocator, words, sizeof *made->queue),
                        .queued = fp_allocate_zeroed(allocator, words, sizeof *made->queued),
                        .words = words};
    for (int32_t y = 0; y < 2; y++) {
        for (int32_t x = 0; x < 2; x++) {
            const uint32_t steps = connecting_steps(graph, (fp_cell){x, y});
            for (move step = 0; step < STEP_COUNT; step++) {
                made->stepping[1 - y][step] |= steps >> step & 1 ? columns[x] : 0;
            }
        }
    }
    return made->reached != NULL && (made->listed != NULL) == lists && made->queue != NULL &&
           made->queued != NULL;
}

void fp_flood_free(bit_flood *flood) {
    if (flood->graph != NULL) {
        const fp_allocator *allocator = unit_allocator(flood->graph->unit);
        fp_deallocate(allocator, flood->reached);
        fp_deallocate(allocator, flood->queue);
        fp_deallocate(allocator, flood->queued);
        fp_deallocate(allocator, flood->listed);
    }
    *flood = (bit_flood){0};
}

/* With no bits, the word need not exist. */
FP_ALWAYS_INLINE void gain(bit_flood *flood, size_t word, uint64_t bits) {
    if (bits == 0 || (bits & ~flood->reached[word]) == 0) {
        return;
    }
    if (FP_UNLIKELY((bits & flood->others[word]) != 0)) {
        flood->met = true;
        flood->meeting =
            (uint32_t)word * 64 + (uint32_t)fp_trailing_zeros(bits & flood->others[word]);
        return;
    }
    flood->reached[word] |= bits;
    if (!flood->queued[word]) {
        const size_t place = flood->first + flood->count++;
        flood->queued[word] = true;
        flood->queue[place < flood->words ? place : place - flood->words] = (uint32_t)word;
    }
}

FP_ALWAYS_INLINE void gain_pose(bit_flood *flood, uint32_t index) {
    gain(flood, index / 64, (uint64_t)1 << index % 64);
}

void fp_flood_add(bit_flood *flood, fp_pose pose) {
    if (fp_unit_fits(flood->graph->unit, pose)) {
        gain_pose(flood, pose_index(flood->graph, pose));
    }
}

/* Fills along a row. `eastward` and `westward` are the poses that may be entered going that way.
 * Each round doubles the distance filled. */
FP_ALWAYS_INLINE uint64_t fill_row(uint64_t bits, uint64_t fits, uint64_t eastward,
                                   uint64_t westward) {
    for (int shift = 1; shift < 64 && bits != fits; shift *= 2) {
        bits |= (bits << shift & eastward) | (bits >> shift & westward);
        eastward &= eastward << shift;
        westward &= westward >> shift;
    }
    return bits;
}

/* For each step, the poses of a word from which the edges let the flood go that way. Going
 * BACKWARD, the unit makes the opposite step, from the other end. */
static void find_open_steps(const bit_flood *flood, const fit_layer *plane, uint32_t word,
                            uint64_t open[STEP_COUNT]) {
    const pose_graph *graph = flood->graph;
    const int32_t y = (int32_t)((size_t)word * 64 / graph->unit->stride) - 1;
    const bool back = flood->way == BACKWARD;
    for (move step = 0; step < STEP_COUNT; step++) {
        const ptrdiff_t from = (ptrdiff_t)word * 64 + (back ? graph->index_steps[step] : 0);
        open[step] = 0;
        for (int32_t x = 0; x < 2; x++) {
            const fp_cell cell = {x + back * step_x[step], y + back * step_y[step]};
            if (connecting_steps(graph, (fp_cell){x, y}) >> step & 1) {
                open[step] |=
                    columns[x] & fp_fit_crossings(graph->unit, plane, from,
                                                  cell_parity(graph->grid, cell),
                                                  back ? opposite_step(step) : step, false);
            }
        }
    }
}

static void follow_links(bit_flood *flood, uint32_t word) {
    const pose_graph *graph = flood->graph;
    fp_pose pose = fp_indexed_pose(graph, 64 * word);
    const fp_cell first = {greater(pose.cell.x, 0), pose.cell.y};
    const int32_t count = lesser(pose.cell.x + 64, graph->unit->map->width) - first.x;
    uint32_t position = 0;
    for (const map_link *link; (link = fp_links_next(&graph->unit->links, first, count, flood->way,
                                                     &position)) != NULL;) {
        pose.cell = flood->way == FORWARD ? link->from : link->to;
        if (bit_at(flood->reached, pose_index(graph, pose))) {
            fp_flood_add(flood,
                         (fp_pose){flood->way == FORWARD ? link->to : link->from, pose.heading});
        }
    }
}

/* Into a word and the two beside it, from poses that step west, neither way, and east. */
FP_ALWAYS_INLINE void gain_row(bit_flood *flood, size_t word, const uint64_t *fits, uint64_t west,
                               uint64_t upright, uint64_t east) {
    gain(flood, word, (west >> 1 | upright | east << 1) & fits[0]);
    gain(flood, word + 1, east >> 63 & fits[1]);
    gain(flood, word - 1, west << 63 & fits[-1]);
}

/* Every grid has the four straight steps. Without edges, steps and turns are the same both ways. */
FP_ALWAYS_INLINE void shift_word(bit_flood *flood, uint32_t word, bool edges) {
    const pose_graph *graph = flood->graph;
    const fp_unit *unit = graph->unit;
    const uint32_t pitch = (uint32_t)(unit->stride / 64);
    const uint32_t plane = (uint32_t)(unit->plane / 64);
    const bool turns = graph->other_moves & BOTH_TURNS;
    const int32_t heading = turns ? (int32_t)(word / plane) : graph->first_heading;
    const uint32_t at = turns ? word % plane : word;
    const uint64_t *fits = &unit->fit.poses[heading]->fits[at];
    uint64_t open[STEP_COUNT] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    const uint64_t *diagonals = open;
    if (edges) {
        find_open_steps(flood, unit->fit.poses[heading], at, open);
    } else {
        diagonals = flood->stepping[graph->grid == FP_GRID_SQUARE ? 0 : at / pitch % 2];
    }
    const uint64_t unclaimed = *fits & ~flood->others[word];
    const uint64_t bits = fill_row(flood->reached[word], unclaimed,
                                   edges ? unclaimed & open[MOVE_EAST] << 1 : unclaimed,
                                   edges ? unclaimed & open[MOVE_WEST] >> 1 : unclaimed);
    flood->reached[word] = bits;
    gain_row(flood, word, fits, bits & open[MOVE_WEST], 0, bits & open[MOVE_EAST]);
    gain_row(flood, word + pitch, fits + pitch, bits & diagonals[MOVE_SOUTH_WEST],
             bits & open[MOVE_SOUTH], bits & diagonals[MOVE_SOUTH_EAST]);
    gain_row(flood, word - pitch, fits - pitch, bits & diagonals[MOVE_NORTH_WEST],
             bits & open[MOVE_NORTH], bits & diagonals[MOVE_NORTH_EAST]);
    if (turns) {
        const int32_t right = heading == graph->last_heading ? 0 : heading + 1;
        const int32_t left = heading == 0 ? graph->last_heading : heading - 1;
        gain(flood, (uint32_t)right * plane + at, bits & unit->fit.sweeps[heading]->fits[at]);
        gain(flood, (uint32_t)left * plane + at, bits & unit->fit.sweeps[left]->fits[at]);
    }
    if (unit->links.count > 0) {
        follow_links(flood, word);
    }
}

static void list_word(bit_flood *flood, uint32_t word) {
    const fp_pose first = fp_indexed_pose(flood->graph, 64 * word);
    for (uint64_t left; (left = flood->reached[word] & ~flood->listed[word]) != 0;) {
        const int32_t along = (int32_t)fp_trailing_zeros(left);
        const fp_pose pose = {{first.cell.x + along, first.cell.y}, first.heading};
        flood->listed[word] |= (uint64_t)1 << along;
        move_cursor moves = legal_moves(flood->graph, pose, flood->way, ALL_MOVES);
        for (transition next; next_move(&moves, &next);) {
            gain_pose(flood, flood->way == FORWARD ? next.to_index : next.from_index);
        }
    }
}

void fp_flood_advance(bit_flood *flood, size_t words) {
    for (; words > 0 && !flood_has_ended(flood); words--) {
        const uint32_t word = flood->queue[flood->first];
        flood->first = flood->first + 1 == flood->words ? 0 : flood->first + 1;
        flood->count--;
        flood->queued[word] = false;
        if (flood->listed != NULL) {
            list_word(flood, word);
        } else if (!has_traits(flood->graph->unit, TRAIT_NO_EDGES)) {
            shift_word(flood, word, true);
        } else {
            shift_word(flood, word, false);
        }
    }
}
