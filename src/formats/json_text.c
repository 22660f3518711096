#include "json_text.h"

#include "message.h"
#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Returns the closing quote, or the end of the line or text if there is none. */
static const char *end_of_string(const char *quote) {
    const char *at = quote + 1 + strcspn(quote + 1, "\"\\\n");
    while (at[0] == '\\' && at[1] != '\0') {
        at += 2 + strcspn(at + 2, "\"\\\n");
    }
    return at;
}

/* jansson builds the whole tree before we see any of it, so its size is judged from the text. */
static bool within_limits(fp_text text) {
    size_t values = 0;
    int64_t depth = 0;
    text.number = 1;
    for (const char *at = text.next; at < text.end; at++) {
        if (*at == '"') {
            at = end_of_string(at);
        }
        const bool opens = *at == '[' || *at == '{';
        text.number += *at == '\n';
        values += opens || *at == ',';
        depth += opens - (*at == ']' || *at == '}');
        if (depth > FP_MAX_JSON_DEPTH) {
            return fp_text_fail(&text, "nested deeper than the limit of %d", FP_MAX_JSON_DEPTH);
        }
        if (values > FP_MAX_JSON_VALUES) {
            return fp_text_fail(&text, "more values than the limit of %d", FP_MAX_JSON_VALUES);
        }
    }
    return true;
}

/* When jansson 2.14 cannot grow its buffer for a token, it drops a byte and carries on. Handing
 * over the text in pieces lets us stop it before it closes that string, or reads a number and so
 * clears errno. */
static size_t feed(void *buffer, size_t capacity, void *context) {
    fp_text *text = context;
    if (errno == ENOMEM) {
        return (size_t)-1;
    }
    size_t count = text->next < text->end ? 1 : 0;
    while (count > 0 && count < capacity && text->next[count] != '\0' && text->next[count] != '"' &&
           (text->next[count] < '0' || text->next[count] > '9')) {
        count++;
    }
    memcpy(buffer, text->next, count);
    text->next += count;
    return count;
}

/* Leaves errno at ENOMEM if that is why it failed. */
static json_t *parse(fp_text text, json_error_t *error) {
    errno = 0;
    json_t *value =
        json_load_callback(feed, &text, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, error);
    if (errno == ENOMEM) {
        json_decref(value);
        errno = ENOMEM;
        return NULL;
    }
    return value;
}

json_t *fp_json_parse(const fp_source *source, fp_message *message) {
    fp_text text;
    if (!fp_text_open(source, &text, message) || !within_limits(text)) {
        return NULL;
    }
    json_error_t error;
    json_t *value = parse(text, &error);
    if (value == NULL && errno == ENOMEM) {
        fp_fail_memory(message, source->path);
    } else if (value == NULL) {
        const bool encoding = json_error_code(&error) == json_error_invalid_utf8;
        fp_fail(message, "%s: line %d, column %d: not valid JSON: %s%s", source->path, error.line,
                error.column, error.text, encoding ? "; save as UTF-8" : "");
    }
    return value;
}

static char *line_with_digits(const json_t *value, size_t digits) {
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits);
    const size_t size = json_dumpb(value, NULL, 0, flags);
    char *line = size == 0 ? NULL : calloc(size + 1, 1);
    if (line != NULL && json_dumpb(value, line, size, flags) != size) {
        free(line);
        return NULL;
    }
    return line;
}

char *fp_json_line(const json_t *value) {
    /* 15 digits keep 0.1 short; only 17 keep every double. */
    for (size_t digits = 15; digits <= 17; digits++) {
        char *line = line_with_digits(value, digits);
        if (line == NULL) {
            return NULL;
        }
        json_t *again = parse((fp_text){.next = line, .end = line + strlen(line)}, NULL);
        const bool same = json_equal(again, value);
        json_decref(again);
        if (same) {
            return line;
        }
        free(line);
    }
    return NULL;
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
