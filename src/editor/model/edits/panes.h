/* Adding and removing the panes that compare searches, and changing how each searches. The first
 * pane's settings are its route's, and are saved with it. */
#ifndef MODEL_PANES_H
#define MODEL_PANES_H

#include "state/state.h"

/* For the first pane this is an edit of its route. With no route, the first to be added gets it. */
void change_search(editor *ed, size_t pane, fp_search_settings wanted);

/* Comparing: the new pane gets an algorithm that no other has. */
void add_pane(editor *ed);
void remove_pane(editor *ed, size_t pane);

/* Of the active pane. */
void toggle_preparation(editor *ed);

/* Shows the first pane's search twice: unprepared, and prepared. */
void compare_with_prepared(editor *ed);

#endif
