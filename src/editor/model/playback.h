/* Which step of the search is shown, and how that moves. Compared searches share it. */
#ifndef MODEL_PLAYBACK_H
#define MODEL_PLAYBACK_H

#include "cells.h"

typedef struct editor editor;

enum { USUAL_SPEED = 4, INSTANT_SPEED = 12 };

typedef enum watch_for { WATCH_NOTHING, WATCH_OPENED, WATCH_CLOSED } watch_for;

typedef struct playback {
    uint32_t step;
    bool at_end; /* stays at the last step, however edits change it */
    bool playing;
    double fraction; /* of a step, owed */

    bool travelling;
    double travel; /* from 0 to 1 along the path */

    watch_for picking; /* the next click chooses the cell to run to */
    watch_for awaited;
    fp_cell awaited_cell;
} playback;

/* Infinity for the last speed. */
double steps_per_second(int32_t speed);

/* The steps recorded so far, of the longer search. */
uint32_t playback_total(editor *ed);
bool playback_is_whole(editor *ed);
uint32_t playback_step(editor *ed);

/* A pane's own step: its search may end sooner than the other's. */
uint32_t pane_step(editor *ed, size_t pane);
bool pane_has_ended(editor *ed, size_t pane);

/* Takes up the searches and the analysis again, if the user has stopped them. */
void playback_resume_work(editor *ed);

void playback_seek(editor *ed, uint32_t step);
void playback_finish(editor *ed);
void playback_toggle(editor *ed);
void playback_nudge(editor *ed, int steps);
void playback_run_until(editor *ed, watch_for event, fp_cell cell);

/* True while anything moves. */
bool playback_tick(editor *ed, double elapsed);

#endif
