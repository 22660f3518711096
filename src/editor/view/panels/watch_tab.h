/* The Watch tab: what the level is about, how to search it and what this step did; and the bar
 * that plays the search. */
#ifndef VIEW_WATCH_TAB_H
#define VIEW_WATCH_TAB_H

#include "app_state.h"

void run_watch_tab(app *program, rect area);

/* For a compact layout: only this step's sentence, or the result. */
enum { SENTENCE_HEIGHT = 4 * LINE_HEIGHT + 10 };

void run_sentence(app *program, rect area);

/* A narrow bar has two rows. */
int playback_height(const ui *gui, int width);
void run_playback_bar(app *program, rect area);

/* Cuts what it needs off the bottom of the area. */
void run_presentation_bar(app *program, rect *area);

#endif
