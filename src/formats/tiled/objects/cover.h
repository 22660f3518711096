/* Finds the cells whose centres an object covers. */
#ifndef FORMATS_TILED_OBJECTS_COVER_H
#define FORMATS_TILED_OBJECTS_COVER_H

#include "tiled/objects/objects.h"

/* Set `frame`, and leave the rest zero. One serves all the objects of a map, whose work it limits.
 */
typedef struct fp_tiled_cover {
    const fp_tiled_frame *frame;
    int64_t steps, cells;
    fp_tiled_buffer points, crossings;
} fp_tiled_cover;

/* Gives the cells this label in the layer being filled. False if there are none, or if the object
 * is a polyline with a piece that passes through none. `offset` is its layer's. */
bool fp_tiled_cover_object(fp_tiled_cover *cover, const fp_tiled_outline *outline,
                           fp_tiled_point offset, uint32_t label);

void fp_tiled_free_cover(fp_tiled_cover *cover);

#endif
