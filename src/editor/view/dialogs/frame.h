/* The frame and buttons that every dialog has. */
#ifndef VIEW_FRAME_H
#define VIEW_FRAME_H

#include "app_state.h"

enum { FORM_LABEL = 112, FORM_ROW = ROW_HEIGHT + ROW_GAP };

typedef struct frame {
    rect body, buttons;
    rect view; /* this and the next: of a body that scrolls */
    int top;
    bool fresh; /* this is its first pass */
} frame;

/* In the middle of a shaded window or, if `aside`, in its corner. */
frame draw_frame(app *program, const char *title, int width, int height, bool aside);

/* The width that a body gets if it asks for this one. */
int frame_width(const app *program, int width);

/* For a dialog that scrolls a list of its own. The sizes are of the body, which shrinks if the
 * window is small. */
frame list_frame(app *program, const char *title, int width, int height);

/* For a dialog of rows: cut them off the top of the body, and then lay out the buttons. It grows
 * from this height to hold them, and past the window's it scrolls. */
frame dialog_frame(app *program, const char *title, int width, int height);

int button_width(ui *gui, const char *label);

/* Laid out from the right. `key`, if not 0, also presses it. */
bool dialog_button(app *program, frame *box, const char *label, int key);

/* Cancel, and a button that is true when pressed. */
bool dialog_confirmed(app *program, frame *box, const char *label);

/* For a dialog that shows its changes in the level. With `remove` it has a Delete button too. */
void dialog_ok_cancel(app *program, frame *box, void (*remove)(editor *ed));

#endif
