#include "timing.h"

#include "job.h"
#include <level/message.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 40, FIRST_PATH_CAPACITY = 1 << 14 };
static const double BAR_INTERVAL = 0.1;

typedef struct Queue {
    const fp_unit *unit;
    Trial *trials;
    size_t count;
    atomic_size_t next;
} Queue;

typedef struct Worker {
    Queue *queue;
    pthread_t thread;
    fp_search *search;
    fp_pose *path;
    size_t capacity;
    bool draws_bar;
    fp_error error;
} Worker;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void draw_bar(size_t done, size_t count) {
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', done * BAR_WIDTH / count);
    fprintf(stderr, "\r[%-*s] %zu of %zu", BAR_WIDTH, bar, done, count);
}

static fp_error reserve_path(Worker *worker, size_t capacity) {
    fp_pose *path = realloc(worker->path, capacity * sizeof *path);
    if (path == NULL) {
        return FP_ERROR_MEMORY;
    }
    worker->path = path;
    worker->capacity = capacity;
    return FP_OK;
}

static fp_error run_trial(Worker *worker, Trial *trial) {
    const double start = now();
    fp_error error = search_whole(worker->search, worker->queue->unit, &trial->query);
    size_t length = 0;
    while (error == FP_OK && (length = fp_search_path(worker->search, worker->path,
                                                      worker->capacity)) > worker->capacity) {
        error = reserve_path(worker, 2 * length);
    }
    trial->seconds = now() - start;
    trial->status = fp_search_status(worker->search);
    trial->cost = fp_search_cost(worker->search);
    trial->expanded = fp_search_expanded(worker->search);
    return error;
}

static void *work(void *context) {
    Worker *worker = context;
    Queue *queue = worker->queue;
    double drawn = 0;
    for (size_t i = 0; worker->error == FP_OK && (i = queue->next++) < queue->count;) {
        if (worker->draws_bar && now() - drawn > BAR_INTERVAL) {
            draw_bar(i, queue->count);
            drawn = now();
        }
        worker->error = run_trial(worker, &queue->trials[i]);
    }
    if (worker->draws_bar) {
        fputs("\r\033[K", stderr);
    }
    return NULL;
}

/* A search grows to its map with its first query, which is work done once. */
static fp_error warm_up(Worker *worker) {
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

/* The calling thread is the first worker. Returns 0, or why a thread did not start. */
static int run_workers(Worker *workers, size_t threads) {
    size_t started = 1;
    int error = 0;
    while (started < threads &&
           (error = pthread_create(&workers[started].thread, NULL, work, &workers[started])) == 0) {
        started++;
    }
    if (error == 0) {
        work(&workers[0]);
    } else {
        workers->queue->next = workers->queue->count;
    }
    for (size_t i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    return error;
}

bool time_trials(const fp_level *level, size_t unit, Trial *trials, size_t count, size_t threads,
                 Timing *timing, const char *path, fp_message *message) {
    const double start = now();
    fp_unit *prepared = NULL;
    fp_error error = prepare_unit(level, unit, &prepared);
    Queue queue = {.unit = prepared, .trials = trials, .count = count};
    Worker workers[MOST_THREADS] = {{.queue = &queue, .draws_bar = isatty(STDERR_FILENO)}};
    for (size_t i = 0; error == FP_OK && i < threads; i++) {
        workers[i].queue = &queue;
        error = warm_up(&workers[i]);
    }
    const double ready = now();
    const int thread_error = error == FP_OK ? run_workers(workers, threads) : 0;
    *timing = (Timing){.prepare_seconds = ready - start, .wall_seconds = now() - ready};
    for (size_t i = 0; i < threads; i++) {
        error = error == FP_OK ? workers[i].error : error;
        fp_search_destroy(workers[i].search);
        free(workers[i].path);
    }
    fp_unit_destroy(prepared);
    if (thread_error != 0) {
        return fp_fail(message, "%s: cannot start %zu threads: %s", path, threads,
                       strerror(thread_error));
    }
    return fp_succeeded(error, path, message);
}
