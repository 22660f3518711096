/* The step that is shown, or a worksheet, as a PNG or an SVG. */
#ifndef VIEW_STILL_H
#define VIEW_STILL_H

#include <footpath/level.h>

#include <stdio.h>

/* An fp_fill_fn for a picture_job. */
bool write_still(void *context, FILE *out, fp_message *message);

#endif
