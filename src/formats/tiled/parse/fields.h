/* Typed members and custom properties of a node. A number may also be spelled as a string, as in
 * XML. An absent value gives the fallback; so does one of the wrong type or range, after an error.
 */
#ifndef FORMATS_TILED_PARSE_FIELDS_H
#define FORMATS_TILED_PARSE_FIELDS_H

#include "tiled/parse/tree.h"

#include <level/words.h>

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

/* Whether it is that, or plainly false. */
bool fp_tiled_is_flag(const json_t *value);

/* For the member "visible", which is true when absent. */
bool fp_tiled_is_visible(fp_tiled_field field);

/* A number that only says how something looks, so that a bad one is no error. */
double fp_tiled_hint(fp_tiled_node node, const char *key, double fallback);

#endif
