/* What the writers of every kind of picture share. */
#ifndef VIEW_PICTURE_JOB_H
#define VIEW_PICTURE_JOB_H

#include "app_state.h"
#include "export/animation/script.h"
#include "export/terrain_key.h"

typedef struct picture_layout {
    int width, height; /* in pixels */
    double scale;      /* of text, in pixels to a point */
    camera view;       /* of each pane */
    int legend_height; /* in points */
} picture_layout;

/* It has its own widgets and colours, because the window goes on drawing while it is in use. */
typedef struct picture_job {
    app *program;
    const picture_options *options;
    const char *path;
    fp_save *save;
    picture_layout layout;
    terrain_key terrain; /* if there is a legend or a sheet */
    playback moment;     /* of a still */
    script plan;         /* of an animation */
    surface canvas;
    ui gui;
    color_cache caches[MAX_PANES];
} picture_job;

/* The level's name or, if it has none, its file's. */
const char *picture_title(const editor *ed);

/* Readies the job's widgets. On a surface that draws nothing, they only measure. */
void picture_begin(picture_job *job, const surface *target, double scale);

#endif
