/* Reads a black-and-white picture as a map. */
#ifndef FORMATS_PNG_READ_H
#define FORMATS_PNG_READ_H

#include "common/source.h"

fp_read_fn fp_read_png_map;

#endif
