/* The editor's life: making it, giving it time to work, and ending it. */
#ifndef MODEL_EDITOR_H
#define MODEL_EDITOR_H

#include "state/state.h"

/* Starts with a blank level. NULL when out of memory. */
editor *editor_create(const host *around);

/* Unless the user chose to quit, unsaved work stays for the next start to offer. */
void editor_destroy(editor *ed);

/* Does up to `budget` seconds of waiting work, and sets `needs_frame` if it shows. Returns how long
 * the editor can sleep if no input comes. `now` is in seconds from any start. */
double editor_tick(editor *ed, double now, double budget);

/* Before input is handled after a sleep, so that what it causes is dated rightly. */
static inline void editor_set_time(editor *ed, double now) {
    ed->now = now;
}

/* Waits for any job, and every search and analysis, to end. */
void editor_finish_work(editor *ed);

/* For whoever draws the editor. */
void editor_request_frame(editor *ed);
void editor_begin_frame(editor *ed);

#endif
