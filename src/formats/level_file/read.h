/* Reads the level file. */
#ifndef FORMATS_LEVEL_FILE_READ_H
#define FORMATS_LEVEL_FILE_READ_H

#include "common/source.h"

fp_read_fn fp_read_level_file;

#endif
