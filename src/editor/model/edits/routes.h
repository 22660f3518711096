/* Changes to the selected route. */
#ifndef MODEL_ROUTES_H
#define MODEL_ROUTES_H

#include "state/state.h"

/* Each is part of a drag, which commits it. The first gives the route to change, or NULL when out
 * of memory. With the others, a level with no route gets one. */
fp_route *edit_route(editor *ed);
void place_start(editor *ed, fp_cell cell);
void place_goal(editor *ed, size_t index, fp_cell cell);

void add_route(editor *ed);
void duplicate_route(editor *ed);
void remove_route(editor *ed);

/* `goal` stands for the first of several goals. */
void change_route(editor *ed, const fp_route *wanted);
void turn_start(editor *ed);

/* Through each heading, and then to any. */
void turn_goal(editor *ed);

/* Says in the status line which way the unit starts, or must arrive. */
void tell_of_heading(editor *ed, bool start);

#endif
