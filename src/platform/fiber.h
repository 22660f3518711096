/* What tasks.c needs to slice a job: a function on a stack of its own, which can pause. */
#ifndef PLATFORM_FIBER_H
#define PLATFORM_FIBER_H

#include <stdbool.h>

typedef struct fp_fiber fp_fiber;

/* Runs nothing yet. NULL, with errno set, when out of memory. */
fp_fiber *fp_fiber_create(void (*run)(void *context), void *context);

/* Runs the fiber until it yields. True once `run` has returned. */
bool fp_fiber_resume(fp_fiber *fiber);

/* From within `run`. */
void fp_fiber_yield(fp_fiber *fiber);

/* Only once `run` has returned. */
void fp_fiber_destroy(fp_fiber *fiber);

#endif
