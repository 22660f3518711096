/* Keeping the searches and the analysis in step with the level and the user's choices. */
#ifndef MODEL_UPDATE_H
#define MODEL_UPDATE_H

#include "state/state.h"

/* Restarts whatever no longer answers the current request. It is quick when nothing has changed, so
 * call it after any change and before reading. */
void editor_update(editor *ed);

/* Updates, and then prepares and records for up to `budget` seconds. True if more is left. */
bool editor_extend_recordings(editor *ed, double budget);

#endif
