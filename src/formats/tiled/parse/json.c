#include "tiled/parse/json.h"

#include "json/scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct json_condenser {
    fp_tiled_node file;
    fp_tiled_text text;
    fp_tiled_buffer out;
    size_t copied; /* how much of the text `out` stands for */
} json_condenser;

/* Puts [offset, length] in place of the list that opens at `open`, and keeps its line breaks so
 * that later errors name the right line. Returns the index of the last byte used. */
static size_t replace_list(json_condenser *condenser, size_t open) {
    const char *bytes = condenser->text.bytes;
    const size_t length = strcspn(bytes + open + 1, "[]{}\"");
    const size_t close = open + 1 + length;
    if (bytes[close] != ']') {
        return open;
    }
    char span[48];
    const int span_size = snprintf(span, sizeof span, "[%zu,%zu", open + 1, length);
    fp_tiled_append(condenser->file, &condenser->out, bytes + condenser->copied,
                    open - condenser->copied);
    fp_tiled_append(condenser->file, &condenser->out, span, (size_t)span_size);
    for (size_t at = open; at < close; at++) {
        if (bytes[at] == '\n') {
            fp_tiled_append(condenser->file, &condenser->out, "\n", 1);
        }
    }
    condenser->copied = close;
    return close;
}

static bool condense(json_condenser *condenser) {
    const fp_tiled_text text = condenser->text;
    bool after_data_key = false;
    fp_json_scanner scanner = {.next = text.bytes};
    while (!fp_tiled_failed(condenser->file) && fp_json_scan(&scanner)) {
        if (fp_json_token_starts_value(&scanner)) {
            fp_tiled_admit(condenser->file, 1);
        }
        if (*scanner.token == '[' && after_data_key) {
            const size_t open = (size_t)(scanner.token - text.bytes);
            scanner.next = text.bytes + replace_list(condenser, open) + 1;
        }
        after_data_key = strncmp(scanner.token, "\"data\"", 6) == 0;
    }
    return !fp_tiled_failed(condenser->file) &&
           fp_tiled_append(condenser->file, &condenser->out, text.bytes + condenser->copied,
                           text.size - condenser->copied);
}

json_t *fp_tiled_parse_json(fp_tiled_node file, fp_tiled_text text) {
    json_condenser condenser = {.file = file, .text = text};
    json_t *root = NULL;
    if (condense(&condenser)) {
        const fp_source source = {
            .path = file.file, .bytes = condenser.out.bytes, .size = condenser.out.size};
        fp_message error = {{0}};
        root = fp_json_parse(&source, &error);
        if (!root) {
            fp_tiled_fail_with(file.reader, &error);
        }
    }
    free(condenser.out.bytes);
    return root;
}
