#include "json/text.h"

#include "common/text.h"
#include "json/scan.h"

#include <errno.h>
#include <level/message.h>
#include <level/words.h>
#include <stdlib.h>
#include <string.h>

static bool refuse_limit(fp_text text, const char *at, const char *what, int limit) {
    text.number = 1;
    for (const char *before = text.next; before < at; before++) {
        text.number += *before == '\n';
    }
    return fp_text_fail(&text, "%s than the limit of %d", what, limit);
}

/* jansson builds the whole tree before we see any of it, so its size is judged from the text. */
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
    const fp_source *source;
    fp_text text;
    bool cancelled;
} piece_reader;

static size_t next_piece(void *buffer, size_t capacity, void *context) {
    piece_reader *reader = context;
    fp_text *text = &reader->text;
    const size_t left = (size_t)(text->end - text->next);
    const double share = 1 - (double)left / (double)(reader->source->size + 1);
    reader->cancelled |= !fp_source_progress(reader->source, share, text->message);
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

json_t *fp_json_parse(const fp_source *source, fp_message *message) {
    piece_reader reader = {.source = source};
    if (!fp_text_open(source, &reader.text, message) || !within_limits(reader.text)) {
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
        fp_fail_memory(message, source->path);
    } else if (value == NULL) {
        const bool encoding = json_error_code(&error) == json_error_invalid_utf8;
        const char *slip = common_slip(text, &error);
        fp_fail(message, "%s: line %d, column %d: not valid JSON: %s%s", source->path, error.line,
                error.column, slip ? slip : error.text, encoding ? "; save as UTF-8" : "");
    }
    return value;
}

bool fp_json_is_whole(const fp_source *source) {
    int64_t depth = 0;
    bool has_brackets = false;
    for (fp_json_scanner scanner = {.next = source->bytes}; fp_json_scan(&scanner);) {
        const char token = *scanner.token;
        depth += (token == '[' || token == '{') - (token == ']' || token == '}');
        has_brackets |= depth > 0;
    }
    if (has_brackets) {
        return depth <= 0 && strlen(source->bytes) == source->size;
    }
    fp_message ignored;
    json_t *scalar = fp_json_parse(source, &ignored);
    const bool is_whole = scalar != NULL;
    json_decref(scalar);
    return is_whole;
}

/* jansson gives every real 17 digits, which turns 0.1 into 0.10000000000000001. Returns the length
 * of the number once it is as short as it can be. */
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
