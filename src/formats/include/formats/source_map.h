/* A linked level takes its cells from another file, its source map. fp_level_unlink ends that. */
#ifndef FORMATS_SOURCE_MAP_H
#define FORMATS_SOURCE_MAP_H

#include <formats/legend.h>
#include <formats/loading.h>
#include <platform/files.h>

/* Absolute, and through the symlinked folders that it was named through, since a map's tilesets may
 * lie beside the link. */
fp_filepath fp_named_path(const char *path);

/* Makes `path` the level's source, under these options, which may be the source's own. The cells
 * stay as they are. False, and no change, when out of memory. */
bool fp_level_link(fp_level *level, const char *path, const fp_load_options *options);

/* The same for a level that the legend has just made of this import. It also records what keeps the
 * two matched. An option that names what the map lacks is an error unless `only_warns`. `message`
 * changes only on failure. */
bool fp_level_link_import(fp_level *level, const fp_import *import, const fp_load_options *options,
                          bool only_warns, fp_message *message);

/* Reads the source of `linked` again. The new level has all its settings, and its map is not looked
 * at. The request's options are not used. Otherwise like fp_open. */
bool fp_reopen_source_map(const fp_level *linked, const fp_open_request *request, fp_opened *opened,
                          fp_message *message);

/* The last part of that, for a source that has been read already. There is a level unless the state
 * is FP_SOURCE_BROKEN. `message` says what is wrong, or for a whole source has its warnings. */
fp_source_state fp_apply_source(const fp_import *import, const fp_level *linked,
                                fp_matching matching, fp_level **level, fp_message *message);

/* Brings `level` in line with one that either of those made of it, in all but its map. Pointers to
 * its units and routes stay valid. `applied` is then only fit to give its map and be destroyed.
 * Returns how far the places have moved. */
fp_cell fp_level_take_applied(fp_level *level, fp_level *applied);

/* A box of cells. `last` is negative if there are none. */
typedef struct fp_extent {
    fp_cell first, last;
    bool needs_hexes; /* a route has a heading that squares lack */
} fp_extent;

/* The box round a level's routes and links. */
fp_extent fp_level_extent(const fp_level *level);

/* The box round those and all of the import, in the import's cells. */
fp_extent fp_linked_extent(const fp_level *linked, const fp_import *import);

/* Which cell of the import a level's is. They differ while a place lies left of or above the map.
 */
fp_cell fp_import_cell(const fp_level *linked, const fp_import *import, fp_cell cell);

/* Names the first route or link that is off the import; empty if none is. */
fp_message fp_place_off_import(const fp_level *linked, const fp_import *import);

#endif
