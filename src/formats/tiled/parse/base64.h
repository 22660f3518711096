#ifndef FORMATS_TILED_PARSE_BASE64_H
#define FORMATS_TILED_PARSE_BASE64_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Skips white space. `bytes` needs room for 3/4 of the text. False if the text is not base64. */
bool fp_base64_decode(const char *text, size_t text_size, uint8_t *bytes, size_t *size);

void fp_base64_write(const uint8_t *bytes, size_t size, FILE *out);

#endif
