/* The source map of a level file that is being read. */
#ifndef FORMATS_OPEN_SOURCE_MAP_H
#define FORMATS_OPEN_SOURCE_MAP_H

#include "common/source.h"

#include <formats/linked.h>

/* Makes a level with the settings of `base` and the cells of its source. `file` is the level's own,
 * and says what to do if the source is not whole. Warnings are added to those in `message`. */
bool fp_open_source_map(const fp_source *file, const fp_level *base, fp_matching matching,
                        fp_level **level, fp_message *message);

#endif
