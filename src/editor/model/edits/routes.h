/* Changes to the selected route, and to the unit that is chosen for editing. Each is one undo
 * step, or says in the status line why it cannot be made. */
#ifndef MODEL_ROUTES_H
#define MODEL_ROUTES_H

#include "state/state.h"

/* These leave the edit open, for the drag to commit. edit_route gives the route to change, or NULL
 * when out of memory. The other two add a route if the level has none. */
fp_route *edit_route(editor *ed);
void place_start(editor *ed, fp_cell cell);
void place_goal(editor *ed, size_t index, fp_cell cell);

/* When a drag ends on a named thing of the source, these tie the start or the goal to it. */
void attach_start(editor *ed);
void attach_goal(editor *ed, size_t index);

/* Makes a goal that a name gave a bare cell, and returns its new index. */
size_t detach_goal(editor *ed, size_t index);

/* The name that a start or goal on this cell would be tied to, or NULL. `count` gets how many
 * things have it. */
const char *name_at_cell(const editor *ed, fp_cell cell, size_t *count);

void add_route(editor *ed);
void duplicate_route(editor *ed);
void remove_route(editor *ed);

/* `goal` stands for the first of several goals. */
void change_route(editor *ed, const fp_route *wanted);
void turn_start(editor *ed);

/* Goes to the next heading, and after the last to any. */
void turn_goal(editor *ed);

/* Says in the status line which way the unit starts, or must arrive. */
void tell_of_heading(editor *ed, bool start);

void add_unit(editor *ed);
void remove_unit(editor *ed);

/* Such a unit would swing round its corner if its footprint turned with it. */
bool is_square_block(const fp_level *level, size_t unit);

/* The name may be borrowed; `extra` is ignored. */
void change_unit(editor *ed, const fp_level_unit *wanted);
void change_shape(editor *ed, const char *name);

/* A drag that draws the footprint is one undo step. */
void begin_drawing_shape(editor *ed);
void draw_shape_cell(editor *ed, fp_offset offset, bool covered);
void end_drawing_shape(editor *ed);

/* Within the open edit, moves each start at which this unit no longer fits, and says so. */
void keep_starts_fitting(editor *ed, size_t unit);

/* Says that this many links, goals and blocked cells have gone off the map, unless none has. */
void tell_of_lost_places(editor *ed, size_t count);

#endif
