/* The map and its search as a picture, an animation or a worksheet. None needs a display. */
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "app.h"

/* A GIF is an animation. A PNG or an SVG is the sheet that the options ask for, or else the step
 * that is shown. `save` may be NULL. */
bool picture_save(app *program, const picture_options *options, const char *path, fp_save *save,
                  fp_message *message);

/* Says what would be written, such as its size; or, if false, why it cannot be. */
bool picture_describe(app *program, const picture_options *options, fp_message *message);

#endif
