/* The running program, its machine and its clock. */
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* For `main` to call first. Passing a limit on file size then fails a save as a full disk does, and
 * does not kill the program. */
void fp_process_prepare(void);

/* At least 1. */
size_t fp_core_count(void);

bool fp_stream_is_terminal(FILE *stream);

/* Seconds from some fixed moment. Never goes back. */
double fp_clock_seconds(void);

#endif
