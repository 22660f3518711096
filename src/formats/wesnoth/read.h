/* Reads a map of The Battle for Wesnoth: rows of terrain codes with commas between them. */
#ifndef FORMATS_WESNOTH_READ_H
#define FORMATS_WESNOTH_READ_H

#include "import/builder.h"

fp_import_fn fp_import_wesnoth;

/* Whether a .map file is one, and not Moving AI's. */
bool fp_looks_like_wesnoth_map(const char *text);

/* Whether its first line is a header, or has nothing but codes. */
bool fp_begins_as_wesnoth_map(const char *text);

#endif
