/* Moving through the steps of the search. */
#ifndef MODEL_TRANSPORT_H
#define MODEL_TRANSPORT_H

#include "state/state.h"

/* Takes up the searches and the analysis again, if the user has stopped them. */
void playback_resume_work(editor *ed);

/* False if there is nothing to stop. */
bool playback_stop_work(editor *ed);

void playback_show(editor *ed, playback shown);
void playback_seek(editor *ed, uint32_t step);
void playback_finish(editor *ed);
void playback_toggle(editor *ed);
void playback_nudge(editor *ed, int steps);
void playback_run_until(editor *ed, watch_for event, fp_cell cell);

/* True while anything moves. */
bool playback_tick(editor *ed, double elapsed);

#endif
