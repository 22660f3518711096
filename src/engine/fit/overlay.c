#include "fit/overlay.h"

#include "allocator.h"

static bool reserve(overlay *copy, const fp_allocator *allocator, size_t words) {
    if (copy->unit == NULL) {
        copy->unit = fp_allocate(allocator, 1, sizeof *copy->unit);
    }
    if (words > copy->capacity) {
        fp_deallocate(allocator, copy->words);
        copy->words = fp_allocate(allocator, words, sizeof *copy->words);
        copy->capacity = copy->words == NULL ? 0 : words;
    }
    return copy->unit != NULL && copy->words != NULL;
}

static uint64_t *copy_bitmap(const fp_unit *unit, const uint64_t *bitmap, uint64_t **spare) {
    if (bitmap == NULL) {
        return NULL;
    }
    uint64_t *words = memcpy(*spare, bitmap - GUARD_WORDS, bitmap_words(unit) * sizeof *words);
    *spare += bitmap_words(unit);
    return words + GUARD_WORDS;
}

static void clear_bit(uint64_t *words, size_t bit) {
    words[bit / 64] &= ~((uint64_t)1 << bit % 64);
}

static void block_cell(const fp_unit *unit, const layer *plane, fp_cell cell) {
    cover_cursor anchors = anchors_covering(&plane->shape, unit->map, cell);
    for (fp_cell anchor; fp_next_covering(&anchors, &anchor);) {
        clear_bit(plane->fits, plane_index(unit, anchor));
        if (plane->columns != NULL) {
            clear_bit(plane->columns,
                      (size_t)(anchor.x + 1) * unit->column_stride + (size_t)(anchor.y + 1));
        }
    }
}

const fp_unit *fp_overlay_block(overlay *copy, const fp_allocator *allocator, const fp_unit *unit,
                                const fp_cell *cells, size_t count) {
    const size_t bitmaps = unit->layer_count * (unit->layers[0].columns != NULL ? 2 : 1);
    if (!reserve(copy, allocator, bitmaps * bitmap_words(unit))) {
        return NULL;
    }
    fp_unit *made = copy->unit;
    *made = *unit;
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        made->poses[heading] = &made->layers[unit->poses[heading] - unit->layers];
        if (unit->def.turns) {
            made->sweeps[heading] = &made->layers[unit->sweeps[heading] - unit->layers];
        }
    }
    uint64_t *spare = copy->words;
    for (size_t i = 0; i < unit->layer_count; i++) {
        layer *plane = &made->layers[i];
        plane->fits = copy_bitmap(unit, plane->fits, &spare);
        plane->columns = copy_bitmap(unit, plane->columns, &spare);
        for (size_t blocked = 0; blocked < count; blocked++) {
            block_cell(made, plane, cells[blocked]);
        }
    }
    return made;
}

void fp_overlay_free(overlay *copy, const fp_allocator *allocator) {
    fp_deallocate(allocator, copy->unit);
    fp_deallocate(allocator, copy->words);
}
