/* The level's units, and the footprint of the one that is chosen for editing. */
#ifndef VIEW_UNIT_SECTION_H
#define VIEW_UNIT_SECTION_H

#include "app_state.h"

/* Takes the height that there is down to `bottom`. */
void run_unit_section(app *program, rect *area, int bottom);

/* Changes `unit`, which is a draft. True if it did. */
bool turning_checkbox(app *program, rect area, const char *label, fp_level_unit *unit);

#endif
