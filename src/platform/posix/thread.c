#include "thread.h"

#include <errno.h>
#include <math.h>
#include <platform/clock.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* A later deadline, such as INFINITY, might not fit a time_t. */
static const double LONGEST_WAIT = 3600;

struct fp_thread {
    void (*run)(void *context);
    void *context;
    pthread_t handle;
    pthread_mutex_t mutex;
    pthread_cond_t ending;
    bool ended;
};

static void *enter(void *context) {
    fp_thread *thread = context;
    thread->run(thread->context);
    pthread_mutex_lock(&thread->mutex);
    thread->ended = true;
    pthread_cond_signal(&thread->ending);
    pthread_mutex_unlock(&thread->mutex);
    return NULL;
}

/* Its deadlines are on the clock of fp_clock_seconds. */
static int init_condition(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    int error = pthread_condattr_init(&attributes);
    if (error == 0) {
        pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
        error = pthread_cond_init(condition, &attributes);
        pthread_condattr_destroy(&attributes);
    }
    return error;
}

fp_thread *fp_thread_start(void (*run)(void *context), void *context) {
    fp_thread *thread = malloc(sizeof *thread);
    if (thread == NULL) {
        return NULL;
    }
    *thread = (fp_thread){.run = run, .context = context, .mutex = PTHREAD_MUTEX_INITIALIZER};
    int error = init_condition(&thread->ending);
    if (error == 0) {
        error = pthread_create(&thread->handle, NULL, enter, thread);
        if (error == 0) {
            return thread;
        }
        pthread_cond_destroy(&thread->ending);
    }
    free(thread);
    errno = error;
    return NULL;
}

bool fp_thread_wait(fp_thread *thread, double deadline) {
    pthread_mutex_lock(&thread->mutex);
    while (!thread->ended && fp_clock_seconds() < deadline) {
        double seconds = 0;
        const double fraction = modf(fmin(deadline, fp_clock_seconds() + LONGEST_WAIT), &seconds);
        const struct timespec until = {(time_t)seconds, (long)(fraction * 1e9)};
        pthread_cond_timedwait(&thread->ending, &thread->mutex, &until);
    }
    const bool ended = thread->ended;
    pthread_mutex_unlock(&thread->mutex);
    return ended;
}

void fp_thread_destroy(fp_thread *thread) {
    pthread_join(thread->handle, NULL);
    pthread_cond_destroy(&thread->ending);
    pthread_mutex_destroy(&thread->mutex);
    free(thread);
}
