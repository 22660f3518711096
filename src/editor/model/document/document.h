/* The open level, and every change to it. Changes gather in an open edit until it is committed as
 * one undo step, or rolled back, which is how a drag shows its result before it ends. */
#ifndef MODEL_DOCUMENT_H
#define MODEL_DOCUMENT_H

#include "document/change_log.h"
#include "document/history.h"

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
    fp_preparation *preparations[MAX_PANES]; /* each goes with its unit, and when a cell changes */
    size_t patches;                          /* of the units, since they were last asked for */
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

/* Takes a linked level's cells and terrain from `laid`, and destroys that. It is not an edit. */
void document_take_cells(document *doc, fp_level *laid);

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

void document_drop_preparation(document *doc, size_t pane);

/* Brings a copy of the level, made at `revision`, up to date by copying only what has changed. */
bool document_update_copy(const document *doc, fp_level **copy, uint64_t *revision);

#endif
