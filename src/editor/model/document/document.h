/* The open level, its undo history, and a log of what has changed in it.
 *
 * Changes gather in an open edit until that is committed as one undo step, or rolled back. A drag
 * previews its result by rolling back and painting again. Whatever is derived from the level
 * remembers the revision that it was made for, and asks the log what has changed since. */
#ifndef MODEL_DOCUMENT_H
#define MODEL_DOCUMENT_H

#include "base/planes.h"

#include <footpath/level.h>

typedef struct changes {
    cell_box cells;
    bool settings, whole_map;
} changes;

typedef struct change_batch {
    changes changed;
    uint64_t last_revision;
} change_batch;

enum { LOG_BATCHES = 1024 };

/* A ring. When it is full the oldest two batches merge, so a reader that is far behind may be told
 * of more changes than there were, but never of fewer. */
typedef struct change_log {
    change_batch batches[LOG_BATCHES];
    size_t first, count;
    bool batch_is_open;
} change_log;

void change_log_add(change_log *log, uint64_t revision, changes change);

/* Later changes go into a new batch. Call it before readers look. */
void change_log_end_batch(change_log *log);

changes change_log_since(const change_log *log, uint64_t revision);

/* Past this, the oldest steps are dropped. The newest is kept whatever its size. */
enum { HISTORY_BUDGET_MIB = 256 };

/* Cells in a row that all held one byte of a plane and now hold another. */
typedef struct cell_run {
    unsigned first : 28, plane : 4;
    uint16_t length;
    uint8_t before, after;
} cell_run;

/* Applying an edit swaps what it holds with what the level has, so it both undoes and redoes. */
typedef struct edit {
    cell_run *runs;
    size_t run_count, run_capacity;
    fp_level *settings; /* all but the map, or NULL */
    fp_map *map;        /* a map in place of the level's, or NULL; the runs belong to the older */
    uint8_t *touched;   /* a bit for each cell, while the edit is open: see document_touch */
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

/* An id for the level as the applied steps leave it. */
uint64_t history_current_id(const history *steps);

void history_forget_undone(history *steps);

enum { MAX_PANES = 4 };

typedef struct document {
    fp_level *level;
    uint64_t revision; /* rises with every change */
    bool out_of_memory;
    bool was_unlinked; /* by an edit to the cells, since this was last cleared */

    edit open;
    bool holds_open_edit; /* commits do nothing, so that all a dialog does is one step */
    history history;
    uint64_t saved_id; /* of the last edit that the file has */

    change_log log;
    fp_unit *units[MAX_PANES];
    fp_preparation *preparations[MAX_PANES]; /* dropped with the unit */
    size_t unit_updates;                     /* writes since a unit was last asked for */
} document;

/* Takes the level, and forgets the old one and its history. */
void document_reset(document *doc, fp_level *level);
void document_free(document *doc);

bool document_is_modified(const document *doc);
void document_mark_saved(document *doc, bool saved);

/* Cells off the map are ignored. A kind of 0 in `kinds` leaves its cell alone. */
void document_paint(document *doc, fp_cell first, int32_t length, uint8_t kind);
void document_write(document *doc, fp_cell first, int32_t length, const uint8_t *kinds);

/* The same for any plane, in which every byte counts. */
void document_fill_plane(document *doc, int32_t plane, fp_cell first, int32_t length, uint8_t byte);
void document_write_plane(document *doc, int32_t plane, fp_cell first, int32_t length,
                          const uint8_t *bytes);

/* Sets the kinds for leaving the cell by this side, and for coming back. An edge that is not
 * between two cells of the map is ignored. */
void document_set_edge(document *doc, cell_side edge, uint8_t out, uint8_t back);

/* True only the first time that the open edit asks about this cell, which must be on the map. */
bool document_touch(document *doc, fp_cell cell);
bool document_has_touched(const document *doc, fp_cell cell);

/* The level, for changing anything but its map; NULL when out of memory. */
fp_level *document_edit_settings(document *doc);

/* After one of these the open edit may not change the map again. The document takes ownership. */
void document_replace_map(document *doc, fp_map *map);
void document_replace_level(document *doc, fp_level *level);

/* Drops the edges, since each grid has its own sides. */
void document_set_grid(document *doc, fp_grid grid);

/* Replaces a linked level's map and terrain by those of `applied`, and destroys that. They are
 * derived from the source map, so this is not an undo step. Returns how far the level's places have
 * moved. */
fp_cell document_take_cells(document *doc, fp_level *applied);

bool document_has_open_edit(const document *doc);
bool document_is_editing_cells(const document *doc);

/* An edit to the cells of a linked level also unlinks it. */
void document_commit(document *doc);
void document_roll_back(document *doc);

/* False if there is nothing to undo or redo. */
bool document_undo(document *doc);
bool document_redo(document *doc);

/* A unit of the level prepared on its map, valid until the document changes. */
fp_error document_unit(document *doc, size_t pane, size_t unit, const fp_unit **prepared);

/* The nearest cell at which the unit fits, or the pose's own if there is none within 256. */
fp_cell nearest_fit(const fp_unit *unit, fp_pose pose);

/* The same for a unit of the level. If it fits nowhere near, the nearest cell at which it is at
 * least wholly on the map, if there is one. */
fp_cell document_nearest_fit(document *doc, size_t unit, fp_pose pose);

bool hangs_off_map(const fp_level *level, size_t unit, fp_pose pose);

void document_drop_preparation(document *doc, size_t pane);

/* Brings a copy of the level, made at `revision`, up to date by copying only what has changed. */
bool document_update_copy(const document *doc, fp_level **copy, uint64_t *revision);

#endif
