/* One job at a time in the background, over the worker's own copy of the level. */
#ifndef MODEL_WORKER_H
#define MODEL_WORKER_H

#include <footpath/level.h>
#include <platform/tasks.h>

typedef struct worker worker;
typedef void worker_job(worker *self, void *data);

struct worker {
    fp_task_mode mode;
    fp_level *level;   /* only the job may touch it while one is running */
    uint64_t revision; /* of the document, when the copy was last brought up to date */
    fp_task *task;     /* NULL if no job is running */
    fp_task *job_task; /* the same, for the job, which may begin before `task` is set */
    worker_job *job;
    void *data;
};

bool worker_start(worker *self, worker_job *job, void *data);

/* Waits until the clock passes `deadline`. True once, when the job has ended. */
bool worker_collect(worker *self, double deadline);

/* Asks the job to end; it must still be collected. */
void worker_cancel(worker *self);

/* Cancels any job, waits for it, and frees the level. */
void worker_stop(worker *self);

int worker_percent(const worker *self);

/* For a job to call now and then, with the worker as `context`; false once it is cancelled. */
bool worker_progress(void *context, double share);

/* Runs a whole search in a job. */
fp_error worker_search(worker *self, fp_search *search, const fp_unit *unit, const fp_query *query);

#endif
