/* The map and its search as a picture, or as an animation. Neither needs a display. */
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "export/render.h"

/* A PNG of the step that is shown or, if the path ends in .gif, a GIF of a search that has ended.
 * `save` may be NULL. */
bool picture_save(app *program, const picture_options *options, const char *path, fp_save *save,
                  fp_message *message);

#endif
