/* The level file: every format of it is read, and the newest is written. */
#ifndef FORMATS_LEVEL_FILE_H
#define FORMATS_LEVEL_FILE_H

#include "builder.h"
#include "output.h"

fp_read_fn fp_read_level_file;
fp_write_fn fp_write_level_file;

/* A level's own cells as labels, for `info` and for a level that names it as its source. */
fp_import_fn fp_import_level_file;

#endif
