#include "json/text.h"

#include "common/text.h"
#include <level/message.h>
#include <level/words.h>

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

static size_t longest_token(fp_text text) {
    size_t longest = 0;
    for (const char *at = text.next; at < text.end;) {
        const size_t length =
            *at == '"' ? (size_t)(end_of_string(at) - at) + 1 : strcspn(at, "\"[]{},: \t\r\n");
        longest = length > longest ? length : longest;
        at += length > 0 ? length : 1;
    }
    return longest;
}

/* When jansson 2.14 cannot grow its buffer for a token, it drops a byte and carries on, and crashes
 * if that byte ended the token. So it is given ["primer", text], where the primer is longer than
 * any token of the text. The buffer grows only within the primer, where we can still stop. */
typedef struct Feed {
    struct {
        const char *bytes; /* NULL for the primer's letters */
        size_t size;
    } parts[5];
    size_t part, done;
} Feed;

static size_t feed_part(void *buffer, size_t capacity, void *context) {
    Feed *feed = context;
    if (errno == ENOMEM || feed->part == sizeof feed->parts / sizeof *feed->parts) {
        return 0;
    }
    const char *bytes = feed->parts[feed->part].bytes;
    const size_t left = feed->parts[feed->part].size - feed->done;
    const size_t count = left < capacity ? left : capacity;
    if (bytes == NULL) {
        memset(buffer, 'x', count);
    } else {
        memcpy(buffer, bytes + feed->done, count);
    }
    feed->done = count == left ? 0 : feed->done + count;
    feed->part += count == left;
    return count;
}

/* Leaves errno at ENOMEM if that is why it failed. */
static json_t *parse(fp_text text, json_error_t *error) {
    const size_t size = (size_t)(text.end - text.next);
    /* The buffer grows at powers of two, so an odd length keeps the closing quote clear of it. */
    const size_t primer = longest_token(text) | 1;
    Feed feed = {.parts = {{"[\"", 2}, {NULL, primer}, {"\",", 2}, {text.next, size}, {"]", 1}}};
    errno = 0;
    json_t *pair = json_load_callback(feed_part, &feed, JSON_REJECT_DUPLICATES, error);
    json_t *value = json_array_size(pair) == 2 ? json_incref(json_array_get(pair, 1)) : NULL;
    json_decref(pair);
    if (value != NULL || errno == ENOMEM) {
        return value;
    }
    /* The error's place and words must be those of the text alone. */
    return json_loadb(text.next, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, error);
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
        return NULL;
    }
    if (value == NULL) {
        const bool encoding = json_error_code(&error) == json_error_invalid_utf8;
        fp_fail(message, "%s: line %d, column %d: not valid JSON: %s%s", source->path, error.line,
                error.column, error.text, encoding ? "; save as UTF-8" : "");
    }
    return value;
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
        const size_t length = *at == '"'   ? (size_t)(end_of_string(at) - at) + 1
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
