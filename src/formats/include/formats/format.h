/* The table of file formats. A format turns bytes into a level and back; files, limits and atomic
 * saving are the same for all of them, and are in loading.h and saving.h. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include <footpath/level.h>

struct fp_sink;

typedef struct fp_format {
    const char *extension; /* with its dot, in lower case */
    const char *title;
    /* NULL if the format is only read. */
    bool (*write)(const fp_level *level, const struct fp_sink *sink, fp_message *message);
} fp_format;

/* By extension, in any letter case; NULL if there is none. A bare ".txt" will do for a path. */
const fp_format *fp_format_of(const char *path);

/* For listing them: NULL past the last. The first is the level file, which alone holds all. */
const fp_format *fp_format_at(size_t index);

/* Takes NULL. */
bool fp_format_is_picture(const fp_format *format);

/* Like fp_format_of, but NULL comes with a message that lists the extensions that would do. */
const fp_format *fp_format_to_write(const char *path, fp_message *message);

/* Like fp_level_load_memory and fp_level_save, for the clipboard or a share URL: `name` is only for
 * messages. The bytes that are written have a NUL after them, and the caller frees them. No other
 * file is involved, so a level with a source is written with its cells, and is refused when read.
 */
bool fp_format_read(const fp_format *format, const char *name, const void *bytes, size_t size,
                    const fp_load_options *options, fp_level **level, fp_message *message);
bool fp_format_write(const fp_format *format, const char *name, const fp_level *level, char **bytes,
                     size_t *size, fp_message *message);

/* Whether the file may be a map or a level, though a broken or unreadable one. A picture never is,
 * since nothing tells it from a project's art. */
bool fp_file_is_map(const char *path);

#endif
