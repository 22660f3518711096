/* Times a list of queries on several threads that share one map and one unit. */
#ifndef CLI_SHARED_TIMING_H
#define CLI_SHARED_TIMING_H

#include <footpath/level.h>

enum { MOST_THREADS = 256 };

typedef struct timed_trial {
    fp_query query;
    /* The rest is filled in. */
    fp_status status;
    double cost;
    uint64_t expanded;
    double seconds; /* search and path */
} timed_trial;

typedef struct total_timing {
    double prepare_seconds; /* the unit, its preparation, and a first query for each thread */
    double wall_seconds;    /* all the trials */
    size_t prepared_bytes;  /* 0 without a preparation */
} total_timing;

/* There is at least one trial. Draws a progress bar if standard error is a terminal. `path` is for
 * the message. */
bool time_trials(const fp_level *level, size_t unit, bool prepares, timed_trial *trials,
                 size_t count, size_t threads, total_timing *timing, const char *path,
                 fp_message *message);

#endif
