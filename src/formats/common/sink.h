/* What a writer is given. */
#ifndef FORMATS_COMMON_SINK_H
#define FORMATS_COMMON_SINK_H

#include <formats/saving.h>

typedef struct fp_sink {
    const char *path; /* for messages */
    FILE *out;        /* its errors are the caller's to check */
    fp_save *save;    /* for fp_save_progress; may be NULL */
} fp_sink;

/* `message` comes in empty, and is used as by fp_level_save. */
typedef bool fp_write_fn(const fp_level *level, const fp_sink *sink, fp_message *message);

#endif
