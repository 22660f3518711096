/* Reading the fields of a JSON object, with errors that name the place. */
#ifndef FORMATS_JSON_FIELDS_H
#define FORMATS_JSON_FIELDS_H

#include <jansson.h>
#include <level/words.h>
#include <platform/compiler.h>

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

/* Whether the value is a list of two whole numbers. */
bool fp_json_pair(const json_t *value, int32_t *first, int32_t *second);

/* A shape's name or list of offsets. `key` is for the message. */
bool fp_field_shape(const fp_fields *fields, const char *key, const json_t *shape, fp_grid grid,
                    fp_level_unit *unit);

#endif
