/* What the portable files of this folder need from each system's. */
#ifndef PLATFORM_SYSTEM_H
#define PLATFORM_SYSTEM_H

#include <platform/files.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

bool fp_is_separator(char character);

/* Of the start that makes a path absolute, such as "/" or "C:\". 0 for a relative path. */
size_t fp_root_length(const char *path);

/* The last part of `path` as its folder lists it, where the system also takes other spellings. */
fp_filepath fp_listed_name(const char *path);

/* 0 unless the stream is a regular file. */
uint64_t fp_stream_size(FILE *in);

typedef struct fp_thread fp_thread;

/* NULL, with errno set, if it cannot start. */
fp_thread *fp_thread_start(void (*run)(void *context), void *context);

/* True once `run` has returned; false when fp_clock_seconds passes `deadline` first. */
bool fp_thread_wait(fp_thread *thread, double deadline);

/* Waits for `run` to return. */
void fp_thread_destroy(fp_thread *thread);

typedef struct fp_fiber fp_fiber;

/* A fiber is a function on a stack of its own, which can pause. This runs nothing yet. NULL, with
 * errno set, when out of memory. */
fp_fiber *fp_fiber_create(void (*run)(void *context), void *context);

/* Runs the fiber until it yields. True once `run` has returned. */
bool fp_fiber_resume(fp_fiber *fiber);

/* From within `run`. */
void fp_fiber_yield(fp_fiber *fiber);

/* Only once `run` has returned. */
void fp_fiber_destroy(fp_fiber *fiber);

#endif
