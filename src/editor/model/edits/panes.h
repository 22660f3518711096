/* Adding and removing the panes that compare searches, and changing how each searches. The first
 * pane's settings are its route's, and are saved with it. */
#ifndef MODEL_PANES_H
#define MODEL_PANES_H

#include "state/state.h"

/* In a sample or an imported file that has not been edited, this is no edit until the level is
 * saved. */
void change_search(editor *ed, size_t pane, fp_search_settings wanted);

/* For just before the level is saved. */
void keep_chosen_search(editor *ed);

/* Comparing: the new pane gets an algorithm that no other has. */
void add_pane(editor *ed);
void remove_pane(editor *ed, size_t pane);

/* Of the active pane. */
void toggle_preparation(editor *ed);

/* Shows the first pane's search twice: unprepared, and prepared. */
void compare_with_prepared(editor *ed);

#endif
