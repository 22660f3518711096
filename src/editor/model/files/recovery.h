/* Keeping the open level's recovery copy, and recovering or discarding the work that other editors
 * have left over. */
#ifndef MODEL_RECOVERY_H
#define MODEL_RECOVERY_H

#include "state/state.h"

/* Returns how long until it should be called again. */
double keep_recovery_copy(editor *ed);

/* Brings the copy up to date at once. False if it could not be written. */
bool update_recovery_copy(editor *ed);

/* Unless the user chose to quit, unsaved work stays for the next start to offer. */
void leave_recovery_copy(editor *ed);

/* Shows the list of left-over work. False if there is none. */
bool offer_recovery(editor *ed);

/* The File menu's command: shows the list, or says that it is empty. */
void show_leftovers(editor *ed);

/* Opens the leftover in this folder, at once or, if work is unsaved, after asking. */
void request_recovery(editor *ed, const char *folder);

/* Asks with PROMPT_DISCARD, whose `path` is for discard_leftover. */
void request_discard(editor *ed, const leftover *chosen);
void discard_leftover(editor *ed, const char *folder);

#endif
