/* Replacing the open level: new, open and quit. Nothing here drops unsaved work without asking. */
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

/* Does what was waiting, if anything. */
void carry_out_intent(editor *ed);

#endif
