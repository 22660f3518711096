/* The little of POSIX that many tests use and MinGW lacks. */
#ifndef TESTS_POSIX_H
#define TESTS_POSIX_H

#include <io.h>
#include <stdio.h>
#include <sys/stat.h>

#define mkdir(path, mode) mkdir(path)

/* Wine makes no symbolic links, so a test ends as skipped where it asks for one. */
#define symlink(target, path) (skip(), -1)

/* Windows has no terminals of this kind. */
#define O_NOCTTY 0
#define posix_openpt(flags) (skip(), -1)
#define grantpt(terminal) (-1)
#define unlockpt(terminal) (-1)
#define ptsname(terminal) ""

/* One at a time, and the bytes are there only once it is closed. */
FILE *open_memstream(char **bytes, size_t *size);
int close_stream(FILE *stream);
#define fclose close_stream

char *mkdtemp(char *pattern);
int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);
int link(const char *target, const char *path);

#endif
