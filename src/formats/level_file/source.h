/* The "source" key of a level file. */
#ifndef FORMATS_LEVEL_FILE_SOURCE_H
#define FORMATS_LEVEL_FILE_SOURCE_H

#include "input.h"
#include "json_input.h"

/* Makes a level that has the source and a stand-in for a map. `grid` is the file's own. The caller
 * frees it after a failure too. */
bool fp_read_level_source(const fp_input *file, const fp_fields *top, fp_grid grid,
                          fp_level **level);

/* What a terrain has only in a linked level. */
bool fp_read_terrain_labels(const fp_level *level, const fp_fields *fields, fp_terrain *terrain);

/* Once all else has been read: replaces `*level` with one that has the source's cells. */
bool fp_open_level_source(const fp_input *file, int version, fp_level **level, fp_message *message);

/* For a level that is saved as `path`. Leaves the object open, for its "user". */
void fp_put_level_source(FILE *out, const fp_level_source *source, const char *path);

#endif
