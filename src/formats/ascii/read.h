/* Reads a map that is drawn in characters, such as a maze. */
#ifndef FORMATS_ASCII_READ_H
#define FORMATS_ASCII_READ_H

#include "import/builder.h"

fp_import_fn fp_import_ascii;

/* Whether text that is no array of numbers is meant as such a map, and not as one with a slip. */
bool fp_looks_like_ascii_map(const char *text);

#endif
