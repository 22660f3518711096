/* Keeps a linked level's cells up to date with its source map and its legend, and links and unlinks
 * it. The cells are derived, so reapplying the source is not an edit: undo restores the legend, and
 * the cells are then derived again. An edit to the cells unlinks the level. */
#ifndef MODEL_SOURCE_H
#define MODEL_SOURCE_H

#include "state/state.h"

#include <formats/source_map.h>

/* Opens a file with its art, even if its source is missing. A map in another format becomes a level
 * linked to that map. Free `opened` after a failure too. */
bool open_with_source(const char *path, const fp_load_options *options, fp_opened *opened,
                      fp_message *message);

/* Call once `opened`'s level has become the document's. `message` is the one from opening it. */
void adopt_source(editor *ed, fp_opened *opened, const fp_message *message);

/* Reapplies the source if the level's legend, terrain or places have changed. */
void reapply_source(editor *ed);
void reapply_source_with(editor *ed, fp_matching matching);

/* Whether any unit has a cost of its own for this terrain. */
bool has_unit_cost(const fp_level *level, uint8_t kind);

/* Reads the source again if one of its files has changed on disk. */
void reload_changed_source(editor *ed);

/* Collects the art once it is ready. True while it is being made. */
bool collect_art(editor *ed, double deadline);

/* Whether the level takes its cells from a map that has been read. */
bool editor_has_legend(const editor *ed);

/* Whether the cells are only a stand-in, all wall, for a source that has never been read. */
bool editor_lacks_cells(const editor *ed);

/* The source's name without its folder; empty if there is none. */
const char *source_name(const editor *ed);

/* Whether the map has art, and these layers show it. */
bool editor_shows_art(const editor *ed, layer_set layers);

/* If an edit has just unlinked the level, says so. A level that was saved linked asks whether to go
 * on as a copy; true while it does. */
bool announce_unlinking(editor *ed);
void answer_unlinking(editor *ed, answer given);

/* Each is one undo step. */
void unlink_level(editor *ed);
void relink_level(editor *ed, const char *path);

/* Whether saving the level linked would lose its cells: the map was opened directly, and its file
 * is gone or cannot be read. */
bool linking_would_lose_cells(const editor *ed);

/* Whether the file is the map that a saved level is linked to, or one that this map names. */
bool is_source_file(const editor *ed, const char *path);

#endif
