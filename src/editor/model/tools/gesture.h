/* Ending whatever the user is in the middle of. */
#ifndef MODEL_GESTURE_H
#define MODEL_GESTURE_H

#include "state/state.h"

/* Ends a drag, keeping what it did or not. */
void editor_end_gesture(editor *ed, bool keep);

/* Ends any drag, lets go of the selection and commits the open edit. */
void editor_settle(editor *ed);

#endif
