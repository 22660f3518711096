/* Pixels as a PNG. */
#ifndef VIEW_PNG_WRITER_H
#define VIEW_PNG_WRITER_H

#include "surface.h"

#include <formats/saving.h>

/* False if it failed, or was cancelled through `save`, which may be NULL. */
bool write_png(const surface *picture, FILE *out, fp_save *save);

/* Puts the pixels in an SVG picture, with their top left corner at (x, y). */
bool embed_png(const surface *picture, const surface *target, int x, int y, fp_save *save);

#endif
