/* Keeping up with the open level's file when another program changes it. */
#ifndef MODEL_RELOADING_H
#define MODEL_RELOADING_H

#include "state/state.h"

/* Makes this file the level's own. `stamp` is the version that the level stands for. */
void remember_file(editor *ed, const char *path, fp_file_stamp stamp);

/* `level` is what the file holds. */
void note_kind_of_file(editor *ed, const fp_level *level);

/* Reads the file again, as one undo step. The camera and the route stay. */
void reload_file(editor *ed);

/* For the moment before the level would be dropped, which may come between two looks. */
void look_for_deletion(editor *ed);

/* Reloads the file or its source if it has changed, or asks if that would drop the user's changes.
 * Returns how long until the next look. */
double watch_file(editor *ed);

#endif
