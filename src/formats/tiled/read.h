/* Reads a Tiled map, in XML or JSON. */
#ifndef FORMATS_TILED_READ_H
#define FORMATS_TILED_READ_H

#include "import/builder.h"

fp_import_fn fp_import_tmx, fp_import_tmj;

#endif
