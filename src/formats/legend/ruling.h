/* What the legend makes of one layer or label, and for what reason. */
#ifndef FORMATS_LEGEND_RULING_H
#define FORMATS_LEGEND_RULING_H

#include <formats/legend.h>

typedef enum fp_reason {
    FP_BY_NOTHING,
    FP_BY_FORMAT,
    FP_BY_GUESS,
    FP_BY_LAYER_NAME,
    FP_BY_LAYER_PROPERTY,
    FP_BY_LAYER_COST,
    FP_BY_CLASS,
    FP_BY_PROPERTY,
    FP_BY_SHAPE,
    FP_BY_OWN_COST,
    FP_BY_REPLACEMENT, /* the default's wall, but options choose the walls */
    FP_BY_OPTION
} fp_reason;

typedef struct fp_ruling {
    fp_effect effect;
    double cost;
    fp_reason reason;
    const char *detail; /* the name, property or option; for the format, the whole clause */
    const char *error;  /* set if the ruling cannot be acted on */
    bool is_ignored;    /* by --ignore-layers */
    bool has_edges;     /* the label's edges and sides count */
    bool decides;       /* as in fp_traits, unless an option has overruled that */
    /* For the terrain that it makes. A cost of 1 is plain floor unless it has a symbol. */
    const char *name; /* NULL or empty to name it by its cost */
    uint8_t symbol;
    bool has_color;
    uint32_t color;
} fp_ruling;

/* Whether the format's layers, names and properties tell its walls. In the others, each label has
 * a fixed meaning. */
bool fp_has_free_labels(const fp_import *import);

bool fp_is_wall_property(const char *name);

/* The options, which may be NULL, less those for layers and properties if the format has none. */
fp_load_options fp_options_for(const fp_import *import, const fp_load_options *options);

/* Whether options take the place of the default walls. */
bool fp_options_choose_walls(const fp_load_options *options);

fp_ruling fp_rule_layer(const fp_import *import, const fp_load_options *options,
                        const fp_layer *layer);

/* `of_layer` is the layer's own ruling. */
fp_ruling fp_rule_label(const fp_import *import, const fp_load_options *options,
                        const fp_layer *layer, const fp_ruling *of_layer, const fp_label *label);

bool fp_ruling_blocks(const fp_ruling *ruling);

#endif
