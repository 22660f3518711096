/* Parses Tiled's JSON, after a pass that takes out the lists of tile ids. */
#include "tiled/parse/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Condenser {
    fp_tiled_node file;
    fp_tiled_text text;
    fp_tiled_buffer out;
    size_t copied; /* how much of the text `out` stands for */
} Condenser;

/* The index of the quote that closes the string opened at `at`, or the size of the text. */
static size_t string_end(fp_tiled_text text, size_t at) {
    for (at++; at < text.size && text.bytes[at] != '"'; at++) {
        at += text.bytes[at] == '\\' && at + 1 < text.size;
    }
    return at;
}

/* Puts [offset, length] in place of the list that opens at `open`, and keeps its line breaks so
 * that later errors name the right line. Returns the index of the last byte used. */
static size_t replace_list(Condenser *condenser, size_t open) {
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

static bool condense(Condenser *condenser) {
    const fp_tiled_text text = condenser->text;
    bool after_data_key = false;
    for (size_t at = 0; at < text.size && !condenser->file.reader->failed; at++) {
        const char symbol = text.bytes[at];
        if (symbol == '"') {
            after_data_key = strncmp(text.bytes + at, "\"data\"", 6) == 0;
            at = string_end(text, at);
        } else if (symbol == '[' || symbol == '{' || symbol == ',') {
            fp_tiled_admit(condenser->file, 1);
            at = symbol == '[' && after_data_key ? replace_list(condenser, at) : at;
            after_data_key = false;
        }
    }
    return !condenser->file.reader->failed &&
           fp_tiled_append(condenser->file, &condenser->out, text.bytes + condenser->copied,
                           text.size - condenser->copied);
}

json_t *fp_tiled_parse_json(fp_tiled_node file, fp_tiled_text text) {
    Condenser condenser = {.file = file, .text = text};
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
