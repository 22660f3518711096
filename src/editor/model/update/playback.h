/* Moving through the steps of the recorded searches: by playing, by seeking, or by the quiz, in
 * which a student predicts the cell that is taken next. */
#ifndef MODEL_PLAYBACK_H
#define MODEL_PLAYBACK_H

#include "state/state.h"

/* Resumes the searches and the analysis, if the user has stopped them. */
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

void predict_toggle(editor *ed);

/* A right guess, or one that ties, takes the step. */
void predict_cell(editor *ed, fp_cell cell);

/* Whether the latest verdict is about the step that is shown. */
bool prediction_is_current(const editor *ed);

#endif
