/* X11's clipboard, for texts of any size. A program hands a large text over in pieces (the ICCCM's
 * INCR transfer). SDL 2 does not know that protocol: it reads such a text as empty, and it writes
 * every text in one request, which is a fatal error past the server's limit. */
#ifndef WINDOW_X11_CLIPBOARD_H
#define WINDOW_X11_CLIPBOARD_H

#include <stddef.h>

/* The most bytes that SDL_SetClipboardText can safely be given. */
size_t x11_clipboard_limit(void);

/* The caller frees the text. NULL if the clipboard is empty, or else with `problem` set to a
 * sentence for the user. */
char *x11_clipboard_read(const char **problem);

#endif
