#include "timing.h"

#include "job.h"

#include <errno.h>
#include <level/message.h>
#include <level/solve.h>
#include <platform/clock.h>
#include <platform/process.h>
#include <platform/tasks.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAR_WIDTH = 40, FIRST_PATH_CAPACITY = 1 << 14 };
static const double BAR_INTERVAL = 0.1;

typedef struct trial_queue {
    const fp_unit *unit;
    timed_trial *trials;
    size_t count;
    atomic_size_t next;
} trial_queue;

typedef struct trial_worker {
    trial_queue *queue;
    fp_search *search;
    fp_pose *path;
    size_t capacity;
    bool draws_bar;
    fp_error error;
} trial_worker;

static void draw_bar(size_t done, size_t count) {
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', done * BAR_WIDTH / count);
    fprintf(stderr, "\r[%-*s] %zu of %zu", BAR_WIDTH, bar, done, count);
}

static fp_error reserve_path(trial_worker *worker, size_t capacity) {
    fp_pose *path = realloc(worker->path, capacity * sizeof *path);
    if (path == NULL) {
        return FP_ERROR_MEMORY;
    }
    worker->path = path;
    worker->capacity = capacity;
    return FP_OK;
}

static fp_error run_trial(trial_worker *worker, timed_trial *trial) {
    const double start = fp_clock_seconds();
    fp_error error = fp_search_run(worker->search, worker->queue->unit, &trial->query, NULL, NULL);
    size_t length = 0;
    while (error == FP_OK && (length = fp_search_path(worker->search, worker->path,
                                                      worker->capacity)) > worker->capacity) {
        error = reserve_path(worker, 2 * length);
    }
    trial->seconds = fp_clock_seconds() - start;
    trial->status = fp_search_status(worker->search);
    trial->cost = fp_search_cost(worker->search);
    trial->expanded = fp_search_expanded(worker->search);
    return error;
}

static void work(fp_task *task, void *context) {
    (void)task;
    trial_worker *worker = context;
    trial_queue *queue = worker->queue;
    double drawn = 0;
    for (size_t i = 0; worker->error == FP_OK && (i = queue->next++) < queue->count;) {
        if (worker->draws_bar && fp_clock_seconds() - drawn > BAR_INTERVAL) {
            draw_bar(i, queue->count);
            drawn = fp_clock_seconds();
        }
        worker->error = run_trial(worker, &queue->trials[i]);
    }
    if (worker->draws_bar) {
        fputs("\r\033[K", stderr);
    }
}

/* A search allocates its memory in its first query, which should not count as a trial. */
static fp_error warm_up(trial_worker *worker) {
    fp_error error = fp_search_create(&worker->search);
    if (error == FP_OK) {
        error = fp_search_begin(worker->search, worker->queue->unit, &worker->queue->trials->query);
    }
    if (error == FP_OK) {
        fp_search_advance(worker->search, 1);
        error = reserve_path(worker, FIRST_PATH_CAPACITY);
    }
    return error;
}

/* The calling thread is the first worker. Returns 0, or the errno of a thread that did not start.
 */
static int run_workers(trial_worker *workers, size_t threads) {
    fp_task *tasks[MOST_THREADS] = {NULL};
    int error = 0;
    for (size_t i = 1; i < threads && error == 0; i++) {
        tasks[i] = fp_task_start(FP_TASK_THREAD, work, &workers[i]);
        error = tasks[i] == NULL ? errno : 0;
    }
    if (error == 0) {
        work(NULL, &workers[0]);
    } else {
        workers->queue->next = workers->queue->count;
    }
    /* The job does not look for cancellation, so this waits for its last trial. */
    for (size_t i = 1; i < threads; i++) {
        fp_task_destroy(tasks[i]);
    }
    return error;
}

bool time_trials(const fp_level *level, size_t unit, bool prepares, timed_trial *trials,
                 size_t count, size_t threads, total_timing *timing, const char *path,
                 fp_message *message) {
    const double start = fp_clock_seconds();
    fp_unit *made = NULL;
    fp_preparation *preparation = NULL;
    fp_error error = fp_level_create_unit(level, unit, &made);
    if (error == FP_OK && prepares) {
        error = prepare_unit(made, trials->query.start.heading, &preparation);
    }
    for (size_t i = 0; i < count; i++) {
        trials[i].query.preparation = preparation;
    }
    trial_queue queue = {.unit = made, .trials = trials, .count = count};
    trial_worker workers[MOST_THREADS] = {
        {.queue = &queue, .draws_bar = fp_stream_is_terminal(stderr)}};
    for (size_t i = 0; error == FP_OK && i < threads; i++) {
        workers[i].queue = &queue;
        error = warm_up(&workers[i]);
    }
    const double ready = fp_clock_seconds();
    const int thread_error = error == FP_OK ? run_workers(workers, threads) : 0;
    *timing = (total_timing){.prepare_seconds = ready - start,
                             .wall_seconds = fp_clock_seconds() - ready,
                             .prepared_bytes =
                                 preparation == NULL ? 0 : fp_preparation_bytes(preparation)};
    for (size_t i = 0; i < threads; i++) {
        error = error == FP_OK ? workers[i].error : error;
        fp_search_destroy(workers[i].search);
        free(workers[i].path);
    }
    fp_preparation_destroy(preparation);
    fp_unit_destroy(made);
    if (thread_error != 0) {
        return fp_fail(message, "%s: cannot start %zu threads: %s", path, threads,
                       strerror(thread_error));
    }
    return fp_succeeded(error, path, message);
}
