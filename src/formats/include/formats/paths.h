/* The paths that a map's own references are followed from. */
#ifndef FORMATS_PATHS_H
#define FORMATS_PATHS_H

#include <platform/paths.h>

/* Absolute, and through the symlinked folders that it was named through, since a map's tilesets may
 * lie beside the link. */
fp_path fp_named_path(const char *path);

#endif
