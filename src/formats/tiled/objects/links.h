/* The links of a map that Footpath exported. */
#ifndef FORMATS_TILED_OBJECTS_LINKS_H
#define FORMATS_TILED_OBJECTS_LINKS_H

#include "tiled/objects/markers.h"

void fp_tiled_read_links(const fp_tiled_markers *all);

#endif
