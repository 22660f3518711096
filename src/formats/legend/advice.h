/* What the legend tells the user: mistakes in its options, and warnings where a default is a guess.
 * Each warning names the option that would settle it. */
#ifndef FORMATS_LEGEND_ADVICE_H
#define FORMATS_LEGEND_ADVICE_H

#include "builder.h"
#include "legend/lists.h"
#include "legend/ruling.h"

#include <platform/compiler.h>

/* Set the first five fields and leave the rest zero. Then note each label of each layer. */
typedef struct fp_advice {
    const fp_import *import;
    const fp_load_options *options;
    fp_message *message;
    fp_suggestions *suggestions; /* or NULL */
    bool is_declared[FP_KINDS];  /* the level had this terrain already, so it is no guess */

    bool has_walls, has_sure_walls; /* a small collision shape alone is no sure sign of one */
    bool has_marked_walls;          /* by something else than a collision shape */
    const char *property;           /* one that sounds like a wall's, and makes none */
    const char *layer_name;         /* the same of a layer */
    /* A property or a label's name that all but says so. It is in doubt even beside other walls. */
    const char *sure_property;
    fp_message flagged; /* the labels that have such a property, as costs that make them walls */
    char sure_label[FP_MAX_LABEL_LENGTH + 1];
    int64_t open_ground; /* in layers called the ground: the open cells, less the walls */
    fp_message guesses, guessed_walls, guessed_floors; /* for the warning, and for its remedies */
    const char *guess_why;                             /* the last reason that they give */
    size_t guess_count, unknown_cells;
    bool has_open_gaps; /* the first layer is of gaps, and nothing says what they are */
    size_t holes;       /* cells with no tile, if any can be entered from the ground */
    struct {
        bool has_effect, blocks, may_be_roof, has_tiles;
    } layer;
} fp_advice;

void fp_advice_note(fp_advice *advice, const fp_layer *layer, const fp_label *label,
                    const fp_ruling *ruling, uint8_t kind);
void fp_advice_end_layer(fp_advice *advice, const fp_layer *layer, const fp_ruling *ruling);

/* `cells` has the kind of each cell of the layers, and `blocks` says which kinds are impassable.
 * It overwrites `cells`. */
void fp_advice_find_holes(fp_advice *advice, uint8_t *cells, const bool *blocks);
void fp_advice_finish(fp_advice *advice);

/* Adds a warning after those that the message has. */
FP_PRINTF(3, 4)
void fp_warn(fp_message *message, const char *path, const char *format, ...);

/* One application of the legend. */
typedef struct fp_legend_job {
    const fp_import *import;
    fp_load_options options;
    fp_level *level;
    fp_matching *matching; /* NULL unless the level is linked */
    fp_message *message;
} fp_legend_job;

/* Sets the message to an error, or adds warnings to it. */
bool fp_legend_validate(const fp_legend_job *job);

/* For something that the level or its options name and the map lacks. */
FP_PRINTF(2, 3)
void fp_report_unmatched(const fp_legend_job *job, const char *format, ...);

/* Whether the map has this label, or could get it by painting alone. */
bool fp_is_plausible(const fp_import *import, fp_entry entry);

/* The same for an entry that is not on the map, and may be no range or pattern. */
bool fp_may_be_one_label(const fp_import *import, fp_entry entry);

bool fp_has_layer(const fp_import *import, fp_entry name);
bool fp_has_flag(const fp_import *import, fp_entry name);

/* Takes "Layer:" off the entry, if the map has that layer. */
bool fp_take_layer(const fp_import *import, fp_entry *entry);

#endif
