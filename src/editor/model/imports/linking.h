/* Making and breaking the link between a level and its source. A change to the cells breaks it. */
#ifndef MODEL_LINKING_H
#define MODEL_LINKING_H

#include "state/state.h"

/* If an edit has just broken the link, says so. A level that was saved linked asks whether to go on
 * as a copy; true while it does. */
bool announce_unlinking(editor *ed);
void answer_unlinking(editor *ed, answer given);

/* Each is one undo step. */
void unlink_level(editor *ed);
void relink_level(editor *ed, const char *path);

/* Whether the cells would be lost if the level were saved as a link: the map was opened by itself,
 * and its file is gone, cannot be read, or is a page's copy. */
bool link_would_lose_cells(const editor *ed);

/* Whether the file is the map that a saved level is linked to, or one that this map names. */
bool is_linked_file(const editor *ed, const char *path);

#endif
