/* JSON to and from text, within bounds and with numbers that a person would write. */
#ifndef FORMATS_JSON_TEXT_H
#define FORMATS_JSON_TEXT_H

#include "common/source.h"

#include <jansson.h>

/* A value takes up to 300 bytes once parsed, however short its text. */
enum { FP_MAX_JSON_VALUES = 2000000, FP_MAX_JSON_DEPTH = 100 };

/* NULL, with a message, for text that is past those limits, repeats a key or is not JSON. */
json_t *fp_json_parse(const fp_source *source, fp_message *message);

/* Whether the text is UTF-8 JSON, or like it as JSON with comments is, and is not cut short. Takes
 * no memory for a list or an object. */
bool fp_json_is_whole(const fp_source *source);

/* The value on one line, which the caller frees. NULL when out of memory. */
char *fp_json_line(const json_t *value);

#endif
