/* Copies a unit's bitmaps, and clears the anchors at which it would cover a blocked cell. */
#include "moves/mask.h"

bool fp_mask_add(cell_mask *mask, const fp_allocator *allocator, cell_span span) {
    if (mask->span_count == mask->span_capacity) {
        const size_t capacity = 2 * mask->span_capacity + 64;
        cell_span *spans =
            fp_reallocate(allocator, mask->spans, mask->span_capacity, capacity, sizeof *spans);
        if (spans == NULL) {
            return false;
        }
        mask->spans = spans;
        mask->span_capacity = capacity;
    }
    mask->spans[mask->span_count++] = span;
    return true;
}

static bool reserve(cell_mask *mask, const fp_allocator *allocator, size_t words) {
    if (mask->unit == NULL) {
        mask->unit = fp_allocate(allocator, 1, sizeof *mask->unit);
    }
    if (words > mask->capacity) {
        fp_deallocate(allocator, mask->fit_bits);
        mask->fit_bits = fp_allocate_zeroed(allocator, words, sizeof *mask->fit_bits);
        mask->capacity = mask->fit_bits == NULL ? 0 : words;
    }
    return mask->unit != NULL && mask->fit_bits != NULL;
}

/* Clears the anchors of this parity at which the run meets the span. */
static void block_run(const fp_unit *unit, const fit_layer *plane, stencil_run run, int32_t parity,
                      cell_span span) {
    const fp_map *map = unit->map;
    const int32_t y = span.y - run.dy;
    const bool alternates = shifts_columns(map->grid);
    if (y < 0 || y >= map->height || (!alternates && (y & 1) != parity)) {
        return;
    }
    const int32_t left = greater(span.left - run.dx - run.length + 1, 0);
    const int32_t right = lesser(span.right - run.dx, map->width - 1);
    for (int32_t x = left + (alternates & (left ^ parity)); x <= right; x += 1 + alternates) {
        clear_bit(plane->fits, plane_index(unit, (fp_cell){x, y}));
        if (plane->transposed != NULL) {
            clear_bit(plane->transposed,
                      (size_t)(x + 1) * unit->fit.column_stride + (size_t)(y + 1));
        }
    }
}

/* Copies the bits of a box and those round it, which may be the border. If the box reaches the
 * `last` column, it also copies what pads the rows. */
static void copy_box(uint64_t *to, const uint64_t *from, size_t stride, cell_box box,
                     int32_t last) {
    const size_t pitch = stride / 64;
    const size_t first = (size_t)box.top * pitch + (size_t)box.left / 64;
    const size_t more = (size_t)(box.right + 2) / 64 - (size_t)box.left / 64;
    const size_t rows = (size_t)(box.bottom - box.top) + 3;
    if (box.left == 0 && box.right == last) {
        memcpy(&to[first], &from[first], rows * pitch * sizeof *to);
        return;
    }
    const uint64_t tail =
        box.right == last ? UINT64_MAX : UINT64_MAX >> (63 - (box.right + 2) % 64);
    const uint64_t head = UINT64_MAX << box.left % 64 & (more == 0 ? tail : UINT64_MAX);
    for (size_t at = first; at < first + rows * pitch; at += pitch) {
        to[at] ^= (to[at] ^ from[at]) & head;
        for (size_t i = 1; i <= more; i++) {
            to[at + i] ^= (to[at + i] ^ from[at + i]) & (i == more ? tail : UINT64_MAX);
        }
    }
}

static void block_span(const fp_unit *unit, const fit_layer *plane, cell_span span) {
    for (int32_t parity = 0; parity < 2; parity++) {
        for (size_t run = 0; run < plane->shape.counts[parity]; run++) {
            block_run(unit, plane, plane->shape.runs[parity][run], parity, span);
        }
    }
}

void fp_mask_fill(const cell_mask *mask, cell_box anchors) {
    const fp_unit *unit = mask->unit;
    for (size_t i = mask->first_layer; i < mask->end_layer; i++) {
        const fit_layer *plane = &unit->fit.layers[i];
        const fit_layer *source = &mask->source->fit.layers[i];
        copy_box(plane->fits, source->fits, unit->stride, anchors, unit->map->width - 1);
        if (plane->transposed != NULL) {
            copy_box(plane->transposed, source->transposed, unit->fit.column_stride,
                     (cell_box){anchors.top, anchors.left, anchors.bottom, anchors.right},
                     unit->map->height - 1);
        }
    }
    const cell_box under = box_grown(anchors, 1 + unit->extent);
    for (size_t at = 0; at < mask->span_count; at++) {
        const cell_span span = mask->spans[at];
        if (boxes_meet(under, (cell_box){span.left, span.y, span.right, span.y})) {
            for (size_t i = mask->first_layer; i < mask->end_layer; i++) {
                block_span(unit, &unit->fit.layers[i], span);
            }
        }
    }
}

void fp_mask_widen(cell_mask *mask, cell_box window) {
    mask->window = box_union(mask->window, window);
    fp_mask_fill(mask, mask->window);
}

void fp_mask_refresh(const cell_mask *mask, cell_box anchors) {
    if (boxes_meet(anchors, mask->window)) {
        fp_mask_fill(mask, box_overlap(anchors, mask->window));
    }
}

const fp_unit *fp_mask_apply(cell_mask *mask, const fp_allocator *allocator, const fp_unit *unit,
                             cell_box window, bool jumps) {
    const size_t words = fit_words(unit);
    const size_t bitmaps = jumps && scans_columns(unit) ? 2 : 1;
    const bool one = mask->has_heading && !unit->def.turns;
    mask->first_layer = one ? (size_t)(unit->fit.poses[mask->heading] - unit->fit.layers) : 0;
    mask->end_layer = one ? mask->first_layer + 1 : unit->fit.layer_count;
    if (!reserve(mask, allocator, (mask->end_layer - mask->first_layer) * bitmaps * words)) {
        return NULL;
    }
    fp_unit *made = mask->unit;
    *made = *unit;
    made->traits &= jumps ? UINT32_MAX : ~(uint32_t)TRAIT_SCANNABLE;
    mask->source = unit;
    mask->window = window;
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        made->fit.poses[heading] = &made->fit.layers[unit->fit.poses[heading] - unit->fit.layers];
        if (unit->def.turns) {
            made->fit.sweeps[heading] =
                &made->fit.layers[unit->fit.sweeps[heading] - unit->fit.layers];
        }
    }
    for (size_t i = mask->first_layer; i < mask->end_layer; i++) {
        made->fit.layers[i].fits =
            mask->fit_bits + (i - mask->first_layer) * bitmaps * words + FIT_GUARD;
        made->fit.layers[i].transposed = bitmaps == 2 ? made->fit.layers[i].fits + words : NULL;
    }
    fp_mask_fill(mask, window);
    return made;
}

bool fp_mask_set(cell_mask *mask, const fp_allocator *allocator, const fp_cell *cells,
                 size_t count) {
    mask->span_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!fp_mask_add(mask, allocator, (cell_span){cells[i].y, cells[i].x, cells[i].x})) {
            return false;
        }
    }
    return true;
}

const fp_unit *fp_mask_block(cell_mask *mask, const fp_allocator *allocator, const fp_unit *unit,
                             const fp_cell *cells, size_t count) {
    return fp_mask_set(mask, allocator, cells, count)
               ? fp_mask_apply(mask, allocator, unit, map_box(unit->map), false)
               : NULL;
}

void fp_mask_free(cell_mask *mask, const fp_allocator *allocator) {
    fp_deallocate(allocator, mask->unit);
    fp_deallocate(allocator, mask->fit_bits);
    fp_deallocate(allocator, mask->spans);
}
