/* The open level, and every change to it. Changes gather in an open edit until it is committed as
 * one undo step, or rolled back, which is how a drag shows its result before it ends. */
#ifndef MODEL_DOCUMENT_H
#define MODEL_DOCUMENT_H

#include "cells.h"

#include <footpath/level.h>

enum { MAX_PANES = 2 };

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
    fp_grid grid;
    uint64_t id;
} edit;

/* Those who keep something derived from the level. */
typedef enum watcher {
    WATCHER_PANE,
    WATCHER_ANALYSIS = MAX_PANES,
    WATCHER_RECOVERY,
    WATCHER_COUNT
} watcher;

typedef struct changes {
    cell_box cells;
    bool settings, whole_map;
} changes;

typedef struct document {
    fp_level *level;
    uint64_t revision; /* rises with every change */
    bool out_of_memory;

    edit open;
    edit *history;
    size_t applied, history_count, history_capacity;
    uint64_t saved_id; /* of the last edit that the file has */

    changes unseen[WATCHER_COUNT];
    fp_unit *units[MAX_PANES];
    size_t patches; /* of the units, since they were last asked for */
} document;

/* Takes the level, and forgets the old one and its history. */
void document_reset(document *doc, fp_level *level);
void document_free(document *doc);

bool document_is_modified(const document *doc);
void document_mark_saved(document *doc, bool saved);

/* Cells off the map are ignored. A kind of 0 in `kinds` leaves its cell alone. */
void document_paint(document *doc, fp_cell first, int32_t length, uint8_t kind);
void document_write(document *doc, fp_cell first, int32_t length, const uint8_t *kinds);

/* The level, for changing anything but its map; NULL when out of memory. */
fp_level *document_edit_settings(document *doc);

/* Each is the last change to the map in its edit. The map or level given is taken. */
void document_replace_map(document *doc, fp_map *map);
void document_replace_level(document *doc, fp_level *level);
void document_set_grid(document *doc, fp_grid grid);

bool document_has_open_edit(const document *doc);
void document_commit(document *doc);
void document_roll_back(document *doc);

/* False if there is nothing to undo or redo. */
bool document_undo(document *doc);
bool document_redo(document *doc);

changes document_take_changes(document *doc, watcher who);

/* A unit of the level prepared on its map, valid until the document changes. */
fp_error document_unit(document *doc, size_t pane, size_t unit, const fp_unit **prepared);

/* Brings a watcher's own copy of the level up to date, at the cost of what changed. */
bool document_update_copy(document *doc, watcher who, fp_level **copy);

#endif
