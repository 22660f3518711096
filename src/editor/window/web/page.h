/* The editor in a web page: its frames, its time to work, and what it starts with. The scripts call
 * every function here that is marked EXPORTED. One that runs a task loses its result, as Asyncify
 * leaves and enters it again, so they answer through page_follow_state. */
#ifndef WEB_PAGE_H
#define WEB_PAGE_H

#include "app.h"

#include <emscripten/em_macros.h>

#define EXPORTED EMSCRIPTEN_KEEPALIVE

/* OPENED_FOLDER of scripts/storage.js. */
#define LEVELS_FOLDER "/opened/"

typedef struct page {
    app *program;
    surface frame;
    uint32_t *rgba; /* the frame as a canvas takes it */
    double next_draw, last_draw, next_work;
    input pointer; /* its last event */
    bool held[BUTTON_MIDDLE + 1];
    bool busy, has_fragment;
    const char *clipboard_note;
} page;

/* NULL when out of memory. */
EXPORTED page *page_create(void);

/* In pixels, with how many of them make a point. */
EXPORTED void page_resize(page *self, int width, int height, double ratio);

EXPORTED void page_work(page *self);
EXPORTED void page_draw(page *self);

/* Every call from the scripts that may change the editor begins and ends with these. */
editor *page_enter(page *self);
void page_return(page *self);

#endif
