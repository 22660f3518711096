/* The search, and then the unit's journey, as a looping GIF. */
#ifndef VIEW_ANIMATION_H
#define VIEW_ANIMATION_H

#include <footpath/level.h>

#include <stdio.h>

/* An fp_fill_fn for a picture_job. */
bool write_animation(void *context, FILE *out, fp_message *message);

#endif
