#include "tiled/objects/markers.h"

#include "tiled/parse/fields.h"

#include <inttypes.h>

void fp_tiled_visit_markers(const fp_tiled_markers *all,
                            void visit(void *context, const fp_tiled_marker *marker),
                            void *context) {
    for (size_t index = 0; index < all->layers->count; index++) {
        const fp_tiled_layer *layer = &all->layers->items[index];
        const json_t *objects = fp_tiled_list(layer->node, "objects");
        for (size_t i = 0; i < json_array_size(objects) && !fp_tiled_failed(layer->node); i++) {
            const fp_tiled_marker marker = {
                all, layer, fp_tiled_read_object(layer->node, json_array_get(objects, i))};
            visit(context, &marker);
        }
    }
}

fp_cell fp_tiled_marker_cell(const fp_tiled_marker *marker) {
    const fp_tiled_frame *frame = marker->all->frame;
    const fp_tiled_point offset = marker->layer->offset;
    const fp_tiled_point point =
        fp_tiled_object_point(&marker->object, &frame->layout, marker->all->tilesets);
    const fp_tiled_cell cell =
        fp_tiled_cell_at(&frame->layout, (fp_tiled_point){point.x + offset.x, point.y + offset.y});
    if (!fp_tiled_box_contains(frame->source, cell)) {
        fp_tiled_fail(marker->object.node,
                      "it is on cell %" PRId64 ",%" PRId64 ", which is off the map", cell.x,
                      cell.y);
        return (fp_cell){0, 0};
    }
    return fp_tiled_level_cell(frame, cell);
}
