/* Parses Tiled's JSON, after a pass that takes out the lists of tile ids. */
#ifndef FORMATS_TILED_PARSE_JSON_H
#define FORMATS_TILED_PARSE_JSON_H

#include "tiled/parse/tree.h"

/* A new tree, or NULL after an error. A NUL follows the text. */
json_t *fp_tiled_parse_json(fp_tiled_node file, fp_tiled_text text);

#endif
