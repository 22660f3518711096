/* A linked level's source, and load options that own their texts, as a source's do. */
#ifndef LEVEL_SOURCE_H
#define LEVEL_SOURCE_H

#include <footpath/level.h>

enum { FP_OPTION_TEXTS = 8 };

/* The texts of the options by index, with their keys in a level file: "wall_layers" and so on. */
const char *fp_option_key(size_t index);
const char *fp_option_text(const fp_load_options *options, size_t index);
const char **fp_option_slot(fp_load_options *options, size_t index);

/* False when out of memory, with nothing to free. */
bool fp_options_copy(const fp_load_options *options, fp_load_options *copy);
void fp_options_free(fp_load_options *options);

/* Puts `text`, which is from malloc or NULL, in a slot of owned options, and frees what was there.
 */
void fp_option_replace(const char **slot, const char *text);

/* Gives the level a copy of `wanted`, which may borrow from its present source. False, and no
 * change, when out of memory. */
bool fp_level_set_source(fp_level *level, const fp_level_source *wanted);

#endif
