/* The one boundary with the platform: SDL's window, events and clipboard. */
#ifndef EDITOR_WINDOW_H
#define EDITOR_WINDOW_H

#include "app.h"

#include <SDL.h>

typedef struct window {
    app *program;
    SDL_Window *handle;
    SDL_Surface *converted; /* what is drawn on, if the window's own pixels have another format */
    double density;         /* pixels to one of the pointer's units */
    unsigned modifiers;
    vertex pointer;
    fp_message title;
    double next_draw, last_draw;
} window;

clipboard system_clipboard(void);

/* A width of 0 asks for the size that was remembered. */
bool window_open(window *screen, app *program, int width, int height, fp_message *message);
/* Call it once, just before the program ends. */
void window_close(window *screen);

/* Takes waiting events, does a slice of work, and draws if anything has changed. Returns how long
 * there is nothing to do. */
double window_turn(window *screen);

/* Until the user quits. */
void window_run(window *screen);

#endif
