#include "format.h"

#include "files.h"
#include "message.h"

#include <stdlib.h>

static const fp_format FORMATS[] = {
    {".json", "Footpath level", fp_read_level_file, fp_write_level_file},
    {".txt", "Digit map", fp_read_digit_map, fp_write_digit_map},
    {".csv", "Digit map for a spreadsheet", fp_read_digit_map, fp_write_digit_csv},
    {".map", "Moving AI map", fp_read_movingai_map, fp_write_movingai_map},
    {".scen", "Moving AI scenario", fp_read_scenario_level, NULL},
    {".tmx", "Tiled map", fp_read_tmx, fp_write_tmx},
    {".tmj", "Tiled map in JSON", fp_read_tmj, NULL},
    {".png", "Black-and-white picture", fp_read_png_map, NULL},
};

const fp_format *fp_format_at(size_t index) {
    return index < sizeof FORMATS / sizeof *FORMATS ? &FORMATS[index] : NULL;
}

const fp_format *fp_format_of(const char *path) {
    size_t index = 0;
    while (fp_format_at(index) != NULL && !fp_file_has_extension(path, FORMATS[index].extension)) {
        index++;
    }
    return fp_format_at(index);
}

static bool refuse_extension(const char *path, bool saving, fp_message *message) {
    fp_fail(message, "%s: cannot %s this kind of file; the name must end in one of", path,
            saving ? "save" : "open");
    for (size_t i = 0; fp_format_at(i) != NULL; i++) {
        if (!saving || FORMATS[i].write != NULL) {
            fp_message_add(message, " %s", FORMATS[i].extension);
        }
    }
    return false;
}

bool fp_level_load(const char *path, const fp_load_options *options, fp_level **level,
                   fp_message *message) {
    const fp_format *format = fp_format_of(path);
    if (format == NULL) {
        return refuse_extension(path, false, message);
    }
    fp_source source = {.path = path, .options = options ? *options : (fp_load_options){0}};
    char *bytes = NULL;
    message->text[0] = '\0';
    if (!fp_file_read(path, &bytes, &source.size, message)) {
        return false;
    }
    source.bytes = bytes;
    const bool read = format->read(&source, level, message);
    free(bytes);
    return read;
}

typedef struct Export {
    const fp_format *format;
    const fp_level *level;
    const char *path;
} Export;

static bool fill(void *context, FILE *out, fp_message *message) {
    const Export *export = context;
    return export->format->write(export->level, export->path, out, message);
}

bool fp_level_save(const fp_level *level, const char *path, fp_message *message) {
    Export export = {.format = fp_format_of(path), .level = level, .path = path};
    if (export.format == NULL || export.format->write == NULL) {
        return refuse_extension(path, true, message);
    }
    return fp_file_replace(path, fill, &export, message);
}
