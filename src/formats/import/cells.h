/* Where a layer's labels lie. Cells are numbered row after row, and kept as spans: a long run of
 * one label takes a few bytes, and mixed cells one byte each until there are over 255 labels. Spans
 * may overlap, as objects do; the later one is on top. */
#ifndef FORMATS_IMPORT_CELLS_H
#define FORMATS_IMPORT_CELLS_H

#include <formats/import.h>

typedef struct fp_span {
    uint32_t first, length;
    uint32_t value;    /* the label of a run, or the offset of mixed cells in `bytes` */
    uint8_t cell_size; /* in bytes; 0 for a run */
} fp_span;

typedef struct fp_layer_cells {
    fp_span *spans;
    size_t span_count;
    uint8_t *bytes;
    size_t size, capacity;
} fp_layer_cells;

/* Labels are counted from 1 here, and 0 is none. False when out of memory. */
bool fp_cells_put(fp_layer_cells *cells, uint32_t first, uint32_t length, uint32_t label);

static inline uint32_t fp_span_label(const fp_layer_cells *cells, const fp_span *span,
                                     uint32_t index) {
    if (span->cell_size == 0) {
        return span->value;
    }
    const uint8_t *at = cells->bytes + span->value + (size_t)index * span->cell_size;
    return span->cell_size == 1 ? at[0] : at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16;
}

uint32_t fp_cells_get(const fp_layer_cells *cells, uint32_t cell);

#endif
