/* How Tiled's files are spelled: XML or JSON, and the encodings of tile ids within them. */
#ifndef FORMATS_TILED_SYNTAX_H
#define FORMATS_TILED_SYNTAX_H

#include "tiled/tree.h"

#include <stdio.h>

/* Each gives a new tree, or NULL after an error. A NUL follows the text. */
json_t *fp_tiled_parse_xml(fp_tiled_node file, fp_tiled_text text);

json_t *fp_tiled_parse_json(fp_tiled_node file, fp_tiled_text text);

/* Tile ids are passed to the caller as they are decoded, so data that decompresses to too many is
 * refused at the first excess id. */

/* Takes the next ids, with their flags. */
typedef void fp_tiled_ids_fn(void *context, const uint32_t *ids, size_t count);

/* Whether the layer has data that is not blank. */
bool fp_tiled_has_cells(fp_tiled_node layer);

/* `block` is the layer or one of its chunks, and must hold exactly `count` ids. */
bool fp_tiled_read_cells(fp_tiled_node layer, fp_tiled_node block, size_t count,
                         fp_tiled_ids_fn *receive, void *context);

/* Skips white space. `bytes` needs room for 3/4 of the text. False if the text is not base64. */
bool fp_base64_decode(const char *text, size_t text_size, uint8_t *bytes, size_t *size);

void fp_base64_write(const uint8_t *bytes, size_t size, FILE *out);

#endif
