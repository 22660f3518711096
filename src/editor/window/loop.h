/* The main loop: events, a slice of background work, a frame. */
#ifndef WINDOW_LOOP_H
#define WINDOW_LOOP_H

#include "window.h"

/* Takes waiting events, does a slice of work, and draws if anything has changed. Returns how long
 * there is nothing to do. */
double window_turn(window *screen);

/* Turns until the user quits, or until a signal or the loss of the display ends the program. Then
 * `terminated` is set, no question has been asked, and the caller must keep unsaved work. */
void window_run(window *screen);

#endif
