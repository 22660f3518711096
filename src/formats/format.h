/* The table of file formats. A format turns bytes into a level and back; files, limits and atomic
 * saving are the same for all of them and live elsewhere. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include <footpath/level.h>
#include <stdio.h>

/* The version of the level file that is read and written. */
enum { FP_LEVEL_FORMAT = 1 };

typedef struct fp_source {
    const char *path;  /* for messages, and for finding files beside this one */
    const char *bytes; /* followed by a NUL that `size` does not count */
    size_t size;
    fp_load_options options;
} fp_source;

/* `message` comes in empty and is used as by fp_level_load and fp_level_save. A writer may leave
 * errors of the stream to its caller, who checks it. */
typedef bool fp_read_fn(const fp_source *source, fp_level **level, fp_message *message);
typedef bool fp_write_fn(const fp_level *level, const char *path, FILE *out, fp_message *message);

typedef struct fp_format {
    const char *extension; /* with its dot, in lower case */
    const char *title;
    fp_read_fn *read;
    fp_write_fn *write; /* NULL if the format is only read */
} fp_format;

/* By extension, in any letter case; NULL if there is none. */
const fp_format *fp_format_of(const char *path);

/* For listing them: NULL past the last. The first is the level file, which alone holds all. */
const fp_format *fp_format_at(size_t index);

fp_read_fn fp_read_level_file, fp_read_digit_map, fp_read_movingai_map, fp_read_scenario_level,
    fp_read_tmx, fp_read_tmj, fp_read_png_map;
fp_write_fn fp_write_level_file, fp_write_digit_map, fp_write_digit_csv, fp_write_movingai_map,
    fp_write_tmx;

#endif
