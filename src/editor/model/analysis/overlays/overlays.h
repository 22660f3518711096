/* The table of overlays. */
#ifndef MODEL_OVERLAYS_H
#define MODEL_OVERLAYS_H

#include "analysis/overlay.h"

extern const overlay fits_overlay;

/* NULL past the last. The first is the plain view. */
const overlay *overlay_at(size_t index);

#endif
