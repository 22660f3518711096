/* A shape that is rasterised once and then drawn many times, in any colour, at whole pixels. */
#ifndef UI_STAMP_H
#define UI_STAMP_H

#include "surface.h"

typedef struct stamp {
    struct stamp_place *runs;  /* pixels that simply take the colour */
    struct stamp_pair *groups; /* the others; NULL in an empty stamp */
    size_t run_count, group_count;
    rect box; /* round both */
} stamp;

/* Takes the shape from `drawn`, and frees those pixels. There blue says how much of what lies under
 * a pixel is hidden, and green how much of the colour shows, so a plain shape is drawn in white.
 * The corner of `drawn` lies at `left` and `top` from the point that is stamped. The stamp suits
 * only surfaces with the pitch of `target`. It is empty when out of memory. */
stamp stamp_from(surface drawn, int left, int top, const surface *target);

void stamp_draw(const surface *target, const stamp *shape, int x, int y, rgb color);
void stamp_free(stamp *shape);

#endif
