/* Writes the level file. */
#ifndef FORMATS_LEVEL_FILE_WRITE_H
#define FORMATS_LEVEL_FILE_WRITE_H

#include "common/sink.h"

fp_write_fn fp_write_level_file;

#endif
