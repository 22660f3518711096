/* Load options that own their texts, and changes to the legend in them. */
#ifndef FORMATS_LEGEND_OPTIONS_H
#define FORMATS_LEGEND_OPTIONS_H

#include <formats/import.h>
#include <level/source.h>

typedef enum fp_choice {
    FP_CHOOSE_DEFAULT, /* takes back an earlier choice */
    FP_CHOOSE_WALL,
    FP_CHOOSE_FLOOR,
    FP_CHOOSE_COST
} fp_choice;

/* Makes every cell with this label a wall, floor or terrain, and leaves all others as they are.
 * `options` owns its texts, as after fp_options_copy. False, and no change, when out of memory. */
bool fp_options_choose_label(fp_load_options *options, const fp_import *import,
                             const fp_layer *layer, const fp_label *label, fp_choice choice,
                             double cost);

/* Takes the label off the lists of a linked level's terrains, so that their costs no longer follow
 * it. False when out of memory. */
bool fp_level_release_label(fp_level *level, const fp_layer *layer, const fp_label *label);

/* Adds the layer to `ignore_layers`, or takes it out. */
bool fp_options_ignore_layer(fp_load_options *options, const fp_layer *layer, bool ignored);

bool fp_options_ignores_layer(const fp_load_options *options, const fp_layer *layer);

/* Rewrites the options in terms that outlast edits to the map: tiles by tileset and id, and the
 * project's level by name. */
bool fp_options_make_lasting(fp_load_options *options, const fp_import *import);

/* Takes out each entry that names what the map lacks. */
bool fp_options_drop_unmatched(fp_load_options *options, const fp_import *import);

#endif
