/* Keeping the open level's recovery copy, and offering those of editors that have died. */
#ifndef MODEL_RECOVERING_H
#define MODEL_RECOVERING_H

#include "state/state.h"

/* Returns how long until it should be called again. */
double keep_recovery_copy(editor *ed);

/* Brings the copy up to date at once. */
void update_recovery_copy(editor *ed);

/* Unless the user chose to quit, unsaved work stays for the next start to offer. */
void leave_recovery_copy(editor *ed);

/* Asks now or, if another prompt is up, as soon as that is answered. */
void offer_recovery(editor *ed);
void answer_recovery(editor *ed, const prompt *offer, answer given);

#endif
