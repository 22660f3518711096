#include <formats/loading.h>

#include "common/open.h"

#include <formats/format.h>
#include <level/message.h>
#include <platform/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool fp_fail_too_large(fp_message *message, const char *path) {
    return fp_fail(message, "%s: the file is larger than the limit of %zu MiB", path,
                   FP_MAX_FILE_SIZE >> 20);
}

bool fp_load_file(const char *path, char **bytes, size_t *size, fp_message *message) {
    static const char LFS_OPENING[] = "version https://git-lfs.";
    FILE *in = NULL;
    fp_io_error error = fp_file_open(path, &in);
    if (error != FP_IO_OK) {
        return fp_fail(message, "%s: cannot open: %s", path, fp_io_error_text(error));
    }
    error = fp_stream_read(in, FP_MAX_FILE_SIZE, bytes, size);
    fclose(in);
    switch (error) {
    case FP_IO_OK:
        if (strncmp(*bytes, LFS_OPENING, strlen(LFS_OPENING)) != 0) {
            return true;
        }
        free(*bytes);
        *bytes = NULL;
        return fp_fail(message,
                       "%s: this is a Git LFS pointer; run \"git lfs pull\" to get the file", path);
    case FP_IO_TOO_LARGE:
        return fp_fail_too_large(message, path);
    case FP_IO_MEMORY:
        return fp_fail_memory(message, path);
    default:
        return fp_fail(message, "%s: cannot read: %s", path, fp_io_error_text(error));
    }
}

bool fp_level_load(const char *path, const fp_load_options *options, fp_level **level,
                   fp_message *message) {
    const fp_source source = {.path = path,
                              .options = options ? *options : (fp_load_options){0},
                              .link_mode = FP_LINK_NEEDED};
    return fp_read_file(&source, level, message);
}

bool fp_open(const char *path, const fp_open_request *request, fp_opened *opened,
             fp_message *message) {
    const fp_source source = fp_source_for(path, request, opened);
    return fp_read_file(&source, &opened->level, message);
}

bool fp_open_import(const char *path, fp_opened *opened, fp_message *message) {
    return fp_import_file(&(fp_source){.path = path}, &opened->import, message);
}

void fp_opened_free(fp_opened *opened) {
    fp_level_destroy(opened->level);
    fp_import_destroy(opened->import);
    fp_file_list_free(&opened->files);
    *opened = (fp_opened){0};
}
