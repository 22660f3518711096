#include "state/state.h"

static void stretch(editor *ed, gesture *drag) {
    const cell_box box = box_between(drag->origin, drag->cell);
    drag->outline = box;
    document_roll_back(&ed->doc);
    if (drag->ending || box_area(box) <= LIVE_PREVIEW_CELLS) {
        raster_box(&ed->doc, box, drag->tip, ed->fills_boxes);
    }
}

const tool box_tool = {.name = "Box",
                       .key = 'r',
                       .icon = "\ue3c6",
                       .hint = "Drag from corner to corner · Esc cancels",
                       .paints = true,
                       .drag = stretch};
