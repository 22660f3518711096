/* From a file's name or bytes to its level or its import, with a list of the files read. */
#include <formats/loading.h>

#include "builder.h"
#include "input.h"

#include <formats/format.h>
#include <formats/legend.h>
#include <level/message.h>
#include <platform/files.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool fp_file_list_add(fp_file_list *list, const char *path, const char *role,
                      const fp_file_stamp *stamp) {
    char *copy = fp_string_copy(path);
    fp_listed_file *items = copy ? fp_with_room(list->items, list->count, sizeof *items) : NULL;
    if (items == NULL) {
        free(copy);
        return false;
    }
    list->items = items;
    items[list->count++] = (fp_listed_file){copy, role, *stamp};
    return true;
}

bool fp_file_list_has(const fp_file_list *list, const fp_file_stamp *stamp) {
    for (size_t i = 0; i < list->count && stamp->kind != FP_FILE_MISSING; i++) {
        const fp_file_stamp *own = &list->items[i].stamp;
        if (fp_file_stamps_same_file(own, stamp)) {
            return true;
        }
    }
    return false;
}

bool fp_file_list_changed(const fp_file_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const fp_file_stamp now = fp_file_stamp_of(list->items[i].path);
        if (!fp_file_stamps_equal(&now, &list->items[i].stamp)) {
            return true;
        }
    }
    return false;
}

void fp_file_list_free(fp_file_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].path);
    }
    free(list->items);
    *list = (fp_file_list){0};
}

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

fp_input fp_input_for(const char *path, const fp_open_request *request, fp_opened *opened) {
    *opened = (fp_opened){0};
    return (fp_input){.path = path,
                      .options = request->options,
                      .progress = request->progress,
                      .context = request->context,
                      .wants_art = request->wants_art,
                      .source_mode =
                          request->survives_source ? FP_SOURCE_OPTIONAL : FP_SOURCE_NEEDED,
                      .opened = opened};
}

void fp_input_keep_import(const fp_input *input, fp_import *import) {
    if (input->opened != NULL) {
        input->opened->import = import;
    } else {
        fp_import_destroy(import);
    }
}

bool fp_read_as(const fp_format *format, const fp_input *input, fp_level **level,
                fp_message *message) {
    const fp_reader reader = fp_reader_of(format, input);
    fp_import *import = NULL;
    message->text[0] = '\0';
    if (reader.read != NULL) {
        return reader.read(input, level, message);
    }
    if (!fp_import_read(reader.import, input, &import, message)) {
        return false;
    }
    const bool made = fp_legend_level(import, &input->options, level, message);
    fp_input_keep_import(input, import);
    return made;
}

bool fp_read_file(const fp_input *input, fp_level **level, fp_message *message) {
    const fp_file_stamp stamp = fp_file_stamp_of(input->path);
    fp_input loaded = *input;
    char *bytes = NULL;
    const fp_format *format = NULL;
    if (fp_load_file(input->path, &bytes, &loaded.size, message)) {
        loaded.bytes = bytes;
        format = fp_format_to_read(&loaded, message);
    }
    const bool is_level = format != NULL && fp_reader_of(format, &loaded).read != NULL;
    const bool listed = is_level || fp_input_list_file(input, input->path, "map", &stamp) ||
                        fp_fail_memory(message, input->path);
    const bool read = format != NULL && listed && fp_read_as(format, &loaded, level, message);
    free(bytes);
    return read;
}

bool fp_import_file(const fp_input *input, fp_import **import, fp_message *message) {
    fp_input loaded = *input;
    char *bytes = NULL;
    if (!fp_load_referenced_file(input, input->path, "map", &bytes, &loaded.size, message)) {
        return false;
    }
    loaded.bytes = bytes;
    message->text[0] = '\0';
    const fp_format *format = fp_format_to_read(&loaded, message);
    fp_import_fn *reader = format ? fp_reader_of(format, &loaded).import : NULL;
    const bool read =
        reader
            ? fp_import_read(reader, &loaded, import, message)
            : format != NULL && fp_fail(message, "%s: this kind of file has no cells", input->path);
    free(bytes);
    return read;
}

bool fp_level_load(const char *path, const fp_load_options *options, fp_level **level,
                   fp_message *message) {
    const fp_input input = {.path = path,
                            .options = options ? *options : (fp_load_options){0},
                            .source_mode = FP_SOURCE_NEEDED};
    return fp_read_file(&input, level, message);
}

bool fp_open(const char *path, const fp_open_request *request, fp_opened *opened,
             fp_message *message) {
    const fp_input input = fp_input_for(path, request, opened);
    return fp_read_file(&input, &opened->level, message);
}

bool fp_open_import(const char *path, fp_opened *opened, fp_message *message) {
    return fp_import_file(&(fp_input){.path = path}, &opened->import, message);
}

void fp_opened_free(fp_opened *opened) {
    fp_level_destroy(opened->level);
    fp_import_destroy(opened->import);
    fp_file_list_free(&opened->files);
    *opened = (fp_opened){0};
}

/* With no format, the name and the bytes choose one. */
static bool read_bytes(const fp_format *format, const char *name, const void *bytes, size_t size,
                       const fp_load_options *options, fp_source_mode source_mode, fp_level **level,
                       fp_message *message) {
    if (size > FP_MAX_FILE_SIZE) {
        return fp_fail_too_large(message, name);
    }
    char *terminated = calloc(size + 1, 1);
    if (terminated == NULL) {
        return fp_fail_memory(message, name);
    }
    if (size > 0) {
        memcpy(terminated, bytes, size);
    }
    const fp_input input = {.path = name,
                            .bytes = terminated,
                            .size = size,
                            .options = options ? *options : (fp_load_options){0},
                            .source_mode = source_mode};
    format = format != NULL ? format : fp_format_to_read(&input, message);
    const bool read = format != NULL && fp_read_as(format, &input, level, message);
    free(terminated);
    return read;
}

bool fp_format_read(const fp_format *format, const char *name, const void *bytes, size_t size,
                    const fp_load_options *options, fp_level **level, fp_message *message) {
    return read_bytes(format, name, bytes, size, options, FP_SOURCE_FORBIDDEN, level, message);
}

bool fp_level_load_memory(const char *name, const void *bytes, size_t size,
                          const fp_load_options *options, fp_level **level, fp_message *message) {
    return read_bytes(NULL, name, bytes, size, options, FP_SOURCE_NEEDED, level, message);
}
