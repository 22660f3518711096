/* Laying out and drawing the map and its search away from the window, at any step and size. */
#ifndef VIEW_MAP_PICTURE_H
#define VIEW_MAP_PICTURE_H

#include "export/picture_job.h"

/* Sets the job's layout. False, with a message, if the size leaves the map no room. */
bool picture_lay_out(picture_job *job, fp_message *message);

/* Draws on the canvas, and reports `share` as the progress. False if cancelled or out of memory. */
bool picture_draw(picture_job *job, const playback *play, double share);

#endif
