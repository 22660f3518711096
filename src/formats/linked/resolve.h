/* Gives a linked level the cells of its source. */
#ifndef FORMATS_LINKED_RESOLVE_H
#define FORMATS_LINKED_RESOLVE_H

#include "common/source.h"

#include <formats/linked.h>

void fp_reach_cell(fp_reach *reach, fp_cell cell);
void fp_reach_heading(fp_reach *reach, double heading);

/* Makes a level with the settings of `base`. `file` is the level's own file, and says how to go
 * about it. Warnings are added to those in `message`. */
bool fp_link_resolve(const fp_source *file, const fp_level *base, const fp_reach *reach,
                     fp_level **level, fp_message *message);

#endif
