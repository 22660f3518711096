/* A picture's legend: the window's, and the terrain, which the window lists in a panel. */
#ifndef VIEW_PICTURE_LEGEND_H
#define VIEW_PICTURE_LEGEND_H

#include "export/picture_job.h"

/* Enough for every frame of an animation. */
int picture_legend_height(picture_job *job, layer_set layers, int width);

void draw_picture_legend(picture_job *job, layer_set layers, const playback *play, rect area);

#endif
