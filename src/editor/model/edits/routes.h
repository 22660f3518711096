/* Changes to the selected route. */
#ifndef MODEL_ROUTES_H
#define MODEL_ROUTES_H

#include "state/state.h"

/* Part of a drag, which commits it. A level with no route gets one. */
void place_end(editor *ed, fp_cell cell, bool start);

void add_route(editor *ed);
void remove_route(editor *ed);
void change_route(editor *ed, const fp_route *wanted);
void turn_start(editor *ed);

#endif
