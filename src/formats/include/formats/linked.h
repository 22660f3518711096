/* A linked level: one whose cells are those of another file, its source. To unlink a level, call
 * fp_level_unlink. */
#ifndef FORMATS_LINKED_H
#define FORMATS_LINKED_H

#include <formats/opening.h>

/* Makes `path` the level's source, under these options, which may be the source's own. The cells
 * stay as they are. False, and no change, when out of memory. */
bool fp_level_link(fp_level *level, const char *path, const fp_load_options *options);

/* Reads the source of `linked` again. The new level has all its settings, and its map is not looked
 * at. The request's options are not used. Otherwise like fp_open. */
bool fp_link_reopen(const fp_level *linked, const fp_open_request *request, fp_opened *opened,
                    fp_message *message);

#endif
