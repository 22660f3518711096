/* Putting routes in a group, and scattering new ones. Each change is one undo step. */
#ifndef MODEL_GROUPS_H
#define MODEL_GROUPS_H

#include "state/state.h"

/* Puts the selected route in the group of this name, or with an empty name in none. */
void change_group(editor *ed, const char *name);

/* Takes the selected route out of its group, or else puts it in the level's first. */
void toggle_group(editor *ed);
void group_every_route(editor *ed);

enum { MOST_SCATTERED = 2000, SCATTERED_SIZES = 3 };

/* The label of a size that can be scattered, from the smallest. */
const char *scattered_size_name(fp_grid grid, size_t size);

/* Opens the dialog, and shows its units. */
void begin_scattering(editor *ed);

/* Shows the units as an open edit, in place of any that were scattered before. */
void preview_scattered(editor *ed, scattering wanted);

#endif
