/* Bringing a finished preparation up to date with edits, in place and in slices.
 *
 * The edits are taken in as boxes of cells. Each box gives seeds: the poses at both ends of every
 * move that it may have changed. The regions are repaired from the seeds (repair.c), and then the
 * columns of distances (repair_column.c). All of it reads the game's own unit, so the map may
 * change again between slices. That only adds seeds, at which everything is checked once more. */
#ifndef ENGINE_PREPARE_REPAIR_H
#define ENGINE_PREPARE_REPAIR_H

#include "prepare/preparation.h"
#include "queues.h"

typedef enum column_stage { STAGE_NONE, STAGE_RAISE, STAGE_PULL, STAGE_LOWER } column_stage;

/* Its lists hold packed poses. */
typedef struct repair {
    cell_box *boxes; /* those that have yet to give their seeds */
    size_t box_count, box_capacity;
    pose_list seeds;
    bool opens;     /* something has opened or got cheaper */
    bool given_up;  /* it is out of memory or rows, or preparing again would be quicker */
    uint64_t spent; /* steps */

    /* The regions: how many seeds each pass has seen, and the fill of a small one. */
    size_t joined, numbered;
    uint32_t first_fresh; /* a small region with a lower number may be out of date */
    pose_list fill;
    size_t filled;

    /* The columns: how many seeds those of each way have seen, and the round under way. */
    size_t seen[2];
    direction way;
    column_stage stage;
    size_t next_seed, end_seed, next_listed;
    pose_list doubted, cleared;
    heap open;
} repair;

/* edits.c */

void fp_watch_edits(fp_preparation *preparation, fp_unit *unit);

/* Allocates the copy. False when out of memory; free it in any case. */
bool fp_copy_begin(fp_preparation *preparation);
void fp_copy_free(fp_preparation *preparation);

/* Fills it in slices. With the last row it becomes the map as that is then. */
void fp_copy_rows(fp_preparation *preparation, uint64_t *steps);

/* False if the map has begun to store edges, heights or own costs since. */
bool fp_copy_has_every_plane(const fp_preparation *preparation);

/* Gives it the edits. Unless `boxes` is NULL, writes there the cells of each tile that had one. */
void fp_copy_edits(fp_preparation *preparation, cell_box *boxes);

/* repair.c */

/* Takes in any edits, and repairs. False if it has given up: the tables are then of no more use. */
bool fp_repair_advance(fp_preparation *preparation, uint64_t *steps);
void fp_repair_free(fp_preparation *preparation);
size_t fp_repair_bytes(const repair *work);

/* repair_column.c */

/* Works on the columns, and returns whether every one has seen every seed. */
bool fp_repair_columns(fp_preparation *preparation, uint64_t *steps);

static inline void add_pose(const fp_preparation *preparation, pose_list *list, uint32_t pose) {
    if (list_reserve(list, unit_allocator(preparation->unit), 1)) {
        list->poses[list->count++] = pose;
    } else {
        preparation->repair->given_up = true;
    }
}

#endif
