/* The changes to a level that panels and dialogs make. Each is one undo step, and says in the
 * status line why if it cannot be made. Units and routes mean the selected ones. */
#ifndef MODEL_LEVEL_CHANGES_H
#define MODEL_LEVEL_CHANGES_H

#include "editor.h"

/* Part of a drag, which commits it. A level with no route gets one. */
void place_end(editor *ed, fp_cell cell, bool start);

void change_level_name(editor *ed, const char *name);
void change_grid(editor *ed, fp_grid grid);
void change_rules(editor *ed, fp_rules rules);

/* `side` is 0, 1 or 2 on each axis: the cells keep to the start, the middle or the end. */
void change_size(editor *ed, int32_t width, int32_t height, fp_cell side);

void add_terrain(editor *ed);
void remove_terrain(editor *ed, uint8_t kind);
void change_terrain(editor *ed, const fp_terrain *wanted);

void add_unit(editor *ed);
void remove_unit(editor *ed);
void choose_unit(editor *ed, size_t unit);

/* The name may be borrowed; `extra` is ignored. */
void change_unit(editor *ed, const fp_level_unit *wanted);
void change_shape(editor *ed, const char *name);

/* Part of a drag, which commits it. */
void draw_shape_cell(editor *ed, fp_offset offset, bool covered);

void add_route(editor *ed);
void remove_route(editor *ed);
void change_route(editor *ed, const fp_route *wanted);
void turn_start(editor *ed);

/* Clears the cells that the explanation names. */
void apply_repair(editor *ed);

/* Shows the generator's map as an open edit, for the dialog to commit or roll back. */
void preview_generated(editor *ed);

/* With one route from corner to corner; NULL when out of memory. */
fp_level *blank_level(fp_grid grid, int32_t width, int32_t height);

#endif
