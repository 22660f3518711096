#include "worker.h"

#include "cells.h"
#include "clock.h"

#include <math.h>

static void *run(void *argument) {
    worker *self = argument;
    self->job(self, self->data);
    atomic_store(&self->done, true);
    return NULL;
}

bool worker_start(worker *self, worker_job *job, void *data) {
    self->job = job;
    self->data = data;
    atomic_store(&self->done, false);
    atomic_store(&self->cancelled, false);
    atomic_store(&self->percent, 0);
    self->running = pthread_create(&self->thread, NULL, run, self) == 0;
    return self->running;
}

bool worker_collect(worker *self, double deadline) {
    while (self->running && !atomic_load(&self->done) && clock_seconds() < deadline) {
        nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
    }
    if (!self->running || !atomic_load(&self->done)) {
        return false;
    }
    pthread_join(self->thread, NULL);
    self->running = false;
    return true;
}

void worker_stop(worker *self) {
    atomic_store(&self->cancelled, true);
    worker_collect(self, INFINITY);
    fp_level_destroy(self->level);
    self->level = NULL;
}

bool worker_progress(void *context, double share) {
    worker *self = context;
    atomic_store(&self->percent, (int)(100 * fmin(share, 1)));
    return !atomic_load(&self->cancelled);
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
