/* Choosing a file to open or to write. */
#ifndef MODEL_BROWSING_H
#define MODEL_BROWSING_H

#include "state/state.h"

/* To the level's own file, or to one that the user chooses if it has none. */
void save_level(editor *ed);

/* Shows the browser, to write a file with this extension or, if NULL, to open one. */
void browse_for_file(editor *ed, const char *extension);

/* The same, proposing a name that has the suffix before its extension. */
void browse_with_suffix(editor *ed, const char *suffix, const char *extension);

/* Shows the browser, to choose another source for the linked level. */
void browse_for_source(editor *ed);

/* Whether the browser will save a linked level with cells of its own. */
void set_saves_cells(editor *ed, bool saves_cells);

/* Shows the browser with an unused name beside this one. */
void browse_for_copy(editor *ed, const char *path);

/* `folder` is read as a typed name is. */
void browse_to_folder(editor *ed, const char *folder);

/* A folder is entered. A file is chosen, and with `confirms` also opened or written. */
void browse_to_entry(editor *ed, size_t index, bool confirms);

void set_browser_name(editor *ed, const char *name);
void confirm_browser(editor *ed);

#endif
