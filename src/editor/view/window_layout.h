/* Where each part of the window goes, and the passes over them. */
#ifndef VIEW_WINDOW_LAYOUT_H
#define VIEW_WINDOW_LAYOUT_H

#include "app_state.h"

/* Lays the window out and handles the event, without drawing. */
void run_unseen_pass(app *program, const input *event);

/* Returns how soon to draw again even if nothing happens. */
double draw_window(app *program, const surface *target);

/* In pixels; `density` is how many of them the screen has to a point. */
void resize_window(app *program, int width, int height, double density);

#endif
