/* Where a unit fits: the passable cells eroded by each stencil, 64 cells an operation. A run of
 * n cells takes log n passes, because each pass doubles the length that has been checked. */
#include "fit/fit.h"

enum {
    MAX_RUN = 2 * MAX_REACH + 1,
    RUN_WORDS = MAX_RUN / 64 + 1,
    ROW_WORDS = FP_MAX_SIDE / 64 + 1
};

static void read_passable(fp_unit *unit, cell_box box) {
    uint8_t open[FP_KINDS] = {0};
    for (size_t i = 0; i < unit->passable_count; i++) {
        open[unit->passable_kinds[i]] = 1;
    }
    for (int32_t y = box.top; y <= box.bottom; y++) {
        const uint8_t *kinds = &unit->map->cells[map_index(unit->map, (fp_cell){0, y})];
        uint8_t *bytes = (uint8_t *)passable_row(unit, y);
        for (int32_t x = box.left; x <= box.right;) {
            const int32_t bit = x + 1;
            uint8_t *byte = &bytes[bit / 8];
            if (bit % 8 == 0 && x + 7 <= box.right) {
                const uint8_t *k = &kinds[x];
                *byte = (uint8_t)(open[k[0]] | open[k[1]] << 1 | open[k[2]] << 2 | open[k[3]] << 3 |
                                  open[k[4]] << 4 | open[k[5]] << 5 | open[k[6]] << 6 |
                                  open[k[7]] << 7);
                x += 8;
            } else {
                *byte = (uint8_t)((*byte & ~(1 << bit % 8)) | open[kinds[x]] << bit % 8);
                x++;
            }
        }
    }
}

static void read_ranks(fp_unit *unit, cell_box box) {
    for (int32_t y = box.top; y <= box.bottom; y++) {
        const uint8_t *kinds = &unit->map->cells[map_index(unit->map, (fp_cell){0, y})];
        uint8_t *ranks = &unit->ranks[plane_index(unit, (fp_cell){0, y})];
        for (int32_t x = box.left; x <= box.right; x++) {
            ranks[x] = unit->rank_of[kinds[x]];
        }
    }
}

/* The 64 bits that start `shift` bits, 0 to 63, into the first word. */
static inline uint64_t shifted(const uint64_t *words, int32_t shift) {
    return words[0] >> shift | words[1] << 1 << (63 - shift);
}

/* Clears, among `lanes` of each word, the anchors for which the run, or any of those like it in the
 * `rows` - 1 rows below, meets a blocked cell. */
static void erode_run(const uint64_t *row, size_t pitch, int32_t rows, stencil_run run,
                      uint64_t lanes, size_t words, uint64_t *fits) {
    uint64_t clear[ROW_WORDS + RUN_WORDS + 2];
    const size_t span = words + (size_t)(run.length + 62) / 64;
    const uint64_t *source = row + (run.dx >> 6);
    memcpy(clear, source, (span + 1) * sizeof *clear);
    for (int32_t below = 1; below < rows; below++) {
        source += pitch;
        for (size_t i = 0; i <= span; i++) {
            clear[i] &= source[i];
        }
    }
    for (size_t i = 0; i < span; i++) {
        clear[i] = shifted(&clear[i], run.dx & 63);
    }
    clear[span] = 0;
    for (int32_t checked = 1; checked < run.length;) {
        const int32_t shift = lesser(lesser(checked, run.length - checked), 63);
        for (size_t i = 0; i < span; i++) {
            clear[i] &= shifted(&clear[i], shift);
        }
        checked += shift;
    }
    for (size_t i = 0; i < words; i++) {
        fits[i] &= clear[i] | ~lanes;
    }
}

/* The bits of a word in row y whose cells have this parity. Bit 0 is column -1. */
static uint64_t lanes_of(fp_grid grid, int32_t y, int32_t parity) {
    if (shifts_columns(grid)) {
        return parity == 1 ? 0x5555555555555555U : 0xAAAAAAAAAAAAAAAAU;
    }
    return (y & 1) == parity ? UINT64_MAX : 0;
}

/* How many runs from the first lie exactly one below the other, as the rows of a block do. */
static int32_t stacked_runs(const stencil_run *runs, const stencil_run *end) {
    int32_t rows = 1;
    while (runs + rows < end && runs[rows].dx == runs->dx && runs[rows].length == runs->length &&
           runs[rows].dy == runs->dy + rows) {
        rows++;
    }
    return rows;
}

static void erode_row(const fp_unit *unit, const layer *plane, int32_t y, cell_box box) {
    const size_t first = (size_t)(box.left + 1) / 64;
    const size_t words = (size_t)(box.right + 1) / 64 - first + 1;
    uint64_t *fits = &plane->fits[(size_t)(y + 1) * (unit->stride / 64) + first];
    memcpy(fits, passable_row(unit, y) + first, words * sizeof *fits);
    for (int32_t parity = 0; parity < 2; parity++) {
        const uint64_t lanes = lanes_of(unit->map->grid, y, parity);
        const stencil_run *runs = plane->shape.runs[parity];
        const stencil_run *end = runs + (lanes != 0 ? plane->shape.counts[parity] : 0);
        for (int32_t rows = 0; runs < end; runs += rows) {
            rows = stacked_runs(runs, end);
            if (rows == 1 && runs->length == 1 && runs->dx == 0 && runs->dy == 0) {
                continue; /* the anchor's own cell, with which the row began */
            }
            if (y + runs->dy >= 0 && y + runs->dy + rows <= unit->map->height) {
                erode_run(passable_row(unit, y + runs->dy) + first, passable_pitch(unit), rows,
                          *runs, lanes, words, fits);
                continue;
            }
            for (size_t word = 0; word < words; word++) {
                fits[word] &= ~lanes;
            }
        }
    }
}

static inline uint8_t higher(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

/* Each rank becomes the highest of the `window` that start there. */
static void widen(uint8_t *ranks, int32_t span, int32_t window) {
    for (int32_t checked = 1; checked < window;) {
        const int32_t shift = lesser(checked, window - checked);
        for (int32_t i = 0; i + shift < span; i++) {
            ranks[i] = higher(ranks[i], ranks[i + shift]);
        }
        checked += shift;
    }
}

/* The highest rank under the runs, for `count` anchors from `first`. Runs join longest first, so
 * that all of them share the passes that widen the shortest. */
static void dilate_runs(const fp_unit *unit, const stencil_run *runs, const stencil_run *end,
                        fp_cell first, int32_t count, uint8_t *restrict highest) {
    int32_t length = 0;
    for (const stencil_run *run = runs; run < end; run++) {
        length = greater(length, run->length);
    }
    memset(highest, 0, (size_t)(count + length - 1));
    while (length > 0) {
        const int32_t span = count + length - 1;
        int32_t shorter = 0;
        for (const stencil_run *run = runs; run < end; run++) {
            if (run->length == length) {
                const fp_cell under = {first.x + run->dx, first.y + run->dy};
                const uint8_t *ranks = &unit->ranks[plane_index(unit, under)];
                for (int32_t i = 0; i < span; i++) {
                    highest[i] = higher(highest[i], ranks[i]);
                }
            } else if (run->length < length) {
                shorter = greater(shorter, run->length);
            }
        }
        widen(highest, span, length - greater(shorter, 1) + 1);
        length = shorter;
    }
}

/* A pose that leaves the map never fits, so it gets no price. */
static void dilate_row(const fp_unit *unit, const layer *plane, int32_t y, int32_t parity,
                       cell_box box) {
    const cell_box on_map =
        fp_stencil_anchors(&plane->shape, parity, unit->map->width, unit->map->height);
    const fp_cell first = {greater(box.left, on_map.left), y};
    const int32_t count = lesser(box.right, on_map.right) - first.x + 1;
    if (count <= 0 || y < on_map.top || y > on_map.bottom ||
        lanes_of(unit->map->grid, y, parity) == 0) {
        return;
    }
    const stencil_run *runs = plane->shape.runs[parity];
    uint8_t highest[FP_MAX_SIDE];
    dilate_runs(unit, runs, runs + plane->shape.counts[parity], first, count, highest);
    uint8_t *max_ranks = &plane->max_ranks[plane_index(unit, first)];
    const uint8_t alternates = shifts_columns(unit->map->grid);
    uint8_t column = (uint8_t)(first.x ^ parity);
    for (int32_t i = 0; i < count; i++, column++) {
        const uint8_t kept = (uint8_t) - (column & alternates);
        max_ranks[i] = (uint8_t)((max_ranks[i] & kept) | (highest[i] & ~kept));
    }
}

/* Swaps the off-diagonal quarters of the block, then of each quarter, and so on down. */
static void transpose_block(uint64_t block[64]) {
    uint64_t low = UINT32_MAX;
    FP_UNROLL(6)
    for (size_t half = 32; half > 0; half /= 2) {
        for (size_t base = 0; base < 64; base += 2 * half) {
            for (size_t row = base; row < base + half; row++) {
                const uint64_t difference = (block[row] >> half ^ block[row + half]) & low;
                block[row] ^= difference << half;
                block[row + half] ^= difference;
            }
        }
        low ^= low << half / 2;
    }
}

static void transpose(const fp_unit *unit, const layer *plane, cell_box box) {
    const size_t row_words = unit->stride / 64;
    const size_t column_words = unit->column_stride / 64;
    for (size_t down = (size_t)(box.top + 1) / 64; down <= (size_t)(box.bottom + 1) / 64; down++) {
        for (size_t across = (size_t)(box.left + 1) / 64; across <= (size_t)(box.right + 1) / 64;
             across++) {
            uint64_t block[64];
            for (size_t i = 0; i < 64; i++) {
                block[i] = plane->fits[(down * 64 + i) * row_words + across];
            }
            transpose_block(block);
            for (size_t i = 0; i < 64; i++) {
                plane->columns[(across * 64 + i) * column_words + down] = block[i];
            }
        }
    }
}

void fp_fit_layers(fp_unit *unit, cell_box changed) {
    for (size_t i = 0; i < unit->layer_count; i++) {
        const layer *plane = &unit->layers[i];
        const cell_box reach = plane->shape.bounds;
        const cell_box box = {greater(changed.left - reach.right, 0),
                              greater(changed.top - reach.bottom, 0),
                              lesser(changed.right - reach.left, unit->map->width - 1),
                              lesser(changed.bottom - reach.top, unit->map->height - 1)};
        for (int32_t y = box.top; y <= box.bottom; y++) {
            erode_row(unit, plane, y, box);
            if (unit->ranks != NULL && plane->max_ranks != NULL) {
                dilate_row(unit, plane, y, 0, box);
                dilate_row(unit, plane, y, 1, box);
            }
        }
        if (plane->columns != NULL) {
            transpose(unit, plane, box);
        }
    }
}

void fp_fit_update(fp_unit *unit, cell_box changed) {
    read_passable(unit, changed);
    if (unit->ranks != NULL) {
        read_ranks(unit, changed);
    }
    fp_fit_layers(unit, changed);
}
