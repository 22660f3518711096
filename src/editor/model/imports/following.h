/* Keeping a linked level's cells in step with its source and its legend. The cells follow from
 * those, so laying them anew is no edit: undo changes the legend, and the cells come after. */
#ifndef MODEL_FOLLOWING_H
#define MODEL_FOLLOWING_H

#include "state/state.h"

#include <formats/source_map.h>

/* Reads a file as the editor wants it, and links a map in another format to itself. Free `opened`
 * after a failure too. */
bool open_with_source(const char *path, const fp_load_options *options, fp_opened *opened,
                      fp_message *message);

/* For when `opened`'s level has become the document's. `message` is what the opening gave. */
void adopt_source(editor *ed, fp_opened *opened, const fp_message *message);

/* Reapplies the source if the level's legend, terrain or places have changed. */
void follow_source(editor *ed);
void reapply_source_with(editor *ed, fp_matching matching);

/* Whether any unit has a cost of its own for this terrain. */
bool has_unit_cost(const fp_level *level, uint8_t kind);

/* Reads the source again if one of its files has changed on disk. */
void watch_source(editor *ed);

/* Takes the art once it is ready. True while it is being made. */
bool collect_art(editor *ed, double deadline);

/* Whether the level takes its cells from a map that has been read. */
bool editor_has_legend(const editor *ed);

/* The source's name without its folder; empty if there is none. */
const char *source_name(const editor *ed);

/* Whether the map has art, and these layers show it. */
bool editor_shows_art(const editor *ed, layer_set layers);

#endif
