/* Numbers as text with a decimal point, whatever the locale of the program that links us. */
#ifndef PLATFORM_DECIMALS_H
#define PLATFORM_DECIMALS_H

#include <platform/compiler.h>
#include <stddef.h>

/* Like snprintf and strtod. */
void fp_decimal_print(char *text, size_t size, const char *format, ...) FP_PRINTF(3, 4);
double fp_decimal_read(const char *text, char **end);

#endif
