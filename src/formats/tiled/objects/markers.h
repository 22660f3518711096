/* Objects that stand for one cell: starts, goals, blocked cells and the ends of links. */
#ifndef FORMATS_TILED_OBJECTS_MARKERS_H
#define FORMATS_TILED_OBJECTS_MARKERS_H

#include "tiled/import/layers.h"
#include "tiled/objects/objects.h"

typedef struct fp_tiled_markers {
    fp_tiled_node map;
    const fp_tiled_frame *frame;
    const fp_tiled_layers *layers;
    const fp_tiled_tilesets *tilesets;
    fp_level *level;
} fp_tiled_markers;

typedef struct fp_tiled_marker {
    const fp_tiled_markers *all;
    const fp_tiled_layer *layer;
    fp_tiled_object object;
} fp_tiled_marker;

/* Visits every object, in the order of the file, until the reader fails. */
void fp_tiled_visit_markers(const fp_tiled_markers *all,
                            void visit(void *context, const fp_tiled_marker *marker),
                            void *context);

/* Fails if it is off the map. */
fp_cell fp_tiled_marker_cell(const fp_tiled_marker *marker);

#endif
