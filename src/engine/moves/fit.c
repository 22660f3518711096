/* Works out where a unit fits. A layer is the passable cells eroded by its stencil: an anchor keeps
 * its bit only if every cell of every run has one. That takes shifts and ANDs of 64 cells at a
 * time, and log n passes for a run of n cells, since each pass doubles the length that has been
 * checked. The highest cost under a pose is found in the same way, with bytes and a maximum. */
#include "moves/unit.h"

#include <assert.h>

enum {
    MAX_RUN = 2 * MAX_EXTENT + 1,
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
        uint8_t *bytes = (uint8_t *)&unit->fit.passable[fit_row(unit, y)];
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
        uint8_t *ranks = &unit->fit.ranks[plane_index(unit, (fp_cell){0, y})];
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

/* How many runs from the first lie exactly one below the other, as the rows of a block do. */
static int32_t stacked_runs(const stencil_run *runs, const stencil_run *end) {
    int32_t rows = 1;
    while (runs + rows < end && runs[rows].dx == runs->dx && runs[rows].length == runs->length &&
           runs[rows].dy == runs->dy + rows) {
        rows++;
    }
    return rows;
}

/* Sets the bit of each anchor of a row of the box if `cells` has the bit of every cell under it. */
static void erode_row(const fp_unit *unit, const stencil *shape, const uint64_t *cells,
                      uint64_t *anchors, int32_t y, cell_box box) {
    const size_t first = (size_t)(box.left + 1) / 64;
    const size_t words = (size_t)(box.right + 1) / 64 - first + 1;
    uint64_t *fits = &anchors[(size_t)(y + 1) * (unit->stride / 64) + first];
    memcpy(fits, &cells[fit_row(unit, y) + first], words * sizeof *fits);
    for (int32_t parity = 0; parity < 2; parity++) {
        const uint64_t lanes = fit_lanes(unit->map->grid, y, parity);
        const stencil_run *runs = shape->runs[parity];
        const stencil_run *end = runs + (lanes != 0 ? shape->counts[parity] : 0);
        for (int32_t rows = 0; runs < end; runs += rows) {
            rows = stacked_runs(runs, end);
            if (rows == 1 && runs->length == 1 && runs->dx == 0 && runs->dy == 0) {
                continue; /* the anchor's own cell, with which the row began */
            }
            if (y + runs->dy >= 0 && y + runs->dy + rows <= unit->map->height) {
                erode_run(&cells[fit_row(unit, y + runs->dy) + first], fit_pitch(unit), rows, *runs,
                          lanes, words, fits);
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
                const uint8_t *ranks = &unit->fit.ranks[plane_index(unit, under)];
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
static void dilate_row(const fp_unit *unit, const fit_layer *plane, int32_t y, int32_t parity,
                       cell_box box) {
    const cell_box on_map =
        fp_stencil_anchors(&plane->shape, parity, unit->map->width, unit->map->height);
    const fp_cell first = {greater(box.left, on_map.left), y};
    const int32_t count = lesser(box.right, on_map.right) - first.x + 1;
    if (count <= 0 || y < on_map.top || y > on_map.bottom ||
        fit_lanes(unit->map->grid, y, parity) == 0) {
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

static void transpose(const fp_unit *unit, const fit_layer *plane, cell_box box) {
    const size_t row_words = unit->stride / 64;
    const size_t column_words = unit->fit.column_stride / 64;
    for (size_t down = (size_t)(box.top + 1) / 64; down <= (size_t)(box.bottom + 1) / 64; down++) {
        for (size_t across = (size_t)(box.left + 1) / 64; across <= (size_t)(box.right + 1) / 64;
             across++) {
            uint64_t block[64];
            for (size_t i = 0; i < 64; i++) {
                block[i] = plane->fits[(down * 64 + i) * row_words + across];
            }
            transpose_block(block);
            for (size_t i = 0; i < 64; i++) {
                plane->transposed[(across * 64 + i) * column_words + down] = block[i];
            }
        }
    }
}

void fp_fit_erode(const fp_unit *unit, const fit_layer *plane, cell_box anchors) {
    for (int32_t y = anchors.top; y <= anchors.bottom; y++) {
        erode_row(unit, &plane->shape, unit->fit.passable, plane->fits, y, anchors);
    }
    for (int32_t y = anchors.top; plane->straddles != NULL && y <= anchors.bottom; y++) {
        const size_t last = plane_index(unit, (fp_cell){anchors.right, y}) / 64;
        for (size_t at = plane_index(unit, (fp_cell){anchors.left, y}) / 64; at <= last; at++) {
            plane->fits[at] &= ~plane->straddles[at];
        }
    }
    if (plane->transposed != NULL) {
        transpose(unit, plane, anchors);
    }
}

static void update_layers(fp_unit *unit, cell_box changed) {
    for (size_t i = 0; i < unit->fit.layer_count; i++) {
        const fit_layer *plane = &unit->fit.layers[i];
        const cell_box box = fit_anchors_over(unit, &plane->shape, changed);
        fp_fit_erode(unit, plane, box);
        const bool priced = unit->fit.ranks != NULL && plane->max_ranks != NULL;
        for (int32_t y = box.top; priced && y <= box.bottom; y++) {
            dilate_row(unit, plane, y, 0, box);
            dilate_row(unit, plane, y, 1, box);
        }
    }
}

static size_t count_few_bits(uint64_t bits) {
    return bits != 0 ? fp_count_bits(bits) : 0;
}

/* Counts what the cells of a box bear on, and perhaps more. */
static fit_roughness count_roughness(const fp_unit *unit, cell_box box) {
    const fp_grid grid = unit->map->grid;
    fit_roughness counts = {0, 0};
    for (int32_t y = greater(box.top, 1); y <= box.bottom + 1 && y < unit->map->height; y++) {
        const uint64_t *row = &unit->fit.passable[fit_row(unit, y)];
        const uint64_t *above = row - fit_pitch(unit);
        for (ptrdiff_t at = box.left / 64; at <= (box.right + 2) / 64; at++) {
            const uint64_t left = shifted(&row[at - 1], 63);
            const uint64_t above_left = shifted(&above[at - 1], 63);
            counts.peaks +=
                count_few_bits(~row[at] & left & above[at] & above_left & shifted(&above[at], 1));
            counts.corners += count_few_bits(
                grid == FP_GRID_SQUARE ? row[at] ^ left ^ above[at] ^ above_left
                                       : row[at] ^ (shifts_columns(grid) ? above[at] : left));
        }
    }
    return counts;
}

void fp_fit_update(fp_unit *unit, cell_box changed) {
    const fit_roughness before = count_roughness(unit, changed);
    read_passable(unit, changed);
    const fit_roughness after = count_roughness(unit, changed);
    unit->fit.roughness.peaks += after.peaks - before.peaks;
    unit->fit.roughness.corners += after.corners - before.corners;
    if (unit->fit.ranks != NULL) {
        read_ranks(unit, changed);
    }
    if (unit->fit.costs != NULL) {
        fp_fit_update_costs(unit, changed);
    }
    update_layers(unit, changed);
}

static size_t cell_bit(const fp_unit *unit, fp_cell cell) {
    return 64 * fit_row(unit, cell.y) + (size_t)cell.x + 1;
}

uint64_t *fp_fit_bitmaps_create(const fp_unit *unit, size_t count) {
    uint64_t *words =
        fp_allocate_zeroed(unit_allocator(unit), count * fit_words(unit), sizeof *words);
    return words == NULL ? NULL : words + FIT_GUARD;
}

void fp_fit_bitmaps_free(const fp_allocator *allocator, uint64_t *words) {
    fp_deallocate(allocator, words == NULL ? NULL : words - FIT_GUARD);
}

static void free_layer(const fp_allocator *allocator, fit_layer *plane) {
    fp_stencil_free(allocator, &plane->shape);
    fp_fit_bitmaps_free(allocator, plane->fits);
    fp_fit_bitmaps_free(allocator, plane->transposed);
    fp_deallocate(allocator, plane->max_ranks);
}

/* It shares a layer from `first_shared` on, if one has its stencil. NULL when out of memory. */
static const fit_layer *add_layer(fp_unit *unit, int32_t heading, bool sweeps, bool jumps,
                                  size_t first_shared) {
    stencil shape;
    if (!fp_stencil_create(unit_allocator(unit), unit->map->grid, unit->offsets, unit->offset_count,
                           shape_turns(unit, heading), sweeps && !unit->def.fixed_shape, &shape)) {
        return NULL;
    }
    for (size_t i = first_shared; i < unit->fit.layer_count; i++) {
        if (fp_stencil_equal(&unit->fit.layers[i].shape, &shape)) {
            fp_stencil_free(unit_allocator(unit), &shape);
            return &unit->fit.layers[i];
        }
    }
    const bool priced = !sweeps && unit->fit.ranks != NULL;
    fit_layer *added = &unit->fit.layers[unit->fit.layer_count++];
    *added = (fit_layer){
        .shape = shape,
        .fits = fp_fit_bitmaps_create(unit, 1),
        .transposed = jumps ? fp_fit_bitmaps_create(unit, 1) : NULL,
        .max_ranks = priced ? fp_allocate_zeroed(unit_allocator(unit), unit->plane, 1) : NULL};
    const bool whole = added->fits != NULL && (added->transposed != NULL) == jumps &&
                       (added->max_ranks != NULL) == priced;
    if (!whole) {
        free_layer(unit_allocator(unit), &unit->fit.layers[--unit->fit.layer_count]);
    }
    return whole ? added : NULL;
}

static bool add_layers(fp_unit *unit, const unit_variation *like) {
    const bool jumps = like == NULL && scans_columns(unit) && fp_jump_refusal(unit) == FP_OK;
    const bool one_heading = like != NULL && !unit->def.turns;
    /* Poses first: a sweep may share a pose's layer, but a sweep's own layer has no ranks. */
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        unit->fit.poses[heading] =
            add_layer(unit, one_heading ? like->heading : heading, false, jumps, 0);
        if (unit->fit.poses[heading] == NULL) {
            return false;
        }
    }
    unit->fit.pose_layers = unit->fit.layer_count;
    for (int32_t heading = 0; unit->def.turns && heading < unit->headings; heading++) {
        unit->fit.sweeps[heading] = add_layer(unit, heading, true, false, 0);
        if (unit->fit.sweeps[heading] == NULL) {
            return false;
        }
    }
    return true;
}

bool fp_fit_separate_sweeps(fp_unit *unit) {
    fit_tables *fit = &unit->fit;
    for (int32_t heading = 0; unit->def.turns && heading < unit->headings; heading++) {
        if (fit->sweeps[heading] < &fit->layers[fit->pose_layers]) {
            const fit_layer *own = add_layer(unit, heading, true, false, fit->pose_layers);
            if (own == NULL) {
                return false;
            }
            if (!unit->begins_empty) {
                fp_fit_erode(unit, own, map_box(unit->map));
            }
            fit->sweeps[heading] = own;
        }
    }
    return true;
}

static bool window_fits(uint32_t window, int32_t dx, int32_t dy) {
    return window >> ((dy + 1) * 3 + dx + 1) & 1;
}

static bool is_neighbour(fp_grid grid, const fp_rules *rules, int32_t parity, int step) {
    if (grid == FP_GRID_SQUARE) {
        return step < rules->moves;
    }
    const fp_cell from = {parity, parity};
    const fp_cell to = {parity + step_x[step], parity + step_y[step]};
    return fp_grid_ring(grid, fp_grid_between(grid, from, to)) == 1;
}

static fp_move_kind kind_of(fp_grid grid, fp_cell from, fp_cell to, int32_t heading) {
    const fp_offset seen = fp_grid_turn(grid, fp_grid_between(grid, from, to), -heading);
    if (seen.b == 0) {
        return seen.a > 0 ? FP_MOVE_STEP : FP_MOVE_REVERSE;
    }
    const int32_t ahead = grid == FP_GRID_SQUARE ? seen.a : 2 * seen.a + seen.b;
    return ahead > 0 ? FP_MOVE_VEER : FP_MOVE_SIDEWAYS;
}

static void tabulate_facing(fit_steps *table, fp_grid grid, const fp_facing *facing) {
    table->factors[FP_MOVE_STEP] = 1;
    if (!facing->enabled) {
        memset(table->allowed, ALL_STEPS, sizeof table->allowed);
        memset(table->kinds, FP_MOVE_STEP, sizeof table->kinds);
        return;
    }
    table->factors[FP_MOVE_VEER] = facing->veer;
    table->factors[FP_MOVE_SIDEWAYS] = facing->sideways;
    table->factors[FP_MOVE_REVERSE] = facing->reverse;
    for (int32_t heading = 0; heading < fp_grid_headings(grid); heading++) {
        for (int32_t parity = 0; parity < 2; parity++) {
            for (int step = 0; step < STEP_COUNT; step++) {
                const fp_cell from = {parity, parity};
                const fp_cell to = {parity + step_x[step], parity + step_y[step]};
                const fp_move_kind kind = kind_of(grid, from, to, heading);
                const uint8_t bit = (uint8_t)((table->factors[kind] > 0) << step);
                table->kinds[heading][parity][step] = (uint8_t)kind;
                table->allowed[FORWARD][heading][parity] |= bit;
                table->allowed[BACKWARD][heading][cell_parity(grid, to)] |= bit;
            }
        }
    }
}

static void tabulate_steps(fit_steps *table, fp_grid grid, const fp_unit_def *def) {
    const fp_rules *rules = &def->rules;
    const int sides_needed = grid == FP_GRID_SQUARE ? FP_CORNERS_ALWAYS - (int)rules->corners : 0;
    for (int32_t parity = 0; parity < 2; parity++) {
        for (int step = 0; step < STEP_COUNT; step++) {
            if (!is_neighbour(grid, rules, parity, step)) {
                continue;
            }
            for (uint32_t window = 0; window < 512; window++) {
                const int sides =
                    window_fits(window, step_x[step], 0) + window_fits(window, 0, step_y[step]);
                if (window_fits(window, step_x[step], step_y[step]) &&
                    (step < MOVE_SOUTH_EAST || sides >= sides_needed)) {
                    table->legal[parity][window] |= (uint8_t)(1 << step);
                }
            }
        }
        table->connecting[parity] = grid == FP_GRID_SQUARE && diagonals_are_optional(def)
                                        ? STRAIGHT_STEPS
                                        : table->legal[parity][511];
        const fp_cell from = {parity, parity};
        for (int32_t side = 0; side < fp_grid_headings(grid); side++) {
            const fp_cell to = fp_grid_add(grid, from, fp_grid_turn(grid, (fp_offset){1, 0}, side));
            table->sides[parity][step_between(from, to)] = (uint8_t)side;
        }
    }
    table->sides_needed = def->facing.enabled ? sides_needed : 0;
    table->either_way = sides_needed == 1;
    tabulate_facing(table, grid, &def->facing);
}

bool fp_fit_create(fp_unit *unit, const unit_variation *variation) {
    fit_tables *fit = &unit->fit;
    const bool priced = unit->rank_count > 1;
    fit->column_stride = ((size_t)unit->map->height + 2 + 63) / 64 * 64;
    fit->passable =
        fp_allocate_zeroed(unit_allocator(unit), fit_cell_words(unit), sizeof(uint64_t));
    fit->ranks = priced ? fp_allocate_zeroed(unit_allocator(unit), unit->plane, 1) : NULL;
    if (fit->passable == NULL || (fit->ranks != NULL) != priced || !add_layers(unit, variation)) {
        return false;
    }
    tabulate_steps(&fit->steps, unit->map->grid, &unit->def);
    fit->special = unit->def.facing.enabled;
    if (variation == NULL && !unit->begins_empty) {
        fp_fit_update(unit, map_box(unit->map));
    } else if (variation != NULL) {
        assert(!priced);
        memcpy(fit->passable, variation->unit->fit.passable,
               fit_cell_words(unit) * sizeof(uint64_t));
        for (size_t i = 0; i < variation->opened_count; i++) {
            set_bit(fit->passable, cell_bit(unit, variation->opened[i]));
        }
        update_layers(unit, map_box(unit->map));
    }
    return true;
}

void fp_fit_free(fp_unit *unit) {
    const fp_allocator *allocator = unit_allocator(unit);
    for (size_t i = 0; i < unit->fit.layer_count; i++) {
        free_layer(allocator, &unit->fit.layers[i]);
    }
    fp_deallocate(allocator, unit->fit.ranks);
    fp_deallocate(allocator, unit->fit.costs);
    fp_deallocate(allocator, unit->fit.passable);
}
