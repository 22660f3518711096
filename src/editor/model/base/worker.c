#include "base/worker.h"

#include "base/cells.h"

static void run(fp_task *task, void *argument) {
    worker *self = argument;
    self->job_task = task;
    self->job(self, self->data);
}

bool worker_start(worker *self, worker_job *job, void *data) {
    self->job = job;
    self->data = data;
    self->task = fp_task_start(self->mode, run, self);
    return self->task != NULL;
}

bool worker_collect(worker *self, double deadline) {
    if (self->task == NULL || !fp_task_wait(self->task, deadline)) {
        return false;
    }
    fp_task_destroy(self->task);
    self->task = NULL;
    return true;
}

void worker_cancel(worker *self) {
    if (self->task != NULL) {
        fp_task_cancel(self->task);
    }
}

void worker_stop(worker *self) {
    fp_task_destroy(self->task);
    self->task = NULL;
    fp_level_destroy(self->level);
    self->level = NULL;
}

int worker_percent(const worker *self) {
    return self->task != NULL ? (int)(100 * fp_task_share(self->task)) : 0;
}

bool worker_progress(void *context, double share) {
    const worker *self = context;
    return fp_task_progress(self->job_task, share);
}

fp_error worker_search(worker *self, fp_search *search, const fp_unit *unit,
                       const fp_query *query) {
    const double cells = (double)map_area(fp_unit_map(unit));
    const fp_error error = fp_search_begin(search, unit, query);
    while (fp_search_advance(search, 1 << 15) == FP_STATUS_SEARCHING) {
        if (!worker_progress(self, (double)fp_search_expanded(search) / cells)) {
            return FP_ERROR_CANCELLED;
        }
    }
    return fp_search_status(search) == FP_STATUS_OUT_OF_MEMORY ? FP_ERROR_MEMORY : error;
}
