/* The inside of a preparation. */
#ifndef ENGINE_PREPARE_PREPARATION_H
#define ENGINE_PREPARE_PREPARATION_H

#include "prepare/pruning.h"
#include "prepare/tables.h"

/* How many cells differ from the copy's. One that has opened is cheaper too, and one that has
 * closed is dearer. */
typedef struct cell_changes {
    size_t cheaper, dearer, opened, closed;
} cell_changes;

struct fp_preparation {
    /* The game's side: written by edits and restarts, and never read by fp_preparation_advance. */
    const fp_unit *unit;
    fp_preparation *next;
    fp_preparation **place; /* what points at this preparation in its unit's list */
    fp_preparation_def def;
    uint64_t restarts;
    cell_changes changes;

    fp_map *copy; /* read by both sides */
    pose_graph graph;
    pruning pruning;

    /* The work's side. */
    struct build *work; /* NULL once it has ended */
    bool ready;
    prepared_tables tables;
    size_t table_bytes;
};

/* Tells every preparation on the map that a row of cells is about to become these kinds. */
void fp_preparations_note(const fp_map *map, size_t first, const uint8_t *kinds, size_t count);

/* Whether its distances are lower bounds on the map as it is now. */
static inline bool preparation_is_usable(const fp_preparation *preparation) {
    return preparation->ready && preparation->changes.cheaper == 0;
}

/* Whether what had no path on the copy still has none, for a search that starts at this heading. */
bool fp_preparation_has_regions(const fp_preparation *preparation, int32_t heading);

/* Whether its poses are those of a search that starts at this heading. */
bool fp_preparation_covers(const fp_preparation *preparation, int32_t heading);

#endif
