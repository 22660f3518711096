/* A stream whose bytes end up in memory. */
#ifndef PLATFORM_MEMORY_STREAM_H
#define PLATFORM_MEMORY_STREAM_H

#include <stdbool.h>
#include <stdio.h>

/* It must not move while it is open. */
typedef struct fp_memory_stream {
    FILE *out;
    char *bytes; /* once closed: followed by a NUL, and for the caller to free */
    size_t size;
} fp_memory_stream;

/* Both are false when out of memory, and then leave nothing to close or free. */
bool fp_memory_stream_open(fp_memory_stream *stream);
bool fp_memory_stream_close(fp_memory_stream *stream);

#endif
