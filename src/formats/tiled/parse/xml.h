/* Translates Tiled's XML into the tree of its JSON format. Attributes stay strings. */
#ifndef FORMATS_TILED_PARSE_XML_H
#define FORMATS_TILED_PARSE_XML_H

#include "tiled/parse/tree.h"

/* A new tree, or NULL after an error. A NUL follows the text. */
json_t *fp_tiled_parse_xml(fp_tiled_node file, fp_tiled_text text);

#endif
