/* JSON, through jansson. Two things are done by hand because it has no call for them.
 *
 * It builds a whole tree before its caller sees anything, and a value takes up to 300 bytes however
 * short its text. So a scan of the text comes first, which needs no memory, and refuses a file with
 * too many values. The same scan finds the keys that tell one kind of .json from another.
 *
 * It also writes every real with one precision: 15 digits change some values, and 17 turn 0.1 into
 * 0.10000000000000001. So each is shortened afterward. */
#include "json_input.h"

#include "input.h"

#include <errno.h>
#include <formats/json_output.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/words.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *fp_json_string_end(const char *quote) {
    const char *at = quote + 1 + strcspn(quote + 1, "\"\\\n");
    while (at[0] == '\\' && at[1] != '\0') {
        at += 2 + strcspn(at + 2, "\"\\\n");
    }
    return at;
}

bool fp_json_scan(fp_json_scanner *scanner) {
    const char *token = scanner->next + strcspn(scanner->next, "\"[]{},");
    if (*token == '\0') {
        return false;
    }
    const char *last = *token == '"' ? fp_json_string_end(token) : token;
    scanner->token = token;
    scanner->next = last + (*last != '\0');
    return true;
}

bool fp_json_token_starts_value(const fp_json_scanner *scanner) {
    return *scanner->token == '[' || *scanner->token == '{' || *scanner->token == ',';
}

bool fp_json_has_key(const char *text, const char *key) {
    const size_t length = strlen(key);
    int64_t depth = 0;
    for (fp_json_scanner scanner = {.next = text}; fp_json_scan(&scanner);) {
        const char *token = scanner.token;
        depth += (*token == '[' || *token == '{') - (*token == ']' || *token == '}');
        if (depth == 1 && *token == '"' && strncmp(token + 1, key, length) == 0 &&
            token[length + 1] == '"' && scanner.next[strspn(scanner.next, " \t\r\n")] == ':') {
            return true;
        }
    }
    return false;
}

static bool refuse_limit(fp_text text, const char *at, const char *what, int limit) {
    text.number = 1;
    for (const char *before = text.next; before < at; before++) {
        text.number += *before == '\n';
    }
    return fp_text_fail(&text, "%s than the limit of %d", what, limit);
}

static bool within_limits(fp_text text) {
    size_t values = 0;
    int64_t depth = 0;
    for (fp_json_scanner scanner = {.next = text.next}; fp_json_scan(&scanner);) {
        const char token = *scanner.token;
        values += fp_json_token_starts_value(&scanner);
        depth += (token == '[' || token == '{') - (token == ']' || token == '}');
        if (depth > FP_MAX_JSON_DEPTH) {
            return refuse_limit(text, scanner.token, "nested deeper", FP_MAX_JSON_DEPTH);
        }
        if (values > FP_MAX_JSON_VALUES) {
            return refuse_limit(text, scanner.token, "more values", FP_MAX_JSON_VALUES);
        }
    }
    return true;
}

/* jansson takes the text in pieces, between which the progress is reported. */
typedef struct piece_reader {
    const fp_input *input;
    fp_text text;
    bool cancelled;
} piece_reader;

static size_t next_piece(void *buffer, size_t capacity, void *context) {
    piece_reader *reader = context;
    fp_text *text = &reader->text;
    const size_t left = (size_t)(text->end - text->next);
    const double share = 1 - (double)left / (double)(reader->input->size + 1);
    reader->cancelled |= !fp_input_progress(reader->input, share, text->message);
    const size_t size = reader->cancelled ? 0 : left < capacity ? left : capacity;
    memcpy(buffer, text->next, size);
    text->next += size;
    return size;
}

/* What people write in JSON that it does not allow; NULL if the error is another. jansson gives the
 * position just after the token that it could not take. */
static const char *common_slip(const char *text, const json_error_t *error) {
    const enum json_error_code code = json_error_code(error);
    if (code == json_error_premature_end_of_input) {
        return "it ends too soon; is the file empty, or cut short?";
    }
    if (code == json_error_null_character || code == json_error_null_byte_in_key) {
        return "text with the character \\u0000, which Footpath cannot hold; take it out";
    }
    if (code != json_error_invalid_syntax && code != json_error_end_of_input_expected) {
        return NULL;
    }
    const char *token = text + (error->position > 0 ? error->position - 1 : 0);
    if (*token == '#' || (*token == '/' && (token[1] == '/' || token[1] == '*'))) {
        return "a comment, which JSON does not allow; take it out, or put it under \"user\"";
    }
    if (*token == '\'') {
        return "text in single quotes; JSON needs double ones";
    }
    const char *before = token;
    while (before > text && strchr(" \t\r\n", before[-1]) != NULL) {
        before--;
    }
    return (*token == ']' || *token == '}') && before > text && before[-1] == ','
               ? "a trailing comma before this bracket, which JSON does not allow; take it out"
               : NULL;
}

json_t *fp_json_parse(const fp_input *input, fp_message *message) {
    piece_reader reader = {.input = input};
    if (!fp_text_open(input, &reader.text, message) || !within_limits(reader.text)) {
        return NULL;
    }
    const char *text = reader.text.next;
    json_error_t error;
    errno = 0;
    json_t *value =
        json_load_callback(next_piece, &reader, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (reader.cancelled) {
        json_decref(value);
        return NULL;
    }
    /* jansson reports most failed allocations as bad syntax, or not at all. */
    if (value == NULL && errno == ENOMEM) {
        fp_fail_memory(message, input->path);
    } else if (value == NULL) {
        const bool encoding = json_error_code(&error) == json_error_invalid_utf8;
        const char *slip = common_slip(text, &error);
        fp_fail(message, "%s: line %d, column %d: not valid JSON: %s%s", input->path, error.line,
                error.column, slip ? slip : error.text, encoding ? "; save as UTF-8" : "");
    }
    return value;
}

bool fp_json_is_whole(const fp_input *input) {
    int64_t depth = 0;
    bool has_brackets = false;
    for (fp_json_scanner scanner = {.next = input->bytes}; fp_json_scan(&scanner);) {
        const char token = *scanner.token;
        depth += (token == '[' || token == '{') - (token == ']' || token == '}');
        has_brackets |= depth > 0;
    }
    if (has_brackets) {
        return depth <= 0 && strlen(input->bytes) == input->size;
    }
    fp_message ignored;
    json_t *scalar = fp_json_parse(input, &ignored);
    const bool is_whole = scalar != NULL;
    json_decref(scalar);
    return is_whole;
}

/* Returns the length of the number once it is as short as it can be. */
static size_t shorten_real(char *number, size_t length) {
    fp_number_text text = {""};
    double value = 0;
    memcpy(text.text, number, length < sizeof text.text ? length : 0);
    if (strchr(text.text, '.') == NULL || !fp_number_parse(text.text, &value)) {
        return length;
    }
    text = fp_number_format(value, 17);
    const size_t shorter = strlen(text.text);
    if (shorter >= length || strpbrk(text.text, ".e") == NULL) {
        return length;
    }
    memcpy(number, text.text, shorter);
    return shorter;
}

static void shorten_reals(char *line) {
    char *kept = line;
    for (const char *at = line; *at != '\0';) {
        const size_t digits = strspn(at, "0123456789+-.e");
        const size_t length = *at == '"'   ? (size_t)(fp_json_string_end(at) - at) + 1
                              : digits > 0 ? digits
                                           : 1;
        memmove(kept, at, length);
        kept += digits > 0 ? shorten_real(kept, length) : length;
        at += length;
    }
    *kept = '\0';
}

char *fp_json_line(const json_t *value) {
    const size_t size = json_dumpb(value, NULL, 0, JSON_ENCODE_ANY);
    char *line = size == 0 ? NULL : calloc(size + 1, 1);
    if (line == NULL || json_dumpb(value, line, size, JSON_ENCODE_ANY) != size) {
        free(line);
        return NULL;
    }
    shorten_reals(line);
    return line;
}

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
    return json_array_size(value) == 2 && fp_json_first_pair(value, first, second);
}

bool fp_json_first_pair(const json_t *value, int32_t *first, int32_t *second) {
    if (!is_whole(json_array_get(value, 0)) || !is_whole(json_array_get(value, 1))) {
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

void fp_json_put_bytes(FILE *out, const char *bytes, size_t size) {
    fputc('"', out);
    size_t written = 0;
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            fwrite(bytes + written, 1, i - written, out);
            fprintf(out, byte < ' ' ? "\\u%04x" : "\\%c", byte);
            written = i + 1;
        }
    }
    fwrite(bytes + written, 1, size - written, out);
    fputc('"', out);
}

void fp_json_put_string(FILE *out, const char *text) {
    fp_json_put_bytes(out, text, strlen(text));
}

void fp_json_put_key(FILE *out, const char *joint, const char *key) {
    fputs(joint, out);
    fp_json_put_string(out, key);
    fputs(": ", out);
}

void fp_json_put_text(FILE *out, const char *joint, const char *key, const char *text) {
    fp_json_put_key(out, joint, key);
    fp_json_put_string(out, text);
}

void fp_json_put_number(FILE *out, const char *joint, const char *key, double number) {
    fp_json_put_key(out, joint, key);
    fputs(fp_number_format(number, 17).text, out);
}

void fp_json_put_cell(FILE *out, const char *joint, const char *key, fp_cell cell) {
    fp_json_put_key(out, joint, key);
    fprintf(out, "[%d, %d]", cell.x, cell.y);
}
