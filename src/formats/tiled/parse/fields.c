#include "tiled/parse/fields.h"

#include <math.h>
#include <platform/strings.h>
#include <string.h>

#define MAX_PIXELS 1e12
#define MAX_HINT 1e6

fp_tiled_node fp_tiled_child(fp_tiled_node parent, json_t *json, const char *kind) {
    fp_tiled_node child = {
        parent.reader, json, parent.file, kind, json_string_value(json_object_get(json, "name")),
        NULL};
    if (json && !json_is_object(json)) {
        fp_tiled_fail(parent, "each %s must be a JSON object", kind);
        child.json = NULL;
    }
    return child;
}

bool fp_tiled_is_named(fp_tiled_node node, const char *name) {
    const size_t length = strlen(name);
    if (!node.name) {
        return false;
    }
    const char *own = node.name + strspn(node.name, " ");
    return fp_compare_caseless_n(own, name, length) == 0 &&
           !own[length + strspn(own + length, " ")];
}

json_t *fp_tiled_list(fp_tiled_node node, const char *key) {
    json_t *list = json_object_get(node.json, key);
    if (list && !json_is_array(list) && !json_is_null(list)) {
        fp_tiled_fail(node, "\"%s\" must be a list", key);
    }
    return json_is_array(list) ? list : NULL;
}

fp_tiled_field fp_tiled_member(fp_tiled_node node, const char *key) {
    const json_t *value = json_object_get(node.json, key);
    return (fp_tiled_field){node, key, json_is_null(value) ? NULL : value};
}

fp_tiled_field fp_tiled_required(fp_tiled_node node, const char *key) {
    const fp_tiled_field field = fp_tiled_member(node, key);
    if (!field.value) {
        fp_tiled_fail(node, "\"%s\" is missing", key);
    }
    return field;
}

static fp_tiled_field find_property(fp_tiled_node node, json_t *properties, const char *name) {
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *key = json_string_value(json_object_get(property, "name"));
        if (key && fp_compare_caseless(key, name) == 0) {
            return (fp_tiled_field){node, name, json_object_get(property, "value")};
        }
    }
    /* Before Tiled 1.2, JSON had an object in place of the list. */
    for (void *entry = json_object_iter(properties); entry;
         entry = json_object_iter_next(properties, entry)) {
        if (fp_compare_caseless(json_object_iter_key(entry), name) == 0) {
            return (fp_tiled_field){node, name, json_object_iter_value(entry)};
        }
    }
    return (fp_tiled_field){node, name, NULL};
}

fp_tiled_field fp_tiled_property(fp_tiled_node node, const char *name) {
    const fp_tiled_field own = find_property(node, json_object_get(node.json, "properties"), name);
    json_t *inherited = json_object_get(node.defaults, "properties");
    /* A template's list is searched again for each object, so a long one counts again. */
    return own.value || !fp_tiled_admit(node, json_array_size(inherited) / 64)
               ? own
               : find_property(node, inherited, name);
}

const char *fp_tiled_string(fp_tiled_field field, const char *fallback) {
    if (field.value && !json_is_string(field.value)) {
        fp_tiled_fail(field.owner, "\"%s\" must be text", field.key);
    }
    return json_is_string(field.value) ? json_string_value(field.value) : fallback;
}

double fp_tiled_number(fp_tiled_field field, double least, double most, double fallback) {
    if (!field.value) {
        return fallback;
    }
    double number = json_number_value(field.value);
    const char *text = json_string_value(field.value);
    if (text ? !fp_number_parse(text, &number) : !json_is_number(field.value)) {
        fp_tiled_fail(field.owner, "\"%s\" must be a number such as 2 or 1.5, not \"%.40s\"",
                      field.key, text ? text : "a value of another type");
        return fallback;
    }
    if (number < least || number > most) {
        fp_tiled_fail(field.owner, "\"%s\" is %s; it must be from %s to %s", field.key,
                      fp_number_format(number, 15).text, fp_number_format(least, 15).text,
                      fp_number_format(most, 15).text);
        return fallback;
    }
    return number;
}

int64_t fp_tiled_integer(fp_tiled_field field, int64_t least, int64_t most, int64_t fallback) {
    const double number = fp_tiled_number(field, (double)least, (double)most, (double)fallback);
    if (number != floor(number)) {
        fp_tiled_fail(field.owner, "\"%s\" must be a whole number", field.key);
    }
    return (int64_t)number;
}

double fp_tiled_pixels(fp_tiled_field field) {
    return fp_tiled_number(field, -MAX_PIXELS, MAX_PIXELS, 0);
}

static void fail_unknown(fp_tiled_field field) {
    fp_tiled_fail(field.owner, "unknown %s \"%.40s\"", field.key, fp_tiled_string(field, ""));
}

int fp_tiled_word(fp_tiled_field field, fp_vocabulary vocabulary, int fallback) {
    const int value =
        field.value ? fp_word_value(vocabulary, fp_tiled_string(field, "")) : fallback;
    if (value < 0) {
        fail_unknown(field);
    }
    return value < 0 ? fallback : value;
}

size_t fp_tiled_choice(fp_tiled_field field, const char *const *words) {
    const char *word = fp_tiled_string(field, words[0]);
    for (size_t i = 0; words[i]; i++) {
        if (fp_compare_caseless(word, words[i]) == 0) {
            return i;
        }
    }
    fail_unknown(field);
    return 0;
}

bool fp_tiled_is_true(fp_tiled_field field) {
    const char *text = json_string_value(field.value);
    return text ? fp_compare_caseless(text, "true") == 0 || strcmp(text, "1") == 0
                : json_is_true(field.value) || json_number_value(field.value) == 1;
}

bool fp_tiled_is_flag(const json_t *value) {
    const char *text = json_string_value(value);
    return fp_tiled_is_true((fp_tiled_field){.value = value}) || json_is_false(value) ||
           (text && fp_compare_caseless(text, "false") == 0);
}

bool fp_tiled_is_visible(fp_tiled_field field) {
    return !field.value || fp_tiled_is_true(field);
}

double fp_tiled_hint(fp_tiled_node node, const char *key, double fallback) {
    const json_t *value = json_object_get(node.json, key);
    double number = json_number_value(value);
    const bool is_number = json_is_string(value)
                               ? fp_number_parse(json_string_value(value), &number)
                               : json_is_number(value);
    return is_number && fabs(number) <= MAX_HINT ? number : fallback;
}
