#include "layers/alike_layer.h"

#include "imports/legend_tool.h"

#include <string.h>

/* A tile's id means the same in every layer, so a choice reaches them all. */
static bool has_alike(const fp_import *import, legend_entry entry, fp_cell cell) {
    for (const fp_layer *layer = import->layers; layer < import->layers + import->layer_count;
         layer++) {
        const fp_label *label = layer == entry.layer || import->format != FP_IMPORT_LDTK
                                    ? fp_import_label_at(import, layer, cell)
                                    : NULL;
        if (label != NULL && strcmp(label->text, entry.label->text) == 0) {
            return true;
        }
    }
    return false;
}

void draw_alike_tiles(const scene *view) {
    const editor *ed = view->ed;
    if (!view->follows_pointer || ed->tab != TAB_MAP || ed->panning ||
        view->projection.size < SHAPE_ZOOM) {
        return;
    }
    const bool points_at_map = ed->hover.on_map && ed->drag.with == NULL &&
                               tool_in_tab(ed, ed->chosen_tool) == &legend_tool;
    const legend_entry entry = points_at_map
                                   ? legend_entry_at(ed, ed->hover.cell, ed->legend_brush.choice)
                                   : view->pointed_entry;
    const fp_import *import = ed->imported.import;
    const cell_box box =
        box_overlap(view->visible, (cell_box){0, 0, import->width - 1, import->height - 1});
    for (int32_t y = box.top; entry.label != NULL && y <= box.bottom; y++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            if (has_alike(import, entry, (fp_cell){x, y})) {
                const point centre = cell_centre(&view->projection, (fp_cell){x, y});
                fill_cell(view->target, &view->projection, centre, view->projection.size * 0.28,
                          0xFFFFFF, OPAQUE);
                fill_cell(view->target, &view->projection, centre, view->projection.size * 0.34,
                          view->colors->window.accent, OPAQUE);
            }
        }
    }
}
