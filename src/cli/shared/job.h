/* One route of one file, ready to be searched. */
#ifndef CLI_SHARED_JOB_H
#define CLI_SHARED_JOB_H

#include "command.h"

typedef struct route_job {
    const char *path;
    fp_level *level;
    bool is_digit_map;
    const fp_route *route;
    fp_query query;
    fp_unit *unit;
    fp_preparation *preparation; /* with --prepare */
} route_job;

/* False, with a message, for bad input. Otherwise it has printed its answer and set `status`. */
typedef bool route_job_fn(const route_job *job, const cli_arguments *arguments, fp_status *status,
                          fp_message *message);

/* The default preparation, for queries that start at this heading. */
fp_error prepare_unit(fp_unit *unit, int32_t heading, fp_preparation **preparation);

/* Opens the file with its overrides, does the work and reports what went wrong. */
exit_status run_job(const cli_arguments *arguments, route_job_fn *work);

#endif
