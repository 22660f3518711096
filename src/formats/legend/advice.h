/* The legend's warnings. Where a default is a guess, each names the option that would settle it. */
#ifndef FORMATS_LEGEND_ADVICE_H
#define FORMATS_LEGEND_ADVICE_H

#include "legend/ruling.h"

#include <platform/compiler.h>

/* Set the first four fields and leave the rest zero. Then note each label of each layer. */
typedef struct fp_advice {
    const fp_import *import;
    const fp_load_options *options;
    fp_message *message;
    bool is_declared[FP_KINDS]; /* the level had this terrain already, so it is no guess */

    bool has_walls, has_sure_walls; /* a small collision shape alone is no sure sign of one */
    bool has_marked_walls;          /* by something else than a collision shape */
    const char *property;           /* one that sounds like a wall's, and makes none */
    const char *layer_name;         /* the same of a layer */
    fp_message guesses;
    size_t guess_count, unknown_cells;
    struct {
        bool has_effect, blocks, has_tiles;
        size_t idle_objects, lines;
    } layer;
} fp_advice;

void fp_advice_note(fp_advice *advice, const fp_layer *layer, const fp_label *label,
                    const fp_ruling *ruling, uint8_t kind);
void fp_advice_end_layer(fp_advice *advice, const fp_layer *layer, const fp_ruling *ruling);
void fp_advice_finish(fp_advice *advice);

/* Fails if --accept has a word that is no doubt's. */
bool fp_check_accepted(const fp_import *import, const fp_load_options *options,
                       fp_message *message);

/* Adds a warning after those that the message has. */
FP_PRINTF(3, 4)
void fp_warn(fp_message *message, const char *path, const char *format, ...);

/* For after "the": tile layers are: "A", "B"; the layers of objects are: "C" */
fp_message fp_layer_names(const fp_import *import);

#endif
