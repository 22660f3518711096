/* Reads a .txt or .csv file as whichever it is: a digit map, an array of other numbers, Tiled's CSV
 * export or an ASCII map. */
#ifndef FORMATS_DIGITS_READ_H
#define FORMATS_DIGITS_READ_H

#include "import/builder.h"

fp_import_fn fp_import_text;

#endif
