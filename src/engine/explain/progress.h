/* Long work reports how far it is, and stops when asked. */
#ifndef ENGINE_EXPLAIN_PROGRESS_H
#define ENGINE_EXPLAIN_PROGRESS_H

#include <footpath/explain.h>

typedef struct progress {
    fp_progress_fn *report;
    void *context;
    double share;
} progress;

/* How many poses to visit between reports. */
enum { PROGRESS_SLICE = 1 << 16 };

static inline fp_error progress_check(const progress *work) {
    return work->report == NULL || work->report(work->context, work->share) ? FP_OK
                                                                            : FP_ERROR_CANCELLED;
}

#endif
