/* What SDL 2 leaves undone on X11. Under any other video driver these do nothing of their own. */
#ifndef WINDOW_X11_H
#define WINDOW_X11_H

#include <SDL.h>
#include <stdbool.h>
#include <stddef.h>

bool x11_in_use(void);

/* The resource Xft.dpi, by which desktops set the size of text; 0 if it is not set.
 * SDL_GetDisplayDPI ignores it when the server has RandR. */
double x11_desktop_dpi(void);

/* SDL lets go of the pointer when the focus is lost, misses the release of a held button, and then
 * drops its next press as a repeat. This tells SDL that every button is up. */
void x11_release_buttons(SDL_Window *handle);

/* Calls `body`, and abandons it if the connection to the display is lost, where Xlib would exit.
 * After that, SDL's video functions must not be called. */
void x11_run_while_connected(void (*body)(void *context), void *context);

/* The most bytes that SDL_SetClipboardText can safely be given. */
size_t x11_clipboard_limit(void);

/* The caller frees the text. NULL if the clipboard is empty, or else with `problem` set to a
 * sentence for the user. */
char *x11_clipboard_read(const char **problem);

#endif
