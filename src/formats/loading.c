#include <formats/loading.h>

#include "common/source.h"

#include <formats/format.h>
#include <level/message.h>
#include <platform/files.h>
#include <stdio.h>
#include <stdlib.h>

bool fp_fail_too_large(fp_message *message, const char *path) {
    return fp_fail(message, "%s: the file is larger than the limit of %zu MiB", path,
                   FP_MAX_FILE_SIZE >> 20);
}

bool fp_load_file(const char *path, char **bytes, size_t *size, fp_message *message) {
    FILE *in = NULL;
    fp_io_error error = fp_file_open(path, &in);
    if (error != FP_IO_OK) {
        return fp_fail(message, "%s: cannot open: %s", path, fp_io_error_text(error));
    }
    error = fp_stream_read(in, FP_MAX_FILE_SIZE, bytes, size);
    fclose(in);
    switch (error) {
    case FP_IO_OK:
        return true;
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
    const fp_format *format = fp_format_to_read(path, message);
    fp_source source = {.path = path, .options = options ? *options : (fp_load_options){0}};
    char *bytes = NULL;
    if (format == NULL || !fp_load_file(path, &bytes, &source.size, message)) {
        return false;
    }
    source.bytes = bytes;
    message->text[0] = '\0';
    const bool read = format->read(&source, level, message);
    free(bytes);
    return read;
}

bool fp_level_load_memory(const char *name, const void *bytes, size_t size,
                          const fp_load_options *options, fp_level **level, fp_message *message) {
    const fp_format *format = fp_format_to_read(name, message);
    return format != NULL && fp_format_read(format, name, bytes, size, options, level, message);
}
