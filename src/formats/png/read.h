/* Reads a black-and-white picture as a map. */
#ifndef FORMATS_PNG_READ_H
#define FORMATS_PNG_READ_H

#include "import/builder.h"

fp_import_fn fp_import_png;

#endif
