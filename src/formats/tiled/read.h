/* Reads a Tiled map, in XML or JSON. */
#ifndef FORMATS_TILED_READ_H
#define FORMATS_TILED_READ_H

#include "common/source.h"

fp_read_fn fp_read_tmx, fp_read_tmj;

#endif
