/* Reading a file whole, and replacing one whole or not at all. */
#ifndef FORMATS_FILES_H
#define FORMATS_FILES_H

#include <footpath/level.h>
#include <stdio.h>

#define FP_MAX_FILE_SIZE ((size_t)256 << 20)

/* Gives the bytes with a NUL after them; the caller frees them. Refuses a file past the limit. */
bool fp_file_read(const char *path, char **bytes, size_t *size, fp_message *message);

/* Returns false, with a message, to abandon the file. */
typedef bool fp_fill_fn(void *context, FILE *out, fp_message *message);

/* Follows a symlink and keeps the file's permissions. */
bool fp_file_replace(const char *path, fp_fill_fn *fill, void *context, fp_message *message);

/* The part of a path after its last slash. */
const char *fp_file_name(const char *path);

/* `extension` has its dot; letter case does not matter. */
bool fp_file_has_extension(const char *path, const char *extension);

typedef struct fp_path {
    char text[4096];
} fp_path;

/* What `name` means from the folder that holds `path`. False, with errno set, if it is too long. */
bool fp_file_beside(const char *path, const char *name, fp_path *beside);

#endif
