/* Writing JSON piece by piece, for output whose layout matters. */
#ifndef FORMATS_JSON_OUTPUT_H
#define FORMATS_JSON_OUTPUT_H

#include <footpath/level.h>
#include <stdio.h>

/* Writes UTF-8 as a JSON string, quotes included. */
void fp_json_put_bytes(FILE *out, const char *bytes, size_t size);
void fp_json_put_string(FILE *out, const char *text);

/* Each writes `joint`, which is what comes before the key, and then a member of an object. */
void fp_json_put_key(FILE *out, const char *joint, const char *key);
void fp_json_put_text(FILE *out, const char *joint, const char *key, const char *text);
void fp_json_put_number(FILE *out, const char *joint, const char *key, double number);
void fp_json_put_cell(FILE *out, const char *joint, const char *key, fp_cell cell);

#endif
