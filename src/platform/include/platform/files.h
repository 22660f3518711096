/* Reading a file, replacing one whole or not at all, and telling whether one has changed. */
#ifndef PLATFORM_FILES_H
#define PLATFORM_FILES_H

#include <platform/error.h>
#include <platform/paths.h>
#include <stdint.h>
#include <stdio.h>

/* For reading, as bytes. The caller closes the stream. */
fp_io_error fp_file_open(const char *path, FILE **in);

/* Both give the bytes with a NUL after them, which the caller frees, or FP_IO_TOO_LARGE if there
 * are more than `limit`. */
fp_io_error fp_stream_read(FILE *in, size_t limit, char **bytes, size_t *size);
fp_io_error fp_file_read(const char *path, size_t limit, char **bytes, size_t *size);

/* Either function returns false to abandon the new file. */
typedef struct fp_replacement {
    bool (*fill)(void *context, FILE *out); /* may leave errors of the stream unchecked */
    bool (*confirm)(void *context);         /* just before the old file goes; may be NULL */
    void *context;
} fp_replacement;

/* Makes or replaces the file. Follows a link and keeps the permissions. After any error, such as
 * FP_IO_ABANDONED, the folder is as it was. */
fp_io_error fp_file_replace(const char *path, const fp_replacement *replacement);

typedef enum fp_file_kind {
    FP_FILE_MISSING,
    FP_FILE_REGULAR,
    FP_FILE_FOLDER,
    FP_FILE_OTHER
} fp_file_kind;

/* What a path leads to at one moment, through any links. All zeros if it leads to nothing. */
typedef struct fp_file_stamp {
    fp_file_kind kind;
    uint64_t size;
    int64_t modified_ns; /* a program can set this, */
    int64_t changed_ns;  /* but not this */
    uint64_t device, identity;
} fp_file_stamp;

/* Sets the stamp even if it fails. */
fp_io_error fp_file_inspect(const char *path, fp_file_stamp *stamp);
fp_file_stamp fp_file_stamp_of(const char *path);
bool fp_file_stamps_equal(const fp_file_stamp *first, const fp_file_stamp *second);

/* Of any kind, a folder too. */
bool fp_file_exists(const char *path);

/* Whether both lead to one file that exists, under whatever names and links. */
bool fp_file_same(const char *first, const char *second);

/* The absolute path of something that exists, with every link resolved. */
fp_io_error fp_file_real_path(const char *path, fp_path *real);

/* Where a path has many spellings, the one that would also do on other systems: absolute, with
 * forward slashes, and each name in the letter case of the disk. Follows no link. On POSIX, `path`.
 */
fp_path fp_file_listed_path(const char *path);

/* Resolves only the folder, so the file need not exist and a link keeps its own name. Gives the
 * path as it is if the folder cannot be resolved. */
fp_path fp_file_absolute_path(const char *path);

#endif
