/* Long work that can be watched and cancelled, with a thread or without one. */
#ifndef PLATFORM_TASKS_H
#define PLATFORM_TASKS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum fp_task_mode {
    FP_TASK_THREAD, /* runs beside its owner */
    FP_TASK_SLICED  /* runs within fp_task_wait, and pauses within fp_task_progress */
} fp_task_mode;

typedef struct fp_task fp_task;

/* The job. It always runs, even if cancelled first. `data` is the job's alone until it has ended.
 */
typedef void fp_task_fn(fp_task *task, void *data);

/* NULL, with errno set, if there is no memory or thread for it. The thread that starts a task owns
 * it, and alone may wait for it or destroy it. */
fp_task *fp_task_start(fp_task_mode mode, fp_task_fn *job, void *data);

/* True once the job has ended. Waits until fp_clock_seconds passes `deadline`, which may be
 * INFINITY. Whatever the deadline, a sliced job runs at least to its next fp_task_progress. */
bool fp_task_wait(fp_task *task, double deadline);

/* For the job to call every few milliseconds; it is an fp_progress_fn. False once cancelled. */
bool fp_task_progress(void *task, double share);

/* The share that the job gave last, from 0 to 1. */
double fp_task_share(const fp_task *task);

/* Asks the job to end, and does not wait. */
void fp_task_cancel(fp_task *task);
bool fp_task_is_cancelled(const fp_task *task);

/* Cancels the job and waits for its end. Takes NULL. */
void fp_task_destroy(fp_task *task);

#endif
