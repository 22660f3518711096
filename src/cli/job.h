/* One route of one file, ready to be searched. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "command.h"

typedef struct Job {
    const char *path;
    fp_level *level;
    const fp_route *route;
    fp_query query;
    fp_unit *unit;
} Job;

/* False, with a message, for bad input. Otherwise it has printed its answer and set `status`. */
typedef bool JobFn(const Job *job, const Arguments *arguments, fp_status *status,
                   fp_message *message);

/* Opens the file with its overrides, does the work and reports what went wrong. */
ExitStatus run_job(const Arguments *arguments, JobFn *work);

fp_error prepare_unit(const fp_level *level, size_t index, fp_unit **unit);

/* Runs a query to its end. */
fp_error search_whole(fp_search *search, const fp_unit *unit, const fp_query *query);

#endif
