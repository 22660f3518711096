/* The functions on strings that C11 lacks. Letter case is that of ASCII in every locale. */
#ifndef PLATFORM_STRINGS_H
#define PLATFORM_STRINGS_H

#include <stdbool.h>
#include <stddef.h>

/* The caller frees it. NULL when out of memory. */
char *fp_string_copy(const char *text);

/* Its length, but no more than `most`. */
size_t fp_string_length(const char *text, size_t most);

/* Like strcmp and strncmp, ignoring letter case. */
int fp_compare_caseless(const char *first, const char *second);
int fp_compare_caseless_n(const char *first, const char *second, size_t most);

#endif
