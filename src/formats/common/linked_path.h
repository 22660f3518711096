/* Finding the file that another file names. */
#ifndef FORMATS_COMMON_LINKED_PATH_H
#define FORMATS_COMMON_LINKED_PATH_H

#include <platform/paths.h>

/* Takes out each "." and each "folder/..", by the text alone. */
fp_path fp_path_tidy(const char *path);

/* What `name` means in the file `from`. Under a symlinked folder "../" has two meanings: the
 * system's is taken if that file exists, and otherwise that of the text, as Tiled reads it. Failing
 * both, a backslash is taken for Windows' separator. False if the path is too long. */
bool fp_linked_path(const char *from, const char *name, fp_path *path);

/* Absolute, with the links among its folders resolved as far as those exist. */
fp_path fp_whole_path(const char *path);

/* A name for `target` that the file `from` can hold. Both are absolute and tidy. */
fp_path fp_relative_path(const char *from, const char *target);

#endif
