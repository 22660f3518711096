/* The lists that the legend's options hold: entries between commas. */
#ifndef FORMATS_LEGEND_LISTS_H
#define FORMATS_LEGEND_LISTS_H

#include <formats/import.h>

/* A piece of a list, without the spaces round it. */
typedef struct fp_entry {
    const char *text;
    size_t length;
} fp_entry;

/* Whether the list, which may be NULL, has an entry. */
bool fp_list_is_given(const char *list);

/* Moves `*at`, which may be NULL, past the next entry. False at the end. */
bool fp_list_next(const char **at, fp_entry *entry);

/* Whatever the letter case, and the spaces round the name. */
bool fp_entry_is_name(fp_entry entry, const char *name);

/* Whether it is the name of the layer with these traits, or of one of its groups. */
bool fp_entry_names_layer(fp_entry entry, const fp_traits *traits);
bool fp_list_names_layer(const char *list, const fp_traits *traits);

/* Whether it is a whole number, or a range such as 20-25. */
bool fp_entry_range(fp_entry entry, int64_t *first, int64_t *last);

/* Cuts "ground#12" in two. False if there is no hash after the first character. */
bool fp_entry_tile(fp_entry entry, fp_entry *tileset, fp_entry *ids);

bool fp_entry_is_text(fp_entry entry, const char *text);

/* The entry that names just this label; only in this layer, unless that is NULL. */
fp_message fp_label_entry(const fp_layer *layer, const fp_label *label);

/* An entry is a label, a range, or a pattern with stars. "tileset#" before it makes it one of that
 * tileset's ids, and "Layer:" before all keeps it to that layer. `layer` may be NULL. */
bool fp_entry_names_label(fp_entry entry, const fp_layer *layer, const fp_label *label);
bool fp_list_names_label(const char *list, const fp_layer *layer, const fp_label *label);

/* Cuts "3=2.5" in two. False if there is no equals sign. */
bool fp_entry_split(fp_entry entry, fp_entry *labels, fp_entry *value);

/* Whether it is a number, which need not be whole. */
bool fp_entry_number(fp_entry entry, double *number);

/* The value that the last entry for this label gives it. False if none is for it. */
bool fp_list_value(const char *list, const fp_layer *layer, const fp_label *label, fp_entry *value);

/* Whether any option names the label with this text. */
bool fp_options_name_label(const fp_load_options *options, const char *text);

#endif
