/* The picture of an exported tile. It is embedded, so that an export is one file. */
#ifndef FORMATS_TILED_SWATCH_H
#define FORMATS_TILED_SWATCH_H

#include "tiled/layout.h"

#include <stdio.h>

enum { FP_TILED_SWATCH_SIDE = 32 };

/* Writes a cell of this colour as a PNG in base64. The layout's tiles are at most
 * FP_TILED_SWATCH_SIDE pixels either way. False when out of memory. */
bool fp_tiled_write_swatch(const fp_tiled_layout *layout, uint32_t color, FILE *out);

#endif
