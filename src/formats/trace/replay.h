/* Saving a search one expansion at a time, which traces and tables of steps do alike. */
#ifndef FORMATS_TRACE_REPLAY_H
#define FORMATS_TRACE_REPLAY_H

#include <formats/saving.h>

typedef struct fp_replay {
    const fp_unit *unit;
    const fp_query *query;
    const char *path;
    fp_search *search;
    FILE *out;
    fp_save *save;
    uint64_t expansions; /* of the whole search, if the save reports progress */
} fp_replay;

typedef struct fp_replay_format {
    /* Before the first expansion. False if the save is cancelled. */
    bool (*put_opening)(const fp_replay *replay);
    void (*put_expansion)(const fp_replay *replay, const fp_step *step);
    /* May add a warning of the file's size. */
    void (*put_ending)(const fp_replay *replay, fp_message *message);
} fp_replay_format;

bool fp_replay_save(const fp_replay_format *format, const fp_unit *unit, const fp_query *query,
                    const char *path, fp_save *save, fp_message *message);

#endif
