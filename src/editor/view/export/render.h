/* Drawing the map and its search away from the window, at any step and size. */
#ifndef VIEW_RENDER_H
#define VIEW_RENDER_H

#include "app_state.h"

enum { LEAST_PICTURE_SIDE = 64, MOST_PICTURE_SIDE = 8192 };

typedef struct picture_options {
    int width, height; /* 0 to suit the map */
    bool whole_window;
    bool keeps_camera;
} picture_options;

/* It has its own widgets and colours, because the window goes on drawing while it is in use. */
typedef struct picture_job {
    app *program;
    const picture_options *options;
    const char *path;
    fp_save *save;
    surface canvas;
    ui gui;
    color_cache caches[MAX_PANES];
} picture_job;

/* Draws on the canvas, and reports `share` as the progress. False if cancelled or out of memory. */
bool picture_draw(picture_job *job, const playback *play, double share);

#endif
