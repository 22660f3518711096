/* What a reader is given. */
#ifndef FORMATS_COMMON_SOURCE_H
#define FORMATS_COMMON_SOURCE_H

#include <footpath/level.h>

typedef struct fp_source {
    const char *path;  /* for messages, and for finding files beside this one */
    const char *bytes; /* followed by a NUL that `size` does not count */
    size_t size;
    fp_load_options options;
    fp_progress_fn *progress; /* may be NULL; a reader that it stops fails */
    void *context;
} fp_source;

/* `message` comes in empty, and is used as by fp_level_load. */
typedef bool fp_read_fn(const fp_source *source, fp_level **level, fp_message *message);

/* False, with a message, once the reading is cancelled. */
bool fp_source_progress(const fp_source *source, double share, fp_message *message);

/* The grid that the options ask for, or else the file's own. */
fp_grid fp_source_grid(const fp_source *source, fp_grid own);

/* Ends a reader: hands over the level if it was read whole, and frees it if not. */
bool fp_read_finish(bool whole, fp_level *read, fp_level **level);

#endif
