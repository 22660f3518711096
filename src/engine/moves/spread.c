#include "moves/spread.h"

#include "allocator.h"

bool fp_spread_create(const pose_graph *graph, direction way, spread *made) {
    const fp_unit *unit = graph->unit;
    const fp_allocator *allocator = unit_allocator(unit);
    const size_t words = graph->pose_count / 64;
    const bool lists = unit->def.facing.enabled || graph->run > 0;
    *made = (spread){.graph = graph,
                     .way = way,
                     .listed =
                         lists ? fp_allocate_zeroed(allocator, words, sizeof *made->listed) : NULL,
                     .reached = fp_allocate_zeroed(allocator, words, sizeof *made->reached),
                     .queue = fp_allocate(allocator, words, sizeof *made->queue),
                     .queued = fp_allocate_zeroed(allocator, words, sizeof *made->queued),
                     .words = words};
    /* The border shifts rows and columns by one, so an even column has an odd bit. */
    const uint64_t columns[2] = {0xAAAAAAAAAAAAAAAA, 0x5555555555555555};
    for (int32_t y = 0; y < 2; y++) {
        for (int32_t x = 0; x < 2; x++) {
            const uint32_t steps =
                unit->steps.connecting[cell_parity(unit->map->grid, (fp_cell){x, y})];
            for (move step = 0; step < STEP_COUNT; step++) {
                made->stepping[1 - y][step] |= steps >> step & 1 ? columns[x] : 0;
            }
        }
    }
    return made->reached != NULL && (made->listed != NULL) == lists && made->queue != NULL &&
           made->queued != NULL;
}

void fp_spread_free(spread *flood) {
    if (flood->graph != NULL) {
        const fp_allocator *allocator = unit_allocator(flood->graph->unit);
        fp_deallocate(allocator, flood->reached);
        fp_deallocate(allocator, flood->queue);
        fp_deallocate(allocator, flood->queued);
        fp_deallocate(allocator, flood->listed);
    }
    *flood = (spread){0};
}

/* With no bits, the word need not exist. */
FP_ALWAYS_INLINE void gain(spread *flood, size_t word, uint64_t bits) {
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

FP_ALWAYS_INLINE void gain_pose(spread *flood, uint32_t index) {
    gain(flood, index / 64, (uint64_t)1 << index % 64);
}

void fp_spread_add(spread *flood, fp_pose pose) {
    if (fp_unit_fits(flood->graph->unit, pose)) {
        gain_pose(flood, pose_index(flood->graph, pose));
    }
}

/* Every grid has the steps east and west. Each round doubles the distance filled. */
static uint64_t fill_row(uint64_t bits, uint64_t fits) {
    uint64_t eastward = fits;
    uint64_t westward = fits;
    for (int shift = 1; shift < 64 && bits != fits; shift *= 2) {
        bits |= (bits << shift & eastward) | (bits >> shift & westward);
        eastward &= eastward << shift;
        westward &= westward >> shift;
    }
    return bits;
}

static void follow_links(spread *flood, uint32_t word) {
    const pose_graph *graph = flood->graph;
    fp_pose pose = fp_indexed_pose(graph, 64 * word);
    const fp_cell first = {greater(pose.cell.x, 0), pose.cell.y};
    const int32_t count = lesser(pose.cell.x + 64, graph->unit->map->width) - first.x;
    uint32_t position = 0;
    for (const map_link *link; (link = fp_links_next(&graph->unit->links, first, count, flood->way,
                                                     &position)) != NULL;) {
        pose.cell = flood->way == FORWARD ? link->from : link->to;
        if (bit_at(flood->reached, pose_index(graph, pose))) {
            fp_spread_add(flood,
                          (fp_pose){flood->way == FORWARD ? link->to : link->from, pose.heading});
        }
    }
}

/* Into a word and the two beside it, from poses that step west, neither way, and east. */
FP_ALWAYS_INLINE void gain_row(spread *flood, size_t word, const uint64_t *fits, uint64_t west,
                               uint64_t upright, uint64_t east) {
    gain(flood, word, (west >> 1 | upright | east << 1) & fits[0]);
    gain(flood, word + 1, east >> 63 & fits[1]);
    gain(flood, word - 1, west << 63 & fits[-1]);
}

/* Without facing every step and turn can be taken back, so only links have a direction. */
static void shift_word(spread *flood, uint32_t word) {
    const pose_graph *graph = flood->graph;
    const fp_unit *unit = graph->unit;
    const uint32_t pitch = (uint32_t)(unit->stride / 64);
    const uint32_t plane = (uint32_t)(unit->plane / 64);
    const bool turns = graph->other_moves & BOTH_TURNS;
    const int32_t heading = turns ? (int32_t)(word / plane) : graph->first_heading;
    const uint32_t at = turns ? word % plane : word;
    const uint64_t *fits = &unit->poses[heading]->fits[at];
    const uint64_t bits = fill_row(flood->reached[word], *fits & ~flood->others[word]);
    const uint64_t *steps = flood->stepping[unit->map->grid == FP_GRID_SQUARE ? 0 : at / pitch % 2];
    flood->reached[word] = bits;
    gain_row(flood, word, fits, bits, 0, bits);
    gain_row(flood, word + pitch, fits + pitch, bits & steps[MOVE_SOUTH_WEST], bits,
             bits & steps[MOVE_SOUTH_EAST]);
    gain_row(flood, word - pitch, fits - pitch, bits & steps[MOVE_NORTH_WEST], bits,
             bits & steps[MOVE_NORTH_EAST]);
    if (turns) {
        const int32_t right = heading == graph->last_heading ? 0 : heading + 1;
        const int32_t left = heading == 0 ? graph->last_heading : heading - 1;
        gain(flood, (uint32_t)right * plane + at, bits & unit->sweeps[heading]->fits[at]);
        gain(flood, (uint32_t)left * plane + at, bits & unit->sweeps[left]->fits[at]);
    }
    if (unit->links.count > 0) {
        follow_links(flood, word);
    }
}

static void list_word(spread *flood, uint32_t word) {
    const fp_pose first = fp_indexed_pose(flood->graph, 64 * word);
    for (uint64_t left; (left = flood->reached[word] & ~flood->listed[word]) != 0;) {
        const int32_t along = (int32_t)fp_trailing_zeros(left);
        const fp_pose pose = {{first.cell.x + along, first.cell.y}, first.heading};
        flood->listed[word] |= (uint64_t)1 << along;
        move_cursor moves = legal_moves(flood->graph, pose, flood->way, ALL_MOVES);
        for (edge next; next_move(&moves, &next);) {
            gain_pose(flood, flood->way == FORWARD ? next.to_index : next.from_index);
        }
    }
}

void fp_spread_advance(spread *flood, size_t words) {
    for (; words > 0 && !spread_has_ended(flood); words--) {
        const uint32_t word = flood->queue[flood->first];
        flood->first = flood->first + 1 == flood->words ? 0 : flood->first + 1;
        flood->count--;
        flood->queued[word] = false;
        if (flood->listed == NULL) {
            shift_word(flood, word);
        } else {
            list_word(flood, word);
        }
    }
}
