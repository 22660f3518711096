/* The legend turns an import's labels into walls and terrain. It is the format's default, as far as
 * the options leave it. Nothing here reads a file. */
#ifndef FORMATS_LEGEND_H
#define FORMATS_LEGEND_H

#include <formats/import.h>

typedef enum fp_effect {
    FP_EFFECT_NONE, /* the cell stays as the layers below have it, or floor */
    FP_EFFECT_COST, /* floor if that is 1; it may be FP_IMPASSABLE */
    FP_EFFECT_WALL
} fp_effect;

typedef struct fp_meaning {
    fp_effect effect;
    double cost;
    bool is_chosen; /* by an option, and not by the default */
    bool is_guess;  /* the default does not know this label */
    char why[160];  /* a clause, such as: its property "solid" is true */
} fp_meaning;

/* `options` may be NULL throughout. */
fp_meaning fp_label_meaning(const fp_import *import, const fp_load_options *options,
                            const fp_layer *layer, const fp_label *label);

/* What the layer makes of the labels that have no meaning of their own. */
fp_meaning fp_layer_meaning(const fp_import *import, const fp_load_options *options,
                            const fp_layer *layer);

/* The level that the file gives under these options, with its own rules and routes. `message` is
 * set as by fp_level_load. */
bool fp_legend_level(const fp_import *import, const fp_load_options *options, fp_level **level,
                     fp_message *message);

/* Like that, but with all the settings of `base`, whose map is not looked at. Its terrain keeps its
 * characters and colours, and takes the costs that the legend gives. The map is padded with wall to
 * at least `least_width` by `least_height`. */
bool fp_legend_level_over(const fp_import *import, const fp_load_options *options,
                          const fp_level *base, int32_t least_width, int32_t least_height,
                          fp_level **level, fp_message *message);

/* If the default legend makes a wall of this cell, adds a warning that says why, and which option
 * would make it floor. */
void fp_legend_advise_on_start(const fp_import *import, const fp_load_options *options,
                               fp_cell start, fp_message *message);

#endif
