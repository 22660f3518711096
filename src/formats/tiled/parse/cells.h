/* Decodes the tile ids of a layer or chunk, in every encoding and compression. They stream to the
 * caller, so that data which balloons is refused at the first id too many. */
#ifndef FORMATS_TILED_PARSE_CELLS_H
#define FORMATS_TILED_PARSE_CELLS_H

#include "tiled/parse/tree.h"

/* The top four bits of an id flip and turn the tile. */
enum { FP_TILED_ID_MASK = 0x0FFFFFFF };

/* Takes the next ids, with their flags. */
typedef void fp_tiled_ids_fn(void *context, const uint32_t *ids, size_t count);

/* Whether the layer has data that is not blank. */
bool fp_tiled_has_cells(fp_tiled_node layer);

/* `block` is the layer or one of its chunks, and must hold exactly `count` ids. */
bool fp_tiled_read_cells(fp_tiled_node layer, fp_tiled_node block, size_t count,
                         fp_tiled_ids_fn *receive, void *context);

#endif
