/* Files that the user drops on a page or picks. A browser gives only their names, so those that
 * belong together are put in one folder, and a map finds its tilesets and images there whatever
 * folders it names. Each map has a folder of its own, and never takes another's "tiles.png" for its
 * own. */
#ifndef MODEL_UPLOADS_H
#define MODEL_UPLOADS_H

#include "state/state.h"

/* The files are in `folder`, a new one. `names` has slashes between them, and begins with those
 * that no other names. They join the map that needs them, or else one of them is opened. */
void receive_files(editor *ed, const char *folder, const char *names);

/* The same for files that were picked as the level's linked map. */
void receive_source(editor *ed, const char *folder, const char *names);

/* After `path` has failed to open. True if that was because some of `files` are missing, and the
 * user has been asked for them. */
bool ask_for_unopened(editor *ed, const char *path, const fp_file_list *files, const char *cause);

/* Names what the open map lacks, once each time that this changes. */
void ask_for_missing(editor *ed);

/* The user knows files by their names alone. This removes the page's folders from the editor's
 * messages, and lists each recent name once. */
void hide_page_folders(editor *ed);

#endif
