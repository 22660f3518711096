/* SIGTERM, SIGHUP and SIGINT, held back until unsaved work is safe. */
#ifndef WINDOW_SIGNALS_H
#define WINDOW_SIGNALS_H

#include <stdbool.h>

/* Blocks them in this thread and in those that it starts. One that came meanwhile takes effect at
 * exit, so the parent process still sees what ended the program. */
void signals_defer(void);
bool signals_ask_to_end(void);

#endif
