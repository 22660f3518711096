/* The legend turns an import's labels into walls and terrain: by the format's default, as far as
 * the options leave it. Nothing here reads a file. */
#ifndef FORMATS_LEGEND_H
#define FORMATS_LEGEND_H

#include <formats/import.h>
#include <level/source.h>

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
    bool has_edges; /* it shuts edges, or some sides of its cells */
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

/* The grid on which cells keep their neighbours when they are all moved by `shift`. */
fp_grid fp_shifted_grid(fp_grid grid, fp_cell shift);

/* If the default legend makes a wall of this cell, adds a warning that says why, and which option
 * would make it floor. */
void fp_legend_advise_on_start(const fp_import *import, const fp_load_options *options,
                               fp_cell start, fp_message *message);

/* Adding `value` to the list of `option` settles a doubt. */
typedef struct fp_remedy {
    const char *caption; /* a few words, such as "Make them walls" */
    const char *option;  /* such as "--accept" */
    char value[256];
} fp_remedy;

typedef struct fp_suggestion {
    char sentence[320]; /* names no file and no option */
    fp_remedy remedies[2];
    size_t remedy_count;
} fp_suggestion;

enum { FP_MAX_SUGGESTIONS = 8 };

typedef struct fp_suggestions {
    fp_suggestion items[FP_MAX_SUGGESTIONS];
    size_t count;
} fp_suggestions;

/* The legend's warnings under these options, as data; none after an error. It takes as long as
 * fp_legend_level. */
void fp_legend_suggest(const fp_import *import, const fp_load_options *options,
                       fp_suggestions *suggestions);

/* `options` owns its texts. False, and no change, when out of memory. */
bool fp_options_follow(fp_load_options *options, const fp_remedy *remedy);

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
