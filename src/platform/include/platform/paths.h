/* Paths as UTF-8 text. Nothing here looks at the disk. */
#ifndef PLATFORM_PATHS_H
#define PLATFORM_PATHS_H

#include <stdbool.h>

typedef struct fp_path {
    char text[4096];
} fp_path;

/* Empty if the text is too long. */
fp_path fp_path_of(const char *text);

bool fp_path_is_absolute(const char *path);

/* The part after the last separator. */
const char *fp_path_name(const char *path);

/* The name's last dot and what follows it; the end of the path if there is none. */
const char *fp_path_extension(const char *path);

/* `extension` has its dot, and may have two. Letter case does not matter. */
bool fp_path_has_extension(const char *path, const char *extension);

/* The folder that holds `path`; "." for a bare name, and for a drive "/", which lists the drives.
 */
fp_path fp_path_folder(const char *path);

/* `name` within `folder`, which may be empty. False, and an empty result, if it is too long. In
 * both functions the result may be one of the arguments. */
bool fp_path_join(fp_path *joined, const char *folder, const char *name);

/* What `name`, which may be absolute, means from the folder that holds `path`. False, and no
 * change, if it is too long. */
bool fp_path_beside(const char *path, const char *name, fp_path *beside);

#endif
