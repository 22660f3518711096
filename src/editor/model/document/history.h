/* The steps that can be undone and redone. */
#ifndef MODEL_HISTORY_H
#define MODEL_HISTORY_H

#include <footpath/level.h>

/* Past this, the oldest steps are dropped. The newest is kept whatever its size. */
enum { HISTORY_BUDGET_MIB = 256 };

/* Cells in a row that all held one kind and now hold another. */
typedef struct cell_run {
    uint32_t first;
    uint16_t length;
    uint8_t before, after;
} cell_run;

/* Applying an edit swaps what it holds with what the level has, so it both undoes and redoes. */
typedef struct edit {
    cell_run *runs;
    size_t run_count, run_capacity;
    fp_level *settings; /* all but the map, or NULL */
    fp_map *map;        /* a map of another size, or NULL; the runs belong to the older one */
    bool regrids;
    bool replaces_level;
    fp_grid grid;
    uint64_t id;
    size_t bytes; /* of memory, as last measured */
} edit;

typedef struct history {
    edit *edits; /* the first `applied` can be undone, and the rest redone */
    size_t applied, count, capacity;
    uint64_t dropped_id; /* of the last step that was dropped for the budget, or 0 */
} history;

/* Call it after a swap, which changes what the edit holds. */
void edit_measure(edit *step);
void edit_free(edit *step);

/* Takes the edit, in place of any that were undone. False, and no change, when out of memory. */
bool history_add(history *steps, edit *step);
void history_free(history *steps);

/* Names the state that the applied steps lead to. */
uint64_t history_current_id(const history *steps);

void history_forget_undone(history *steps);

#endif
