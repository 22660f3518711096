/* Reading a file whole, within the limit that every format shares. */
#ifndef FORMATS_LOADING_H
#define FORMATS_LOADING_H

#include <footpath/level.h>

#define FP_MAX_FILE_SIZE ((size_t)256 << 20)

/* Gives the bytes with a NUL after them; the caller frees them. */
bool fp_load_file(const char *path, char **bytes, size_t *size, fp_message *message);

/* The error for a file past the limit. Returns false. */
bool fp_fail_too_large(fp_message *message, const char *path);

#endif
