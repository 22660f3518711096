/* Objects, with the defaults of their templates, and the point that each one marks. */
#ifndef FORMATS_TILED_IMPORT_OBJECTS_H
#define FORMATS_TILED_IMPORT_OBJECTS_H

#include "tiled/import/tilesets.h"
#include "tiled/layout.h"

typedef struct fp_tiled_object {
    fp_tiled_node node;     /* its name may be the template's */
    fp_tiled_node template; /* the root of that file; absent if there is none */
} fp_tiled_object;

fp_tiled_object fp_tiled_read_object(fp_tiled_node layer, json_t *json);

/* On the screen: the middle of a shape, or for a tile the middle of the cell that it stands on. */
fp_tiled_point fp_tiled_object_point(const fp_tiled_object *object, const fp_tiled_layout *layout,
                                     fp_tiled_index tilesets);

#endif
