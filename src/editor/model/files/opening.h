/* Replacing the open level: new, open, quit, and reloading a file that another program has changed.
 * Nothing here drops unsaved work without asking. */
#ifndef MODEL_OPENING_H
#define MODEL_OPENING_H

#include "state/state.h"

#include <formats/overrides.h>

/* Takes the level, as one with no file. Asks nothing. */
void adopt_level(editor *ed, fp_level *level);

/* Opens the file named on the command line. What the options change in it is one undo step. On
 * failure the level is untouched. */
bool open_first_level(editor *ed, const char *path, bool is_sample, const fp_overrides *overrides,
                      fp_message *message);

/* Does it at once or, if work is unsaved, asks first. */
void request_intent(editor *ed, const intent *wanted);
void request_open(editor *ed, intent_kind kind, const char *path);

/* For a yes to PROMPT_COSTS. */
void open_as_costs(editor *ed, const char *path);

/* A picture that comes with another file is more likely its art than a map. */
typedef enum file_merit { NO_MAP, PERHAPS_A_MAP, A_MAP } file_merit;
file_merit merit_of(const char *name);

/* For files that are given together; start from all zeros. The first of most merit is opened, and
 * the user is then told of the other maps. */
void add_to_intent(intent *wanted, const char *path);

/* Does what was waiting, if anything. */
void carry_out_intent(editor *ed);

/* Makes this file the level's own. `stamp` is the version that the level stands for. */
void remember_file(editor *ed, const char *path, fp_file_stamp stamp);

/* `level` is what the file holds. */
void note_kind_of_file(editor *ed, const fp_level *level);

/* Reads the file again, as one undo step. The camera and the route stay. */
void reload_file(editor *ed);

/* Checks now, and not at the next poll, whether the file is gone. Call it before dropping the
 * level. */
void look_for_deletion(editor *ed);

/* Reloads the file or its source if it has changed, or asks if that would drop the user's changes.
 * Returns how long until the next poll. */
double watch_file(editor *ed);

#endif
