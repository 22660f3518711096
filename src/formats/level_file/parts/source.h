/* The "source" key of a level file. */
#ifndef FORMATS_LEVEL_FILE_PARTS_SOURCE_H
#define FORMATS_LEVEL_FILE_PARTS_SOURCE_H

#include "common/source.h"
#include "json/fields.h"

/* In place of reading "map": replaces `*level`, which has its rules and terrain so far, with one
 * that has the source's cells. */
bool fp_read_level_source(const fp_source *file, const fp_fields *top, fp_level **level);

/* How a level that is saved as `path` names its source. */
fp_path fp_source_name(const fp_level_source *source, const char *path);

#endif
