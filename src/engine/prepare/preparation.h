/* The inside of a preparation, and what it knows of each pose once it is finished.
 *
 * A region is a set of poses that moves join, whichever way they lead. Each region that is large
 * enough has landmarks of its own, and each of its poses has a row: its distance to or from each
 * landmark, side by side, so that an estimate reads one cache line. A region's rows are
 * consecutive, and poses that lie close have rows that lie close. Spare rows follow, for the poses
 * that edits bring into a region. */
#ifndef ENGINE_PREPARE_PREPARATION_H
#define ENGINE_PREPARE_PREPARATION_H

#include "moves/prices.h"
#include "prepare/jump_table.h"
#include "prepare/patterns.h"

#include <footpath/preparation.h>

enum {
    LARGE_REGION = 64,          /* poses */
    SMALL_REGION = 1 << 30,     /* marks a region's number, where there is no row */
    FAR = (1 << 30) - (1 << 24) /* the distance of what is not reached, and the limit of all */
};

typedef struct large_region {
    uint32_t first_row, end_row;
    uint32_t size;        /* in rows, with the spare ones and those of regions that it took over */
    uint32_t merged_into; /* the number of the region that took it over, or 0 */
    uint32_t landmarks[FP_MAX_LANDMARKS]; /* by column, as pose indices */
} large_region;

typedef struct prepared_tables {
    /* By pose index: its row from 1, or SMALL_REGION plus a number from 0. 0 if it does not fit,
     * though a pose keeps a row once it has one. */
    uint32_t *row_of;

    large_region *regions; /* the large ones */
    uint32_t region_count, small_count;
    uint32_t *block_regions; /* of the first of each LARGE_REGION rows */
    uint32_t *spare_regions; /* of each spare row; within `block_regions` */
    uint32_t first_spare, row_count, row_capacity;

    uint32_t *distances; /* within `block`, at a cache line; a full row may be read from any row */
    void *block;
    uint32_t columns;

    /* If a move may cost more one way, columns come in pairs: to a landmark, then from it. */
    bool paired;
    bool one_way;   /* a move may have no way back */
    bool saturated; /* FAR may also stand for a longer distance */
    bool split;     /* something has closed, so a large region may be in several parts */

    /* What is being repaired, and must not be read. The columns have a bit each. */
    bool unsound_regions;
    uint32_t unsound_columns;

    /* What repairs have cost the landmarks: how many more distances are FAR, and how many poses are
     * in a region that has none of its own. */
    int64_t lost_distances, strays;

    jump_table jumps;
    pattern_table patterns;

    /* A distance of 1 is 2^shift of these prices. */
    prices table;
    int shift;
} prepared_tables;

/* A price as a distance. Rounded down, so that a distance never exceeds the true one. */
FP_ALWAYS_INLINE uint64_t coarse(const prepared_tables *tables, uint64_t price) {
    return (price - (tables->shift > 0 && price > 0)) >> tables->shift;
}

/* The way that a column's moves are followed from its landmark. */
static inline direction column_way(const prepared_tables *tables, size_t column) {
    return tables->paired && column % 2 == 0 ? BACKWARD : FORWARD;
}

static inline bool is_sound(const prepared_tables *tables, size_t column) {
    return column < tables->columns && !(tables->unsound_columns >> column & 1);
}

static inline bool is_row(uint32_t row) {
    return row - 1 < SMALL_REGION - 1;
}

static inline const uint32_t *row_distances(const prepared_tables *tables, uint32_t row) {
    return &tables->distances[(size_t)row * tables->columns];
}

/* From 1, for any value of `row_of`; the large regions come first. A block of rows meets at most
 * two regions. */
static inline uint32_t region_number(const prepared_tables *tables, uint32_t row) {
    if (!is_row(row)) {
        return row == 0 ? 0 : tables->region_count + (row - SMALL_REGION) + 1;
    }
    uint32_t region = row < tables->first_spare ? tables->block_regions[row / LARGE_REGION]
                                                : tables->spare_regions[row - tables->first_spare];
    region += row < tables->first_spare && row >= tables->regions[region].end_row;
    while (tables->regions[region].merged_into != 0) {
        region = tables->regions[region].merged_into - 1;
    }
    return region + 1;
}

/* How many cells and crossings differ from the copy's. One that has opened is cheaper too, and one
 * that has closed is dearer. */
typedef struct cell_changes {
    size_t cheaper, dearer, opened, closed;
} cell_changes;

/* Where the copy differs from the map, in tiles of 8x8 cells. */
typedef struct edit_log {
    uint16_t *marks; /* by tile: a bit for each column that has an edit, then for each row */
    uint32_t *tiles; /* those that are marked */
    size_t tile_count;
    int32_t rows_copied; /* changes are counted only once that is all of them */
} edit_log;

struct fp_preparation {
    /* Written only on the game's thread: by edits, restarts and repairs. */
    map_watcher watcher;
    const fp_unit *unit;
    fp_preparation_def def;
    uint64_t revision; /* rises when distances that a search may be using change */
    cell_changes changes;
    edit_log edits;
    struct repair *repair; /* NULL unless one is under way */

    fp_map *copy; /* read by edits and by fp_preparation_advance */
    pose_graph graph;
    pruning pruning;

    /* Written by fp_preparation_advance, which may have a thread of its own. */
    struct build *work; /* NULL once it has ended */
    bool ready;
    prepared_tables tables;
    size_t table_bytes;
};

static inline bool has_edits(const fp_preparation *preparation) {
    return preparation->changes.cheaper + preparation->changes.dearer > 0;
}

/* Whether its sound columns are lower bounds on the map as it is now. */
static inline bool preparation_is_usable(const fp_preparation *preparation) {
    return preparation->ready && preparation->changes.cheaper == 0;
}

/* Whether what had no path on the copy still has none, for a search that starts at this heading. */
bool fp_preparation_has_regions(const fp_preparation *preparation, int32_t heading);

/* Whether its poses are those of a search that starts at this heading. */
bool fp_preparation_covers(const fp_preparation *preparation, int32_t heading);

/* For the files of prepare/. */

/* The memory of a copy of this map, with its edit_log. */
size_t fp_copy_bytes(const fp_map *map);

static inline void spend(uint64_t *steps, uint64_t used) {
    *steps -= used < *steps ? used : *steps;
}

typedef struct pose_list {
    uint32_t *poses;
    size_t count, capacity;
} pose_list;

/* False when out of memory. */
static inline bool list_reserve(pose_list *list, const fp_allocator *allocator, size_t more) {
    if (list->count + more < list->capacity) {
        return true;
    }
    const size_t capacity = 2 * (list->count + more) + 64;
    uint32_t *poses =
        fp_reallocate(allocator, list->poses, list->capacity, capacity, sizeof *poses);
    if (poses != NULL) {
        *list = (pose_list){poses, list->count, capacity};
    }
    return poses != NULL;
}

#endif
