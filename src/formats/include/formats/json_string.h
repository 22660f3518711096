/* Text as a JSON string, for output that is written piece by piece. */
#ifndef FORMATS_JSON_STRING_H
#define FORMATS_JSON_STRING_H

#include <stdio.h>

/* Writes UTF-8 as a JSON string, quotes included. */
void fp_json_put_bytes(FILE *out, const char *bytes, size_t size);
void fp_json_put_string(FILE *out, const char *text);

#endif
