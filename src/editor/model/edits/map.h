/* Changes to the level as a whole: its name, rules, grid and size. */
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

/* Clears the cells that the explanation names. */
void apply_repair(editor *ed);

void change_description(editor *ed, const char *text);

#endif
