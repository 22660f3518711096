/* Reads the level file. */
#ifndef FORMATS_LEVEL_FILE_READ_H
#define FORMATS_LEVEL_FILE_READ_H

#include "common/source.h"

/* The version that is read and written. */
enum { FP_LEVEL_FORMAT = 1 };

fp_read_fn fp_read_level_file;

#endif
