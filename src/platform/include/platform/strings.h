/* The functions on text that C11 lacks, or has only in the current locale. Letter case is that of
 * ASCII. */
#ifndef PLATFORM_STRINGS_H
#define PLATFORM_STRINGS_H

#include <platform/compiler.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* The caller frees it. NULL when out of memory. */
char *fp_string_copy(const char *text);

/* Its length, but no more than `most`. */
size_t fp_string_length(const char *text, size_t most);

/* Like strcmp and strncmp, ignoring letter case. */
int fp_compare_caseless(const char *first, const char *second);
int fp_compare_caseless_n(const char *first, const char *second, size_t most);

/* Like snprintf and strtod, but always with a decimal point. */
void fp_decimal_print(char *text, size_t size, const char *format, ...) FP_PRINTF(3, 4);
double fp_decimal_read(const char *text, char **end);

/* A stream whose bytes end up in memory. It must not move while it is open. */
typedef struct fp_memory_stream {
    FILE *out;
    char *bytes; /* once closed: followed by a NUL, and for the caller to free */
    size_t size;
} fp_memory_stream;

/* Both are false when out of memory, and then leave nothing to close or free. */
bool fp_memory_stream_open(fp_memory_stream *stream);
bool fp_memory_stream_close(fp_memory_stream *stream);

#endif
