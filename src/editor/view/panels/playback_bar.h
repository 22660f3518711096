/* The buttons and the timeline that play the search, and their form while presenting. */
#ifndef VIEW_PLAYBACK_BAR_H
#define VIEW_PLAYBACK_BAR_H

#include "app_state.h"

void run_playback_bar(app *program, rect area);

/* Cuts what it needs off the bottom of the area. */
void run_presentation_bar(app *program, rect *area);

#endif
