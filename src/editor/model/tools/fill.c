#include "editor.h"

static void pour(editor *ed, gesture *drag) {
    if (!drag->ending && same_cell(drag->cell, drag->origin)) {
        raster_fill(&ed->doc, drag->origin, drag->tip.kind);
    }
}

const tool fill_tool = {.name = "Fill",
                        .key = 'f',
                        .hint = "Click to repaint a region of one terrain",
                        .paints = true,
                        .drag = pour};
