#include "import/cells.h"

#include "common/grow.h"

#include <string.h>

/* A run or a gap this long is worth a span of its own. */
enum { LONG_RUN = 32, WIDE_CELL = 3 };

static bool add_span(fp_layer_cells *cells, fp_span span) {
    fp_span *spans = fp_with_room(cells->spans, cells->span_count, sizeof *spans);
    if (spans == NULL) {
        return false;
    }
    cells->spans = spans;
    spans[cells->span_count++] = span;
    return true;
}

/* Makes room for a short gap and a short run. */
static bool reserve(fp_layer_cells *cells) {
    const size_t needed = cells->size + (size_t)2 * LONG_RUN * WIDE_CELL;
    if (needed <= cells->capacity) {
        return true;
    }
    uint8_t *bytes = realloc(cells->bytes, needed + needed / 4);
    if (bytes == NULL) {
        return false;
    }
    cells->bytes = bytes;
    cells->capacity = needed + needed / 4;
    return true;
}

static void extend(fp_layer_cells *cells, fp_span *span, uint32_t count, uint32_t label) {
    uint8_t *at = cells->bytes + cells->size;
    for (uint32_t i = 0; i < count; i++) {
        *at++ = (uint8_t)label;
        if (span->cell_size == WIDE_CELL) {
            *at++ = (uint8_t)(label >> 8);
            *at++ = (uint8_t)(label >> 16);
        }
    }
    cells->size = (size_t)(at - cells->bytes);
    span->length += count;
}

bool fp_cells_put(fp_layer_cells *cells, uint32_t first, uint32_t length, uint32_t label) {
    fp_span *last = cells->span_count > 0 ? &cells->spans[cells->span_count - 1] : NULL;
    const uint32_t end = last ? last->first + last->length : 0;
    if (last && last->cell_size == 0 && last->value == label && end == first) {
        last->length += length;
        return true;
    }
    if (length >= LONG_RUN) {
        return add_span(cells, (fp_span){first, length, label, 0});
    }
    const uint8_t cell_size = label > UINT8_MAX ? WIDE_CELL : 1;
    const bool joins =
        last && last->cell_size >= cell_size && first >= end && first - end < LONG_RUN;
    if (!reserve(cells) ||
        !(joins || add_span(cells, (fp_span){first, 0, (uint32_t)cells->size, cell_size}))) {
        return false;
    }
    last = &cells->spans[cells->span_count - 1];
    extend(cells, last, joins ? first - end : 0, 0);
    extend(cells, last, length, label);
    return true;
}

uint32_t fp_cells_get(const fp_layer_cells *cells, uint32_t cell) {
    uint32_t label = 0;
    for (size_t i = cells->span_count; label == 0 && i-- > 0;) {
        const fp_span *span = &cells->spans[i];
        if (cell >= span->first && cell - span->first < span->length) {
            label = fp_span_label(cells, span, cell - span->first);
        }
    }
    return label;
}
