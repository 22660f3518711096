#include "json/fields.h"

#include <level/edit.h>
#include <level/message.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *fp_field(const fp_fields *fields, const char *key) {
    json_t *value = json_object_get(fields->object, key);
    return json_is_null(value) ? NULL : value;
}

fp_message fp_field_place(const fp_fields *fields, const char *key) {
    const bool nested = fields->place[0] != '\0' && key[0] != '\0';
    fp_message place = {""};
    fp_message_add(&place, "%s%s%.60s", fields->place, nested ? "." : "", key);
    return place;
}

bool fp_field_fail(const fp_fields *fields, const char *key, const char *format, ...) {
    fp_fail(fields->message, "%s: %s: ", fields->path, fp_field_place(fields, key).text);
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(fields->message, format, arguments);
    va_end(arguments);
    return false;
}

bool fp_field_refuse(const fp_fields *fields, const char *key, const json_t *found,
                     const char *wanted) {
    if (found == NULL) {
        return fp_field_fail(fields, key, "is missing; it must be %s", wanted);
    }
    char shown[60];
    const size_t size =
        json_dumpb(found, shown, sizeof shown, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (size > 0 && size <= sizeof shown) {
        return fp_field_fail(fields, key, "must be %s, not %.*s", wanted, (int)size, shown);
    }
    return fp_field_fail(fields, key, "must be %s", wanted);
}

bool fp_field_string(const fp_fields *fields, const char *key, const char **value) {
    const json_t *field = fp_field(fields, key);
    if (json_is_string(field)) {
        *value = json_string_value(field);
        return true;
    }
    return field == NULL || fp_field_refuse(fields, key, field, "text in quotes");
}

bool fp_field_boolean(const fp_fields *fields, const char *key, bool *value) {
    const json_t *field = fp_field(fields, key);
    if (json_is_boolean(field)) {
        *value = json_is_true(field);
        return true;
    }
    return field == NULL || fp_field_refuse(fields, key, field, "true or false");
}

bool fp_field_word(const fp_fields *fields, const char *key, fp_vocabulary words, int *value) {
    const json_t *field = fp_field(fields, key);
    const int word = json_is_string(field) ? fp_word_value(words, json_string_value(field)) : -1;
    if (word >= 0) {
        *value = word;
        return true;
    }
    return field == NULL || fp_field_refuse(fields, key, field, fp_word_choices(words).text);
}

static bool is_within(const json_t *value, double lowest, double highest) {
    return json_is_number(value) && json_number_value(value) >= lowest &&
           json_number_value(value) <= highest;
}

static bool is_whole(const json_t *value) {
    return is_within(value, INT32_MIN, INT32_MAX) &&
           json_number_value(value) == floor(json_number_value(value));
}

static bool refuse_range(const fp_fields *fields, const char *key, const char *noun, double lowest,
                         double highest) {
    fp_message wanted = {""};
    fp_message_add(&wanted, "a %s from %s", noun, fp_number_format(lowest, 17).text);
    if (isfinite(highest)) {
        fp_message_add(&wanted, " to %s", fp_number_format(highest, 17).text);
    }
    return fp_field_refuse(fields, key, fp_field(fields, key), wanted.text);
}

bool fp_field_number(const fp_fields *fields, const char *key, double lowest, double highest,
                     double *value) {
    const json_t *field = fp_field(fields, key);
    if (is_within(field, lowest, highest)) {
        *value = json_number_value(field);
        return true;
    }
    return field == NULL || refuse_range(fields, key, "number", lowest, highest);
}

bool fp_field_integer(const fp_fields *fields, const char *key, int32_t lowest, int32_t highest,
                      int32_t *value) {
    const json_t *field = fp_field(fields, key);
    if (is_whole(field) && is_within(field, lowest, highest)) {
        *value = (int32_t)json_number_value(field);
        return true;
    }
    return field == NULL || refuse_range(fields, key, "whole number", lowest, highest);
}

bool fp_field_object(const fp_fields *fields, const char *key, const char *wanted,
                     fp_fields *inner) {
    *inner = *fields;
    inner->object = fp_field(fields, key);
    snprintf(inner->place, sizeof inner->place, "%.24s%s%.20s", fields->place,
             fields->place[0] == '\0' ? "" : ".", key);
    return inner->object == NULL || json_is_object(inner->object) ||
           fp_field_refuse(fields, key, inner->object, wanted);
}

bool fp_field_list(const fp_fields *fields, const char *key, size_t limit, json_t **list) {
    *list = fp_field(fields, key);
    if (*list != NULL && !json_is_array(*list)) {
        return fp_field_refuse(fields, key, *list, "a list");
    }
    return json_array_size(*list) <= limit ||
           fp_field_fail(fields, key, "%zu items are more than the limit of %zu",
                         json_array_size(*list), limit);
}

bool fp_json_pair(const json_t *value, int32_t *first, int32_t *second) {
    if (json_array_size(value) != 2 || !is_whole(json_array_get(value, 0)) ||
        !is_whole(json_array_get(value, 1))) {
        return false;
    }
    *first = (int32_t)json_number_value(json_array_get(value, 0));
    *second = (int32_t)json_number_value(json_array_get(value, 1));
    return true;
}

bool fp_field_shape(const fp_fields *fields, const char *key, const json_t *shape, fp_grid grid,
                    fp_level_unit *unit) {
    if (json_is_string(shape) && fp_level_unit_set_shape(unit, grid, json_string_value(shape))) {
        return true;
    }
    if (!json_is_array(shape)) {
        return fp_field_refuse(
            fields, key, shape,
            "WxH up to 65x65, discN up to disc32, triangle or a list of offsets");
    }
    fp_shape listed = {{0}};
    bool has_anchor = false;
    for (size_t i = 0; i < json_array_size(shape); i++) {
        const json_t *item = json_array_get(shape, i);
        fp_offset offset;
        if (!fp_json_pair(item, &offset.a, &offset.b) ||
            fp_shape_set(&listed, offset, true) != FP_OK) {
            char place[32];
            snprintf(place, sizeof place, "%s[%zu]", key, i);
            return fp_field_refuse(fields, place, item, "two whole numbers from -32 to 32");
        }
        has_anchor |= offset.a == 0 && offset.b == 0;
    }
    if (!has_anchor) {
        return fp_field_fail(fields, key, "must include the anchor, [0, 0]");
    }
    unit->shape = listed;
    unit->shape_name[0] = '\0';
    return true;
}
