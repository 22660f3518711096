/* SDL's window, its pixels and the main loop. This folder is the editor's one boundary with the
 * display. */
#ifndef WINDOW_WINDOW_H
#define WINDOW_WINDOW_H

#include "app.h"
#include "events.h"

typedef struct window {
    app *program;
    SDL_Window *handle;
    SDL_Surface *converted; /* what is drawn on, if the window's own pixels have another format */
    event_state events;
    double desktop_dpi; /* 0 if the desktop sets none */
    fp_message title;
    double next_draw, last_draw;
    intent dropped; /* the files so far of a drop that has begun */
    bool is_dropping;
    bool full_screen;
    bool terminated; /* the system ended the loop, not the user */
} window;

/* A width of 0 asks for the size that was remembered. Call it before any thread is started, as it
 * defers the signals that end a program: see signals.h. */
bool window_open(window *screen, app *program, int width, int height, fp_message *message);

/* Call it once, just before the program ends. */
void window_close(window *screen);

/* Draws and shows a frame, and sets `next_draw`. */
void window_draw(window *screen, double now);

/* Takes waiting events, does a slice of work, and draws if anything has changed. Returns how long
 * there is nothing to do. */
double window_turn(window *screen);

/* Turns until the user quits, or until a signal or the loss of the display ends the program. Then
 * `terminated` is set, no question has been asked, and the caller must keep unsaved work. */
void window_run(window *screen);

#endif
