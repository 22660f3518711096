/* Steps through the strings, brackets and commas of JSON text, without parsing it. Any bytes will
 * do: what is not JSON is for the parser to refuse. */
#ifndef FORMATS_JSON_SCAN_H
#define FORMATS_JSON_SCAN_H

#include <stdbool.h>

/* Set `next` to the text, which a NUL ends. */
typedef struct fp_json_scanner {
    const char *next;
    const char *token; /* the string's opening quote, the bracket or the comma */
} fp_json_scanner;

/* False at the end of the text. */
bool fp_json_scan(fp_json_scanner *scanner);

/* Whether a value may follow the token. The limit on values counts these. */
bool fp_json_token_starts_value(const fp_json_scanner *scanner);

/* Whether the outermost object has this key, which needs no escapes. */
bool fp_json_has_key(const char *text, const char *key);

/* The closing quote, or the end of the line or text if there is none. */
const char *fp_json_string_end(const char *quote);

#endif
