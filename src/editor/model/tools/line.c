#include "state/state.h"

static void stretch(editor *ed, gesture *drag) {
    document_roll_back(&ed->doc);
    raster_line(&ed->doc, drag->origin, drag->cell, drag->tip);
}

const tool line_tool = {.name = "Line",
                        .key = 'l',
                        .icon = "\ue15b",
                        .hint = "Drag from one end to the other · Esc cancels",
                        .paints = true,
                        .uses_brush = true,
                        .drag = stretch};
