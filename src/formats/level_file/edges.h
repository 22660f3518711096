/* The "edges" and "heights" keys of a level file. */
#ifndef FORMATS_LEVEL_FILE_EDGES_H
#define FORMATS_LEVEL_FILE_EDGES_H

#include "level_file/keys.h"

#include <formats/saving.h>

/* For a level that has its map and its edge terrain. A linked level may have neither key. */
bool fp_read_edges_and_heights(const fp_input *input, const fp_fields *top, fp_key_checker *keys,
                               fp_level *level);

/* Writes those of the two keys that the level needs, each after a comma. It reports `share` as the
 * save's progress, and returns false if the save is cancelled. It leaves out rows once the text is
 * past the limit of a file, which the caller refuses. */
bool fp_put_edges_and_heights(FILE *out, const fp_level *level, fp_save *save, double share);

#endif
