/* Times a list of queries on several threads that share one map and one unit. */
#ifndef CLI_TIMING_H
#define CLI_TIMING_H

#include <footpath/level.h>

enum { MOST_THREADS = 256 };

typedef struct Trial {
    fp_query query;
    /* The rest is filled in. */
    fp_status status;
    double cost;
    uint64_t expanded;
    double seconds; /* search and path */
} Trial;

typedef struct Timing {
    double prepare_seconds; /* the unit, and a first query for each thread's search */
    double wall_seconds;    /* all the trials */
} Timing;

/* There is at least one trial. Draws a progress bar if standard error is a terminal. `path` is for
 * the message. */
bool time_trials(const fp_level *level, size_t unit, Trial *trials, size_t count, size_t threads,
                 Timing *timing, const char *path, fp_message *message);

#endif
