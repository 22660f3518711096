/* The part of <platform/files.h> that is the same on every system. */
#include <platform/files.h>

#include "system.h"

#include <errno.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool concatenate(fp_filepath *path, const char *head, size_t head_length, const char *joint,
                        const char *tail) {
    fp_filepath made;
    const int length =
        snprintf(made.text, sizeof made.text, "%.*s%s%s", (int)head_length, head, joint, tail);
    if (length < 0 || (size_t)length >= sizeof made.text) {
        return false;
    }
    *path = made;
    return true;
}

fp_filepath fp_filepath_of(const char *text) {
    fp_filepath path;
    fp_filepath_join(&path, "", text);
    return path;
}

bool fp_filepath_is_absolute(const char *path) {
    return fp_root_length(path) > 0;
}

const char *fp_filepath_name(const char *path) {
    const char *root_end = path + fp_root_length(path);
    const char *name = path + strlen(path);
    while (name > root_end && !fp_is_separator(name[-1])) {
        name--;
    }
    return name;
}

const char *fp_filepath_extension(const char *path) {
    const char *dot = strrchr(fp_filepath_name(path), '.');
    return dot == NULL ? path + strlen(path) : dot;
}

bool fp_filepath_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path);
    const size_t tail = strlen(extension);
    return length >= tail && fp_compare_caseless(path + length - tail, extension) == 0;
}

fp_filepath fp_filepath_folder(const char *path) {
    if (fp_filepath_is_absolute(path) && path[fp_root_length(path)] == '\0') {
        return fp_filepath_of("/");
    }
    size_t length = (size_t)(fp_filepath_name(path) - path);
    while (length > fp_root_length(path) && fp_is_separator(path[length - 1])) {
        length--;
    }
    fp_filepath folder = {""};
    concatenate(&folder, path, length, "", length == 0 ? "." : "");
    return folder;
}

bool fp_filepath_join(fp_filepath *joined, const char *folder, const char *name) {
    const size_t length = strlen(folder);
    const char *joint = length == 0 || fp_is_separator(folder[length - 1]) ? "" : "/";
    if (!concatenate(joined, folder, length, joint, name)) {
        joined->text[0] = '\0';
        return false;
    }
    return true;
}

bool fp_filepath_beside(const char *path, const char *name, fp_filepath *beside) {
    const size_t folder =
        fp_filepath_is_absolute(name) ? 0 : (size_t)(fp_filepath_name(path) - path);
    return concatenate(beside, path, folder, "", name);
}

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

bool fp_file_stamps_same_file(const fp_file_stamp *first, const fp_file_stamp *second) {
    return first->kind != FP_FILE_MISSING && first->device == second->device &&
           first->identity == second->identity &&
           memcmp(first->long_id, second->long_id, sizeof first->long_id) == 0;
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
    return fp_file_stamps_same_file(&one, &other);
}

fp_filepath fp_file_absolute_path(const char *path) {
    fp_filepath whole;
    return fp_file_real_path(fp_filepath_folder(path).text, &whole) == FP_IO_OK &&
                   fp_filepath_join(&whole, whole.text, fp_listed_name(path).text)
               ? whole
               : fp_filepath_of(path);
}
