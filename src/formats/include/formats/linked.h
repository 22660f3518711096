/* A linked level: one whose cells are those of another file, its source. To unlink a level, call
 * fp_level_unlink. */
#ifndef FORMATS_LINKED_H
#define FORMATS_LINKED_H

#include <formats/opening.h>
#include <platform/paths.h>

/* Absolute, and through the symlinked folders that it was named through, since a map's tilesets may
 * lie beside the link. */
fp_path fp_named_path(const char *path);

/* Makes `path` the level's source, under these options, which may be the source's own. The cells
 * stay as they are. False, and no change, when out of memory. */
bool fp_level_link(fp_level *level, const char *path, const fp_load_options *options);

/* Reads the source of `linked` again. The new level has all its settings, and its map is not looked
 * at. The request's options are not used. Otherwise like fp_open. */
bool fp_link_reopen(const fp_level *linked, const fp_open_request *request, fp_opened *opened,
                    fp_message *message);

/* What a level's routes and links need of its map. All zeros needs nothing. */
typedef struct fp_reach {
    int32_t width, height;
    bool needs_hexes;
} fp_reach;

fp_reach fp_link_reach(const fp_level *linked);

/* The last part of fp_link_reopen, for a source that has been read already. There is a level unless
 * the link is broken. `message` gets the cause, or for a whole link its warnings. */
fp_link_state fp_link_lay(const fp_import *import, const fp_level *linked, const fp_reach *reach,
                          fp_level **level, fp_message *message);

#endif
