/* Reading JSON: parsing within bounds, fields with errors that name the place, and scanning text
 * without parsing it. */
#ifndef FORMATS_JSON_INPUT_H
#define FORMATS_JSON_INPUT_H

#include "input.h"

#include <jansson.h>
#include <level/words.h>
#include <platform/compiler.h>

/* A value takes up to 300 bytes once parsed, however short its text. */
enum { FP_MAX_JSON_VALUES = 2000000, FP_MAX_JSON_DEPTH = 100 };

/* NULL, with a message, for text that is past those limits, repeats a key or is not JSON. */
json_t *fp_json_parse(const fp_input *input, fp_message *message);

/* Whether the text is UTF-8 JSON, or like it as JSON with comments is, and is not cut short. Takes
 * no memory for a list or an object. */
bool fp_json_is_whole(const fp_input *input);

/* The value on one line, which the caller frees. NULL when out of memory. */
char *fp_json_line(const json_t *value);

typedef struct fp_fields {
    const char *path;
    char place[48]; /* such as routes[2]; empty for the outermost object */
    json_t *object;
    fp_message *message;
} fp_fields;

/* NULL for a key that is absent or null. */
json_t *fp_field(const fp_fields *fields, const char *key);

/* Such as routes[2].goal. The key may be empty. */
fp_message fp_field_place(const fp_fields *fields, const char *key);

/* Fails with the path, the place and the key (which may be empty) before the cause. */
FP_PRINTF(3, 4)
bool fp_field_fail(const fp_fields *fields, const char *key, const char *format, ...);

/* Fails with "must be `wanted`, not" what was found. */
bool fp_field_refuse(const fp_fields *fields, const char *key, const json_t *found,
                     const char *wanted);

/* These leave `value` as it is for a key that is absent or null. */
bool fp_field_string(const fp_fields *fields, const char *key, const char **value);
bool fp_field_boolean(const fp_fields *fields, const char *key, bool *value);
bool fp_field_word(const fp_fields *fields, const char *key, fp_vocabulary words, int *value);
bool fp_field_number(const fp_fields *fields, const char *key, double lowest, double highest,
                     double *value);
bool fp_field_integer(const fp_fields *fields, const char *key, int32_t lowest, int32_t highest,
                      int32_t *value);

/* The fields of an object within this one. Its `object` is NULL if the key is absent or null. */
bool fp_field_object(const fp_fields *fields, const char *key, const char *wanted,
                     fp_fields *inner);

/* A list of at most `limit` items, or nothing. */
bool fp_field_list(const fp_fields *fields, const char *key, size_t limit, json_t **list);

/* Whether the value is a list of two whole numbers, and whether it begins with two. */
bool fp_json_pair(const json_t *value, int32_t *first, int32_t *second);
bool fp_json_first_pair(const json_t *value, int32_t *first, int32_t *second);

/* A shape's name or list of offsets. `key` is for the message. */
bool fp_field_shape(const fp_fields *fields, const char *key, const json_t *shape, fp_grid grid,
                    fp_level_unit *unit);

/* Steps through the strings, brackets and commas of text. Any bytes will do: what is not JSON is
 * for the parser to refuse. Set `next` to the text, which a NUL ends. */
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
