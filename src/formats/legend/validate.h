/* Checks the legend's options against a map, so that a mistake in one is never ignored. */
#ifndef FORMATS_LEGEND_VALIDATE_H
#define FORMATS_LEGEND_VALIDATE_H

#include "legend/advice.h"
#include "legend/lists.h"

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
