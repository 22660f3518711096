/* A task is a job on a thread, or on a fiber that pauses when its slice of time ends. */
#include <platform/tasks.h>

#include "system.h"

#include <math.h>
#include <platform/process.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { SHARE_STEPS = 1 << 20 };

struct fp_task {
    fp_task_fn *job;
    void *data;
    fp_task_mode mode;
    fp_thread *thread;
    fp_fiber *fiber;
    double deadline; /* of the slice that is running */
    atomic_bool cancelled;
    atomic_int share;
};

static void run(void *context) {
    fp_task *task = context;
    task->job(task, task->data);
}

fp_task *fp_task_start(fp_task_mode mode, fp_task_fn *job, void *data) {
    fp_task *task = malloc(sizeof *task);
    if (task == NULL) {
        return NULL;
    }
    *task = (fp_task){.job = job, .data = data, .mode = mode};
    if (mode == FP_TASK_THREAD) {
        task->thread = fp_thread_start(run, task);
    } else {
        task->fiber = fp_fiber_create(run, task);
    }
    if (task->thread == NULL && task->fiber == NULL) {
        free(task);
        return NULL;
    }
    return task;
}

bool fp_task_wait(fp_task *task, double deadline) {
    if (task->mode == FP_TASK_THREAD) {
        return fp_thread_wait(task->thread, deadline);
    }
    task->deadline = deadline;
    return fp_fiber_resume(task->fiber);
}

bool fp_task_progress(void *task, double share) {
    fp_task *self = task;
    atomic_store(&self->share, (int)(SHARE_STEPS * fmin(fmax(share, 0), 1)));
    if (self->mode == FP_TASK_SLICED && fp_clock_seconds() >= self->deadline) {
        fp_fiber_yield(self->fiber);
    }
    return !fp_task_is_cancelled(self);
}

double fp_task_share(const fp_task *task) {
    return (double)atomic_load(&task->share) / SHARE_STEPS;
}

void fp_task_cancel(fp_task *task) {
    atomic_store(&task->cancelled, true);
}

bool fp_task_is_cancelled(const fp_task *task) {
    return atomic_load(&task->cancelled);
}

void fp_task_destroy(fp_task *task) {
    if (task == NULL) {
        return;
    }
    fp_task_cancel(task);
    fp_task_wait(task, INFINITY);
    if (task->mode == FP_TASK_THREAD) {
        fp_thread_destroy(task->thread);
    } else {
        fp_fiber_destroy(task->fiber);
    }
    free(task);
}
