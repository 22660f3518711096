/* The preparation of a pane's search: regions and landmarks, built in slices between frames and
 * built again after every edit. Until it is ready, the pane searches without it. */
#ifndef MODEL_PREPARING_H
#define MODEL_PREPARING_H

#include "state/state.h"

/* Whether landmarks would guide such a search. */
bool can_be_prepared(const fp_search_settings *settings);

/* Whether the user has asked for it, and it applies. */
bool wants_preparation(const editor *ed, size_t pane);

/* Drops the preparations that no longer apply, and begins those that are missing. */
void preparations_update(editor *ed);

/* Builds until the clock passes `deadline`. */
void preparations_advance(editor *ed, double deadline);

/* The first that is being built, or NULL. */
const pane_preparation *unfinished_preparation(const editor *ed);

#endif
