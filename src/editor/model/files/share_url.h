/* A share URL holds the level and the step of its search in the fragment of the page's address.
 * The window calls it a link. */
#ifndef MODEL_SHARE_URL_H
#define MODEL_SHARE_URL_H

#include "state/state.h"

void copy_share_url(editor *ed);

/* Opens it at once or, if work is unsaved, asks first. A bad URL gets an alert. */
void open_share_url(editor *ed, const char *fragment);

/* Goes to the URL's step. A search starts again once it is prepared, so call this until then. */
void show_shared_step(editor *ed);

/* Whether the level is that of the last URL copied or opened, or is about to be. */
bool share_url_is_current(const editor *ed);

#endif
