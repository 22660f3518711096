/* Writes the level file. */
#ifndef FORMATS_LEVEL_FILE_WRITE_H
#define FORMATS_LEVEL_FILE_WRITE_H

#include "common/sink.h"

fp_write_fn fp_write_level_file;

/* The same in a given version, which is no older than the level needs. */
bool fp_write_level_version(const fp_level *level, int version, const fp_sink *sink,
                            fp_message *message);

#endif
