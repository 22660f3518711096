/* Changes to the level as a whole, to its terrain and to its links. Each is one undo step, or says
 * in the status line why it cannot be made. */
#ifndef MODEL_MAP_H
#define MODEL_MAP_H

#include "state/state.h"

/* With one route from corner to corner; NULL when out of memory. */
fp_level *blank_level(fp_grid grid, int32_t width, int32_t height);

void change_level_name(editor *ed, const char *name);
void change_rules(editor *ed, fp_rules rules);
void change_grid(editor *ed, fp_grid grid);

/* `side` is 0, 1 or 2 on each axis: the cells keep to the start, the middle or the end. */
void change_size(editor *ed, int32_t width, int32_t height, fp_cell side);

/* Clears the cells and opens the edges that the explanation names. */
void apply_repair(editor *ed);

void change_description(editor *ed, const char *text);

/* While a tool for edges is chosen, these three are of edge terrain. */
void add_terrain(editor *ed);
void remove_terrain(editor *ed, uint8_t kind);
void change_terrain(editor *ed, const fp_terrain *wanted);

/* The selected link, which the rest change. NULL unless the link tool is chosen. */
const fp_link *editor_link(const editor *ed);

/* `wanted` may borrow its list of units from anything. */
void change_link(editor *ed, const fp_link *wanted);
void set_link_unit(editor *ed, size_t unit, bool may_take);
void remove_link(editor *ed);

#endif
