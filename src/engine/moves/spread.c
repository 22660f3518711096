#include "moves/spread.h"

#include "allocator.h"

bool fp_spread_create(const pose_graph *graph, spread *made) {
    const fp_unit *unit = graph->unit;
    const fp_allocator *allocator = unit_allocator(unit);
    const size_t words = graph->pose_count / 64;
    *made = (spread){.graph = graph,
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
    return made->reached != NULL && made->queue != NULL && made->queued != NULL;
}

void fp_spread_free(spread *flood) {
    if (flood->graph != NULL) {
        const fp_allocator *allocator = unit_allocator(flood->graph->unit);
        fp_deallocate(allocator, flood->reached);
        fp_deallocate(allocator, flood->queue);
        fp_deallocate(allocator, flood->queued);
    }
}

/* With no bits, the word need not exist. */
FP_ALWAYS_INLINE void gain(spread *flood, ptrdiff_t word, uint64_t bits) {
    if (bits == 0 || (bits & ~flood->reached[word]) == 0) {
        return;
    }
    flood->reached[word] |= bits;
    if (!flood->queued[word]) {
        const size_t place = flood->first + flood->count++;
        flood->queued[word] = true;
        flood->queue[place < flood->words ? place : place - flood->words] = (uint32_t)word;
    }
}

void fp_spread_add(spread *flood, fp_pose pose) {
    if (fp_unit_fits(flood->graph->unit, pose)) {
        const uint32_t index = pose_index(flood->graph, pose);
        gain(flood, index / 64, (uint64_t)1 << index % 64);
    }
}

/* Every grid has the steps east and west. Each round doubles the distance filled. */
static uint64_t fill_row(uint64_t bits, uint64_t fits) {
    uint64_t eastward = fits;
    uint64_t westward = fits;
    for (int shift = 1; shift < 64; shift *= 2) {
        bits |= (bits << shift & eastward) | (bits >> shift & westward);
        eastward &= eastward << shift;
        westward &= westward >> shift;
    }
    return bits;
}

static void spread_word(spread *flood, ptrdiff_t word) {
    const pose_graph *graph = flood->graph;
    const fp_unit *unit = graph->unit;
    const ptrdiff_t pitch = (ptrdiff_t)unit->stride / 64;
    const ptrdiff_t plane = (ptrdiff_t)unit->plane / 64;
    const ptrdiff_t at = word % plane;
    const int32_t heading = graph->first_heading + (int32_t)(word / plane);
    const uint64_t *fits = &unit->poses[heading]->fits[at];
    const uint64_t bits = flood->reached[word] = fill_row(flood->reached[word], *fits);
    const uint64_t *stepping = flood->stepping[at / pitch % 2];
    FP_UNROLL(8)
    for (move step = 0; step < STEP_COUNT; step++) {
        const uint64_t movers = bits & stepping[step];
        const ptrdiff_t row = step_y[step] * pitch;
        if (step_x[step] == 0) {
            gain(flood, word + row, movers & fits[row]);
        } else if (step_x[step] > 0) {
            gain(flood, word + row, movers << 1 & fits[row]);
            gain(flood, word + row + 1, movers >> 63 & fits[row + 1]);
        } else {
            gain(flood, word + row, movers >> 1 & fits[row]);
            gain(flood, word + row - 1, movers << 63 & fits[row - 1]);
        }
    }
    if (graph->other_moves & BOTH_TURNS) {
        const int32_t right = (heading + 1) % unit->headings;
        const int32_t left = (heading + unit->headings - 1) % unit->headings;
        gain(flood, right * plane + at, bits & unit->sweeps[heading]->fits[at]);
        gain(flood, left * plane + at, bits & unit->sweeps[left]->fits[at]);
    }
}

bool fp_spread_advance(spread *flood, size_t words) {
    for (; words > 0 && flood->count > 0; words--) {
        const uint32_t word = flood->queue[flood->first];
        flood->first = flood->first + 1 == flood->words ? 0 : flood->first + 1;
        flood->count--;
        flood->queued[word] = false;
        spread_word(flood, word);
    }
    return flood->count == 0;
}

/* The bits of a word that are reached, as are those on either side. */
static uint64_t flanked(const spread *flood, size_t word) {
    const uint64_t bits = flood->reached[word];
    return bits == 0 ? 0
                     : bits & (bits << 1 | flood->reached[word - 1] >> 63) &
                           (bits >> 1 | flood->reached[word + 1] << 63);
}

bool fp_spread_next_border(const spread *flood, border_cursor *cursor, uint32_t *index) {
    const size_t pitch = flood->graph->unit->stride / 64;
    while (cursor->left == 0 && cursor->next_word < flood->words) {
        const size_t word = cursor->next_word++;
        if (flood->reached[word] != 0) {
            cursor->left =
                flood->reached[word] & ~(flanked(flood, word - pitch) & flanked(flood, word) &
                                         flanked(flood, word + pitch));
        }
    }
    if (cursor->left == 0) {
        return false;
    }
    *index = (uint32_t)(cursor->next_word - 1) * 64 + (uint32_t)fp_trailing_zeros(cursor->left);
    cursor->left &= cursor->left - 1;
    return true;
}
