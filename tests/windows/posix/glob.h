/* glob, for wildcards in the last part of a path only. */
#ifndef TESTS_GLOB_H
#define TESTS_GLOB_H

#include <stddef.h>

enum { GLOB_NOMATCH = 3 };

typedef struct glob_t {
    size_t gl_pathc;
    char **gl_pathv;
} glob_t;

int glob(const char *pattern, int flags, const void *on_error, glob_t *found);
void globfree(glob_t *found);

#endif
