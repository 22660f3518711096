/* Exports a level as a Tiled map. */
#ifndef FORMATS_TILED_WRITE_H
#define FORMATS_TILED_WRITE_H

#include "common/sink.h"

fp_write_fn fp_write_tmx;

#endif
