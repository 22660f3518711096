/* The size of a picture of the map, and where its parts go. */
#ifndef VIEW_PICTURE_LAYOUT_H
#define VIEW_PICTURE_LAYOUT_H

#include "export/picture_job.h"

/* In points. The panes share theirs as they do in the window. */
typedef struct picture_parts {
    rect panes, table, legend;
} picture_parts;

/* Sets the job's layout. False, with a message, if the size leaves the map no room. */
bool picture_lay_out(picture_job *job, fp_message *message);

picture_parts picture_parts_of(const picture_job *job);
layer_set picture_layers(const picture_job *job);

#endif
