/* Tiled's XML and JSON files as one kind of tree: the JSON one, into which XML is translated.
 *
 * Lists of tile ids stay out of the tree, where each would take 40 bytes. A "data" member is
 * [offset, length], a span of fp_tiled_cell_text, or in JSON also a base64 string.
 *
 * Errors are sticky: the first is kept, and from then on values are harmless defaults. So a caller
 * reads what it needs and checks fp_tiled_failed once, before it acts. */
#ifndef FORMATS_TILED_TREE_H
#define FORMATS_TILED_TREE_H

#include "builder.h"
#include "json_input.h"

#include <level/words.h>
#include <platform/compiler.h>

typedef struct fp_tiled_text {
    const char *bytes;
    size_t size;
} fp_tiled_text;

typedef struct fp_tiled_buffer {
    char *bytes;
    size_t size, capacity;
} fp_tiled_buffer;

/* One map being read, with the tilesets and templates that it refers to. */
typedef struct fp_tiled_reader {
    fp_builder *builder; /* has the message, and whether it is an error */
    fp_tiled_text json_text;
    fp_tiled_buffer xml_cell_text;
    json_t *referenced; /* trees by path */
    size_t value_count;
    uint64_t referenced_bytes;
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

/* Valid until the next fp_tiled_open_reference. */
fp_tiled_text fp_tiled_cell_text(const fp_tiled_reader *reader);

/* The root of the file that `from` names under `key`. If that file is missing, the node is absent
 * and the import is marked incomplete. */
fp_tiled_node fp_tiled_open_reference(fp_tiled_node from, const char *key, const char *kind);

static inline bool fp_tiled_failed(fp_tiled_node node) {
    return node.reader->builder->failed;
}

/* How a message about the node begins: its file, line and name, and a colon. */
fp_message fp_tiled_place_text(fp_tiled_node node);

/* These return false. */
FP_PRINTF(2, 3)
bool fp_tiled_fail(fp_tiled_node node, const char *format, ...);
bool fp_tiled_out_of_memory(fp_tiled_node node);
bool fp_tiled_fail_with(fp_tiled_reader *reader, const fp_message *error);

FP_PRINTF(2, 3)
void fp_tiled_warn(fp_tiled_node node, const char *format, ...);

/* Counts values against one limit for the map and its referenced files. */
bool fp_tiled_count_values(fp_tiled_node node, size_t values);

/* Keeps a NUL after the bytes. */
bool fp_tiled_append(fp_tiled_node file, fp_tiled_buffer *buffer, const char *bytes, size_t size);

/* Typed members and custom properties of a node. A number may also be spelled as a string, as in
 * XML. An absent value gives the fallback; so does one of the wrong type or range, after an error.
 */

/* A member or a custom property. */
typedef struct fp_tiled_field {
    fp_tiled_node owner;
    const char *key;
    const json_t *value; /* NULL if absent */
} fp_tiled_field;

/* The object `json` within `parent`, called by its name, if it has one. */
fp_tiled_node fp_tiled_child(fp_tiled_node parent, json_t *json, const char *kind);

/* Whatever the letter case, and the spaces round the node's name. */
bool fp_tiled_is_named(fp_tiled_node node, const char *name);

/* A list, or NULL, which jansson takes for an empty one. */
json_t *fp_tiled_list(fp_tiled_node node, const char *key);

fp_tiled_field fp_tiled_member(fp_tiled_node node, const char *key);

/* The same, but absence is an error. */
fp_tiled_field fp_tiled_required(fp_tiled_node node, const char *key);

/* The name may be in any letter case. */
fp_tiled_field fp_tiled_property(fp_tiled_node node, const char *name);

/* Visits the node's own properties, and then the members of those that are classes. */
void fp_tiled_visit_properties(fp_tiled_node node, void visit(void *context, fp_tiled_field field),
                               void *context);

const char *fp_tiled_string(fp_tiled_field field, const char *fallback);
double fp_tiled_number(fp_tiled_field field, double least, double most, double fallback);
int64_t fp_tiled_integer(fp_tiled_field field, int64_t least, int64_t most, int64_t fallback);
int fp_tiled_word(fp_tiled_field field, fp_vocabulary vocabulary, int fallback);

/* A position or size in pixels; 0 if absent. */
double fp_tiled_pixels(fp_tiled_field field);

/* The index of the value among the words, which end with NULL. The first is the fallback. */
size_t fp_tiled_choice(fp_tiled_field field, const char *const *words);

/* True for true and 1, also as text in any letter case. */
bool fp_tiled_is_true(fp_tiled_field field);

/* Whether it is true in that sense, or is false or "false". */
bool fp_tiled_is_flag(const json_t *value);

/* For the member "visible", which is true when absent. */
bool fp_tiled_is_visible(fp_tiled_field field);

/* A number that affects only the art, so that a bad one is not an error. */
double fp_tiled_art_number(fp_tiled_node node, const char *key, double fallback);

#endif
