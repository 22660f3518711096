/* From the browser's events to the editor's input. Places are in the canvas's pixels. */
#ifndef WEB_EVENTS_H
#define WEB_EVENTS_H

#include "page.h"

EXPORTED void page_move(page *self, double x, double y, unsigned modifiers);

/* The browser's buttons are left, middle and right. */
EXPORTED void page_button(page *self, double x, double y, int button, bool pressed, int clicks,
                          unsigned modifiers);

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

#endif
