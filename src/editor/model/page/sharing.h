/* The level and the moment of its search, to and from the fragment of the page's address. */
#ifndef MODEL_SHARING_H
#define MODEL_SHARING_H

#include "state/state.h"

void copy_link(editor *ed);

/* Opens it at once or, if work is unsaved, asks first. A bad link gets an alert. */
void follow_link(editor *ed, const char *fragment);

/* Carries out INTENT_LINK. */
void adopt_link(editor *ed);

/* Goes to the link's step. A search starts again once it is prepared, so call this until then. */
void show_link_step(editor *ed);

/* Whether the level is that of the last link copied or followed, or is about to be. */
bool link_is_current(const editor *ed);

#endif
