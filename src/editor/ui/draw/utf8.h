/* Stepping through UTF-8. */
#ifndef UI_UTF8_H
#define UI_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum { NOT_UTF8 = 0x110000, REPLACEMENT_CHARACTER = 0xFFFD };

/* The character at `*at`, which is below `length` and moves past it; or NOT_UTF8. */
uint32_t utf8_decode(const char *text, size_t length, size_t *at);

/* Byte offsets of the neighbouring characters. */
size_t next_character(const char *text, size_t at);
size_t previous_character(const char *text, size_t at);

#endif
