/* The frame that every dialog has, and the dialogs. */
#ifndef VIEW_DIALOGS_H
#define VIEW_DIALOGS_H

#include "parts.h"

enum { FORM_LABEL = 112, FORM_ROW = ROW_HEIGHT + ROW_GAP };

typedef struct frame {
    rect body, buttons;
    bool fresh; /* this is its first pass */
} frame;

/* The sizes are of the body, which shrinks if the window is small. */
frame dialog_frame(app *program, const char *title, int width, int height);

/* Laid out from the right. `key`, if not 0, also presses it. */
bool dialog_button(app *program, frame *box, const char *label, int key);

/* Cancel, and a button that is true when pressed. */
bool dialog_confirmed(app *program, frame *box, const char *label);

/* For a dialog whose changes apply at once. Returns whether Delete was pressed. */
bool dialog_done(app *program, frame *box, bool deletable);

typedef void dialog_fn(app *program);

dialog_fn browser_dialog, new_dialog, resize_dialog, generate_dialog, gallery_dialog, help_dialog,
    level_dialog, terrain_dialog, unit_dialog, route_dialog, walls_dialog;

#endif
