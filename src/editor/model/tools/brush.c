#include "state/state.h"

static void stroke(editor *ed, gesture *drag) {
    raster_line(&ed->doc, drag->previous, drag->cell, drag->tip);
}

const tool brush_tool = {.name = "Brush",
                         .key = 'b',
                         .icon = "\ue3ae",
                         .hint = "Drag to paint · right-drag to erase",
                         .paints = true,
                         .uses_brush = true,
                         .follows_every_move = true,
                         .drag = stroke};

const tool erase_tool = {.name = "Erase",
                         .key = 'e',
                         .icon = "\ue664",
                         .hint = "Drag to make cells floor",
                         .paints = true,
                         .uses_brush = true,
                         .follows_every_move = true,
                         .drag = stroke};
