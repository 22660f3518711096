/* The part of <platform/files.h> that is the same on every system. */
#include <platform/files.h>

#include "system.h"

#include <errno.h>
#include <stdlib.h>

enum { FIRST_PIPE_BUFFER = 1 << 16 };

/* A pipe has no size to trust, so the limit is checked while reading too. */
static fp_io_error read_growing(FILE *in, size_t limit, char **bytes, size_t *size) {
    const uint64_t expected = fp_stream_size(in);
    if (expected > limit) {
        return FP_IO_TOO_LARGE;
    }
    size_t capacity = expected > 0 ? (size_t)expected + 1 : FIRST_PIPE_BUFFER;
    for (;;) {
        char *grown = realloc(*bytes, capacity);
        if (grown == NULL) {
            return FP_IO_MEMORY;
        }
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, in);
        if (*size > limit) {
            return FP_IO_TOO_LARGE;
        }
        if (*size < capacity) {
            grown[*size] = '\0';
            return ferror(in) ? errno : FP_IO_OK;
        }
        capacity = capacity < limit / 2 ? capacity * 2 : limit + 1;
    }
}

fp_io_error fp_stream_read(FILE *in, size_t limit, char **bytes, size_t *size) {
    char *read = NULL;
    size_t count = 0;
    const fp_io_error error = read_growing(in, limit, &read, &count);
    if (error != FP_IO_OK) {
        free(read);
        return error;
    }
    *bytes = read;
    *size = count;
    return FP_IO_OK;
}

fp_io_error fp_file_read(const char *path, size_t limit, char **bytes, size_t *size) {
    FILE *in = NULL;
    fp_io_error error = fp_file_open(path, &in);
    if (in != NULL) {
        error = fp_stream_read(in, limit, bytes, size);
        fclose(in);
    }
    return error;
}

fp_file_stamp fp_file_stamp_of(const char *path) {
    fp_file_stamp stamp;
    fp_file_inspect(path, &stamp);
    return stamp;
}

bool fp_file_stamps_equal(const fp_file_stamp *first, const fp_file_stamp *second) {
    return first->kind == second->kind && first->size == second->size &&
           first->modified_ns == second->modified_ns && first->changed_ns == second->changed_ns &&
           first->device == second->device && first->identity == second->identity;
}

bool fp_file_exists(const char *path) {
    return fp_file_stamp_of(path).kind != FP_FILE_MISSING;
}

bool fp_file_same(const char *first, const char *second) {
    const fp_file_stamp one = fp_file_stamp_of(first);
    const fp_file_stamp other = fp_file_stamp_of(second);
    return one.kind != FP_FILE_MISSING && one.device == other.device &&
           one.identity == other.identity;
}

fp_path fp_file_absolute_path(const char *path) {
    fp_path whole;
    return fp_file_real_path(fp_path_folder(path).text, &whole) == FP_IO_OK &&
                   fp_path_join(&whole, whole.text, fp_listed_name(path).text)
               ? whole
               : fp_path_of(path);
}
