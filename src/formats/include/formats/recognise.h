/* Telling maps from the other files of a project, many of which have the same extensions. */
#ifndef FORMATS_RECOGNISE_H
#define FORMATS_RECOGNISE_H

#include <stdbool.h>

/* Whether the file may be a map or a level, though a broken or unreadable one. A PNG never is,
 * since nothing tells it from a project's art. */
bool fp_file_is_map(const char *path);

#endif
