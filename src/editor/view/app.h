/* The whole editor without its window: events go in, and pixels come out. */
#ifndef VIEW_APP_H
#define VIEW_APP_H

#include "state/state.h"
#include "surface.h"

typedef struct app app;

/* The host's `save_picture` is filled in here. NULL, with a message, on failure. */
app *app_create(const host *around, fp_message *message);
void app_destroy(app *program);
editor *app_editor(app *program);

/* In pixels; `density` is how many of them the screen has to a point. */
void app_resize(app *program, int width, int height, double density);

/* Sizes the controls for fingers, and words the hints for them. */
void app_use_touch(app *program);
void app_handle(app *program, const input *event);

/* The target has the size last given. Returns how soon to draw again even if nothing happens. */
double app_draw(app *program, const surface *target);

/* In pixels, as last drawn; empty if no field is being edited. */
rect app_caret(const app *program);

/* In pixels: the shortest side of any control that can be used now. */
double app_least_target(const app *program);

/* The window's title. */
fp_message app_title(const app *program);

/* Where a cell of the first pane is in the window. */
vertex app_cell_position(app *program, fp_cell cell);

#endif
