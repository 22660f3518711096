/* The editor in a web page: its frames, its time to work, its files and its input. The scripts call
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

/* Opens the tab's own recovery copy, or else its file, or else a sample; then the share URL. Any of
 * the three may be empty. A tab with no copy of its own is offered the leftovers. */
EXPORTED void page_start(page *self, const char *copy, const char *file, const char *fragment);

EXPORTED void page_show_leftovers(page *self);

EXPORTED void page_open_share_url(page *self, const char *fragment);

/* See receive_files and receive_source. */
EXPORTED void page_receive(page *self, const char *folder, const char *names, bool for_source);

/* Writes the preferences and the recovery copy now, as the page may be about to end. If it
 * surely `ends`, a dialog is cancelled first. */
EXPORTED void page_keep_work(page *self, bool ends);

/* Why the browser keeps nothing; empty once it does. */
EXPORTED void page_report_storage(page *self, const char *problem);

EXPORTED void page_alert(page *self, const char *title, const char *text);
EXPORTED void page_complain(page *self, const char *text);

/* The browser's events. Places are in the canvas's pixels. */

EXPORTED void page_move(page *self, double x, double y, unsigned modifiers);

/* The browser's buttons are left, middle and right. */
EXPORTED void page_button(page *self, double x, double y, int button, bool pressed, int clicks,
                          unsigned modifiers);

/* What one finger has done. */
typedef enum finger_act {
    FINGER_TAPS,
    FINGER_SWIPES, /* from here */
    FINGER_MOVES,  /* or, with no swipe, rests here, which is hovering */
    FINGER_LIFTS,
    FINGER_CANCELS
} finger_act;

EXPORTED void page_finger(page *self, finger_act act, double x, double y, int taps);
EXPORTED void page_use_touch(page *self);

EXPORTED void page_wheel(page *self, double x, double y, double notches, double pan_x,
                         double pan_y);
EXPORTED void page_leave(page *self);

/* Lets go of every button, since its real release will go elsewhere. */
EXPORTED void page_interrupt(page *self);

/* `name` is a character, or the browser's name for a key. */
EXPORTED void page_key(page *self, const char *name, unsigned modifiers);

EXPORTED void page_text(page *self, const char *text);

/* What an input method has so far, and how many characters that is. */
EXPORTED void page_compose(page *self, const char *text, int length);

EXPORTED void page_leave_full_screen(page *self);

/* Every call from the scripts that may change the editor begins and ends with these. */
editor *page_enter(page *self);
void page_return(page *self);

#endif
