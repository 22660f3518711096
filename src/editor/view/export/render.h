/* Drawing the map and its search away from the window, at any step and size. */
#ifndef VIEW_RENDER_H
#define VIEW_RENDER_H

#include "export/picture_job.h"

/* Draws on the canvas, and reports `share` as the progress. False if cancelled or out of memory. */
bool picture_draw(picture_job *job, const playback *play, double share);

#endif
