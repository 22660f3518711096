/* SIGTERM, SIGHUP and SIGINT, held back until unsaved work is safe. */
#ifndef WINDOW_SIGNALS_H
#define WINDOW_SIGNALS_H

#include "state/state.h"

/* Blocks them in this thread and in those that it starts. One that came meanwhile takes effect at
 * exit, so the parent process still sees what ended the program. Signing out of Windows cannot be
 * held back, so there the editor's work is kept at that moment. */
void signals_defer(editor *ed);
bool signals_ask_to_end(void);

#endif
