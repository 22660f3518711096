/* What tasks.c needs of a system's threads. */
#ifndef PLATFORM_THREAD_H
#define PLATFORM_THREAD_H

#include <stdbool.h>

typedef struct fp_thread fp_thread;

/* NULL, with errno set, if it cannot start. */
fp_thread *fp_thread_start(void (*run)(void *context), void *context);

/* True once `run` has returned; false when fp_clock_seconds passes `deadline` first. */
bool fp_thread_wait(fp_thread *thread, double deadline);

/* Waits for `run` to return. */
void fp_thread_destroy(fp_thread *thread);

#endif
