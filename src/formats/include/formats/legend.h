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

/* How a linked level is matched with its source. All zeros is strict. */
typedef struct fp_matching {
    bool only_warns;      /* of names that the map lacks, as for a level file of format 2 */
    bool options_win;     /* the options have just been chosen, and replace a terrain's own cost */
    bool keeps_grid;      /* the grid has just been chosen, for the map as it is now */
    bool forgets;         /* what does not match is taken out of the level */
    bool is_new;          /* the level was made of this very import */
    fp_message unmatched; /* gets an error for each thing that does not match */
} fp_matching;

/* Declares in `level` the terrain that the legend makes, and paints its map with the import's top
 * left cell at `corner`, and wall round it. With no `corner` the map stays as it is. `matching` is
 * NULL unless the level is linked. `message` is set as by fp_level_load. */
bool fp_legend_apply(const fp_import *import, const fp_load_options *options, fp_matching *matching,
                     const fp_cell *corner, fp_level *level, fp_message *message);

void fp_fill_with_wall(fp_map *map);

/* If the default legend makes a wall of this cell, adds a warning that says why, and which option
 * would make it floor. */
void fp_legend_advise_on_start(const fp_import *import, const fp_load_options *options,
                               fp_cell start, fp_message *message);

#endif
