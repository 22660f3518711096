/* Tiled's XML and JSON files as one kind of tree: the JSON one, into which XML is translated.
 *
 * Lists of tile ids stay out of the tree, where each would take 40 bytes. A "data" member is
 * [offset, length], a span of fp_tiled_cell_text, or in JSON also a base64 string.
 *
 * Errors are sticky: the first is kept, and from then on values are harmless defaults. So a caller
 * reads what it needs and checks fp_tiled_failed once, before it acts. */
#ifndef FORMATS_TILED_PARSE_TREE_H
#define FORMATS_TILED_PARSE_TREE_H

#include "import/builder.h"
#include "json/text.h"

#include <platform/compiler.h>

typedef struct fp_tiled_text {
    const char *bytes;
    size_t size;
} fp_tiled_text;

typedef struct fp_tiled_buffer {
    char *bytes;
    size_t size, capacity;
} fp_tiled_buffer;

/* One map being read, with the tilesets and templates that it links to. */
typedef struct fp_tiled_reader {
    fp_builder *builder; /* has the message, and whether it is an error */
    fp_tiled_text json_text;
    fp_tiled_buffer xml_cell_text;
    json_t *linked; /* trees by path */
    size_t value_count;
    uint64_t linked_bytes;
} fp_tiled_reader;

/* A part of a tree, which may be absent, and what to call it in a message. */
typedef struct fp_tiled_node {
    fp_tiled_reader *reader;
    json_t *json;
    const char *file;
    const char *kind; /* "layer", "tile" and so on */
    const char *name; /* or NULL */
    json_t *defaults; /* where it inherits properties from, or NULL */
} fp_tiled_node;

typedef enum fp_tiled_syntax { FP_TILED_XML, FP_TILED_JSON } fp_tiled_syntax;

/* Begins a reader. The caller calls fp_tiled_close in any case. */
fp_tiled_node fp_tiled_open(fp_tiled_reader *reader, fp_builder *builder, fp_tiled_syntax syntax);
void fp_tiled_close(fp_tiled_node map);

/* Valid until the next fp_tiled_follow. */
fp_tiled_text fp_tiled_cell_text(const fp_tiled_reader *reader);

/* The root of the file that `from` names under `key`. If that file is not there, the node is
 * absent, with a warning. */
fp_tiled_node fp_tiled_follow(fp_tiled_node from, const char *key, const char *kind);

static inline bool fp_tiled_failed(fp_tiled_node node) {
    return node.reader->builder->failed;
}

/* The root of a file, for an error that has no nearer place. */
fp_tiled_node fp_tiled_file(fp_tiled_reader *reader, const char *path);

/* How a message about the node begins: its file, line and name, and a colon. */
fp_message fp_tiled_place_text(fp_tiled_node node);

/* These return false. */
FP_PRINTF(2, 3)
bool fp_tiled_fail(fp_tiled_node node, const char *format, ...);
bool fp_tiled_out_of_memory(fp_tiled_node node);
bool fp_tiled_fail_with(fp_tiled_reader *reader, const fp_message *error);

FP_PRINTF(2, 3)
void fp_tiled_warn(fp_tiled_node node, const char *format, ...);

/* Counts values against one limit for the map and its linked files. */
bool fp_tiled_admit(fp_tiled_node node, size_t values);

/* Keeps a NUL after the bytes. */
bool fp_tiled_append(fp_tiled_node file, fp_tiled_buffer *buffer, const char *bytes, size_t size);

#endif
