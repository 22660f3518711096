/* One job at a time on another thread, over the worker's own copy of the level. */
#ifndef MODEL_WORKER_H
#define MODEL_WORKER_H

#include <footpath/level.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct worker worker;
typedef void worker_job(worker *self, void *data);

struct worker {
    fp_level *level; /* only the job may touch it while one is running */
    bool running;
    pthread_t thread;
    worker_job *job;
    void *data;
    atomic_bool done, cancelled;
    atomic_int percent;
};

bool worker_start(worker *self, worker_job *job, void *data);

/* Waits until the clock passes `deadline`. True once, when the job has ended. */
bool worker_collect(worker *self, double deadline);

/* Cancels any job, waits for it, and frees the level. */
void worker_stop(worker *self);

/* For a job to call now and then, with the worker as `context`; false once it is cancelled. */
fp_progress_fn worker_progress;

/* Runs a whole search in a job. */
fp_error worker_search(worker *self, fp_search *search, const fp_unit *unit, const fp_query *query);

#endif
