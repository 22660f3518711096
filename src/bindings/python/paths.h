/* Runs many queries in one call from Python, and lays their paths out as NumPy wants them. */
#ifndef PYTHON_PATHS_H
#define PYTHON_PATHS_H

#include <footpath/search.h>

enum { FP_BATCH_SIZE = 64 };

typedef struct fp_batch_entry {
    size_t first, end; /* of its items in the batch's arrays; the same if there is no path */
    double cost;
    size_t stop_count;
    bool partial;
} fp_batch_entry;

/* Zero it before its first use. */
typedef struct fp_batch {
    /* What fp_batch_find_one takes. */
    int32_t ends[4];
    const fp_unit *unit;
    const fp_query *query;

    fp_search *search;
    fp_batch_entry entries[FP_BATCH_SIZE];
    /* The paths, one after another. */
    fp_pose *poses;
    int32_t *cells; /* a row and a column for each pose */
    size_t *stops;
    size_t capacity;
} fp_batch;

/* Makes the path of a search that has ended the batch's only one. */
FP_API fp_error fp_batch_read(fp_batch *batch, fp_search *search, bool smooth);

/* Runs the query `count` times, at most FP_BATCH_SIZE. Each takes four numbers from `ends`: the row
 * and column of its start, and those of its goal. */
FP_API fp_error fp_batch_find(fp_batch *batch, const fp_unit *unit, const fp_query *query,
                              const int32_t *ends, size_t count, bool smooth);

/* The same for the batch's own query, since each argument costs Python time. Returns the path's
 * length, or -1 for an error. */
FP_API int32_t fp_batch_find_one(fp_batch *batch);

FP_API void fp_batch_free(fp_batch *batch);

#endif
