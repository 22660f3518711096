/* The system's clipboard. A text that is too large for it is kept in this process, and the system
 * gets a placeholder sentence. While the clipboard holds that sentence, a paste gives the kept
 * text. */
#ifndef WINDOW_CLIPBOARD_H
#define WINDOW_CLIPBOARD_H

#include "input.h"

/* Starts as zeroes. */
typedef struct clipboard_state {
    char *kept;
    char placeholder[128];
    const char *problem;
} clipboard_state;

clipboard system_clipboard(clipboard_state *state);
void clipboard_state_free(clipboard_state *state);

#endif
