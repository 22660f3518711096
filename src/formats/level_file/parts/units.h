/* A unit in the level file. */
#ifndef FORMATS_LEVEL_FILE_PARTS_UNITS_H
#define FORMATS_LEVEL_FILE_PARTS_UNITS_H

#include "level_file/reader.h"
#include "level_file/writer.h"

bool fp_read_unit(const fp_level_reader *reader, const json_t *list, size_t index);
bool fp_put_unit(const fp_level_writer *writer, size_t index);

#endif
