#include "fit/overlay.h"

#include "allocator.h"

bool fp_overlay_add(overlay *copy, const fp_allocator *allocator, cell_span span) {
    if (copy->span_count == copy->span_capacity) {
        const size_t capacity = 2 * copy->span_capacity + 64;
        cell_span *spans =
            fp_reallocate(allocator, copy->spans, copy->span_capacity, capacity, sizeof *spans);
        if (spans == NULL) {
            return false;
        }
        copy->spans = spans;
        copy->span_capacity = capacity;
    }
    copy->spans[copy->span_count++] = span;
    return true;
}

static bool reserve(overlay *copy, const fp_allocator *allocator, size_t words) {
    if (copy->unit == NULL) {
        copy->unit = fp_allocate(allocator, 1, sizeof *copy->unit);
    }
    if (words > copy->capacity) {
        fp_deallocate(allocator, copy->words);
        copy->words = fp_allocate_zeroed(allocator, words, sizeof *copy->words);
        copy->capacity = copy->words == NULL ? 0 : words;
    }
    return copy->unit != NULL && copy->words != NULL;
}

static void clear_bit(uint64_t *words, size_t bit) {
    words[bit / 64] &= ~((uint64_t)1 << bit % 64);
}

/* Clears the anchors of this parity at which the run meets the span. */
static void block_run(const fp_unit *unit, const layer *plane, stencil_run run, int32_t parity,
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
        if (plane->columns != NULL) {
            clear_bit(plane->columns, (size_t)(x + 1) * unit->column_stride + (size_t)(y + 1));
        }
    }
}

/* Copies whole words: those of the box, and of the bits round it, which may be the border. */
static void copy_box(uint64_t *to, const uint64_t *from, size_t stride, cell_box box) {
    const size_t pitch = stride / 64;
    const size_t first = (size_t)box.top * pitch + (size_t)box.left / 64;
    const size_t words = (size_t)(box.right + 2) / 64 - (size_t)box.left / 64 + 1;
    const size_t rows = (size_t)(box.bottom - box.top) + 3;
    if (words == pitch) {
        memcpy(&to[first], &from[first], rows * pitch * sizeof *to);
        return;
    }
    for (size_t at = first; at < first + rows * pitch; at += pitch) {
        memcpy(&to[at], &from[at], words * sizeof *to);
    }
}

static void block_span(const fp_unit *unit, const layer *plane, cell_span span) {
    for (int32_t parity = 0; parity < 2; parity++) {
        for (size_t run = 0; run < plane->shape.counts[parity]; run++) {
            block_run(unit, plane, plane->shape.runs[parity][run], parity, span);
        }
    }
}

void fp_overlay_refresh(const overlay *copy, cell_box anchors) {
    if (!boxes_meet(anchors, copy->window)) {
        return;
    }
    const fp_unit *unit = copy->unit;
    const cell_box box = box_overlap(anchors, copy->window);
    /* The cells under every anchor that shares a word with the box. */
    const cell_box under = box_grown(box, 64 + unit->reach);
    for (size_t i = 0; i < unit->layer_count; i++) {
        const layer *plane = &unit->layers[i];
        const layer *source = &copy->source->layers[i];
        copy_box(plane->fits, source->fits, unit->stride, box);
        if (plane->columns != NULL) {
            copy_box(plane->columns, source->columns, unit->column_stride,
                     (cell_box){box.top, box.left, box.bottom, box.right});
        }
        for (size_t at = 0; at < copy->span_count; at++) {
            const cell_span span = copy->spans[at];
            if (boxes_meet(under, (cell_box){span.left, span.y, span.right, span.y})) {
                block_span(unit, plane, span);
            }
        }
    }
}

const fp_unit *fp_overlay_apply(overlay *copy, const fp_allocator *allocator, const fp_unit *unit,
                                cell_box window, bool jumps) {
    const size_t words = bitmap_words(unit);
    const size_t bitmaps = jumps ? 2 : 1;
    if (!reserve(copy, allocator, unit->layer_count * bitmaps * words)) {
        return NULL;
    }
    fp_unit *made = copy->unit;
    *made = *unit;
    copy->source = unit;
    copy->window = window;
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        made->poses[heading] = &made->layers[unit->poses[heading] - unit->layers];
        if (unit->def.turns) {
            made->sweeps[heading] = &made->layers[unit->sweeps[heading] - unit->layers];
        }
    }
    for (size_t i = 0; i < unit->layer_count; i++) {
        made->layers[i].fits = copy->words + i * bitmaps * words + GUARD_WORDS;
        made->layers[i].columns = jumps ? made->layers[i].fits + words : NULL;
    }
    fp_overlay_refresh(copy, window);
    return made;
}

bool fp_overlay_set(overlay *copy, const fp_allocator *allocator, const fp_cell *cells,
                    size_t count) {
    copy->span_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!fp_overlay_add(copy, allocator, (cell_span){cells[i].y, cells[i].x, cells[i].x})) {
            return false;
        }
    }
    return true;
}

const fp_unit *fp_overlay_block(overlay *copy, const fp_allocator *allocator, const fp_unit *unit,
                                const fp_cell *cells, size_t count) {
    return fp_overlay_set(copy, allocator, cells, count)
               ? fp_overlay_apply(copy, allocator, unit, map_box(unit->map), false)
               : NULL;
}

void fp_overlay_free(overlay *copy, const fp_allocator *allocator) {
    fp_deallocate(allocator, copy->unit);
    fp_deallocate(allocator, copy->words);
    fp_deallocate(allocator, copy->spans);
}
