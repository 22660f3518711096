#include <formats/format.h>

#include "common/open.h"
#include "digits/map.h"
#include "level_file/level_file.h"
#include "movingai/map.h"
#include "tiled/write.h"

#include <formats/loading.h>
#include <formats/saving.h>
#include <formats/trace.h>
#include <level/message.h>
#include <platform/memory_stream.h>
#include <platform/paths.h>
#include <stdlib.h>
#include <string.h>

static const fp_format FORMATS[] = {
    {".json", "Footpath level", fp_write_level_file},
    {".txt", "Digit or ASCII map", fp_write_digit_map},
    {".csv", "Digit map for a spreadsheet", fp_write_digit_csv},
    {".map", "Moving AI or Wesnoth map", fp_write_movingai_map},
    {".scen", "Moving AI scenario", NULL},
    {".tmx", "Tiled map", fp_write_tmx},
    {".tmj", "Tiled map in JSON", NULL},
    {".ldtk", "LDtk project", NULL},
    {".yaml", "ROS map", NULL},
    {".yml", "ROS map", NULL},
    {".pgm", "Picture of a ROS map", NULL},
    {".png", "Black-and-white picture", NULL},
};

const fp_format *fp_format_at(size_t index) {
    return index < sizeof FORMATS / sizeof *FORMATS ? &FORMATS[index] : NULL;
}

const fp_format *fp_format_of(const char *path) {
    size_t index = 0;
    while (fp_format_at(index) != NULL && !fp_path_has_extension(path, FORMATS[index].extension)) {
        index++;
    }
    return fp_format_at(index);
}

static const fp_format *refuse_extension(const char *path, bool saving, fp_message *message) {
    fp_fail(message, "%s: cannot %s this kind of file; the name must end in one of", path,
            saving ? "save" : "open");
    for (size_t i = 0; fp_format_at(i) != NULL; i++) {
        if (!saving || FORMATS[i].write != NULL) {
            fp_message_add(message, " %s", FORMATS[i].extension);
        }
    }
    return NULL;
}

const fp_format *fp_format_to_read(const char *path, fp_message *message) {
    const fp_format *format = fp_format_of(path);
    return format != NULL ? format : refuse_extension(path, false, message);
}

const fp_format *fp_format_to_write(const char *path, fp_message *message) {
    if (fp_path_has_extension(path, FP_TRACE_EXTENSION)) {
        fp_fail(message,
                "%s: cannot save a level under a name that ends in " FP_TRACE_EXTENSION
                ", which is for the trace of a search",
                path);
        return NULL;
    }
    const fp_format *format = fp_format_of(path);
    return format != NULL && format->write != NULL ? format : refuse_extension(path, true, message);
}

static bool read_bytes(const fp_format *format, const char *name, const void *bytes, size_t size,
                       const fp_load_options *options, fp_link_mode link_mode, fp_level **level,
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
    const fp_source source = {.path = name,
                              .bytes = terminated,
                              .size = size,
                              .options = options ? *options : (fp_load_options){0},
                              .link_mode = link_mode};
    const bool read = fp_read_as(format, &source, level, message);
    free(terminated);
    return read;
}

bool fp_format_read(const fp_format *format, const char *name, const void *bytes, size_t size,
                    const fp_load_options *options, fp_level **level, fp_message *message) {
    return read_bytes(format, name, bytes, size, options, FP_LINK_FORBIDDEN, level, message);
}

bool fp_level_load_memory(const char *name, const void *bytes, size_t size,
                          const fp_load_options *options, fp_level **level, fp_message *message) {
    const fp_format *format = fp_format_to_read(name, message);
    return format != NULL &&
           read_bytes(format, name, bytes, size, options, FP_LINK_NEEDED, level, message);
}

bool fp_format_write(const fp_format *format, const char *name, const fp_level *level, char **bytes,
                     size_t *size, fp_message *message) {
    fp_memory_stream stream;
    if (!fp_memory_stream_open(&stream)) {
        return fp_fail_memory(message, name);
    }
    message->text[0] = '\0';
    fp_level whole = *level;
    whole.source = NULL;
    const bool written =
        format->write(&whole, &(fp_sink){.path = name, .out = stream.out}, message);
    if (!fp_memory_stream_close(&stream)) {
        return fp_fail_memory(message, name);
    }
    if (!written) {
        free(stream.bytes);
        return false;
    }
    *bytes = stream.bytes;
    *size = stream.size;
    return true;
}
