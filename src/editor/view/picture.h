/* The map and its search as a picture, or as an animation. Neither needs a display. */
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "app.h"

#include <stdio.h>

enum { LEAST_PICTURE_SIDE = 64, MOST_PICTURE_SIDE = 8192 };

typedef struct picture_options {
    int width, height; /* 0 to suit the map */
    bool whole_window;
    bool keeps_camera;
} picture_options;

/* A PNG of the step that is shown or, if the path ends in .gif, a GIF of a search that has ended.
 */
bool picture_save(app *program, const picture_options *options, const char *path,
                  fp_message *message);

/* For the two formats. */
typedef struct studio {
    app *program;
    const picture_options *options;
    const char *path;
    surface canvas;
} studio;

void studio_draw(const studio *set);
fp_fill_fn write_animation;

#endif
