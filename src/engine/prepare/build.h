/* The work of a preparation, which can stop and go on at any step. It reads only a unit of its own,
 * on the preparation's copy of the map.
 *
 * First it finds the regions, gives each pose its row, and if the unit can jump marks the diagonals
 * (regions.c). Then, for each column, it floods from one landmark of every region at once, copies
 * the distances into the rows, and chooses the next landmarks (distances.c). */
#ifndef ENGINE_PREPARE_BUILD_H
#define ENGINE_PREPARE_BUILD_H

#include "moves/prices.h"
#include "prepare/preparation.h"
#include "queues.h"

typedef enum build_phase {
    PHASE_REGIONS,
    PHASE_CORNER_ROWS,
    PHASE_OTHER_ROWS,
    PHASE_DIAGONALS,
    PHASE_SOURCES,
    PHASE_FLOOD,
    PHASE_COLUMN,
    PHASE_DONE,
    PHASE_OUT_OF_MEMORY
} build_phase;

/* How far a pose is from its region's landmarks so far. The sum is in sixteenths. */
typedef struct remoteness {
    uint32_t nearest, sum;
} remoteness;

typedef struct wave {
    uint32_t *poses; /* indices */
    size_t count, capacity;
} wave;

typedef struct build {
    build_phase phase;
    size_t position; /* how far the phase has got */
    fp_unit *unit;
    pose_graph graph;
    prices table;
    prepared_tables *tables;
    uint32_t wanted_columns;

    /* By pose index: the short moves from it, and LONG_MOVES if any begins or ends there. */
    uint16_t *short_moves;
    uint32_t *poses; /* pose indices: a region's as it is filled, and later by row */

    /* Finding regions. */
    size_t filled, queued;
    size_t region_capacity;
    uint32_t small_count, row_count, corner_count;

    /* Flooding. */
    uint32_t column;
    uint32_t *nearness; /* by pose index: FAR less the distance, so that 0 is not reached */
    ring open;
    bool in_waves;
    wave waves[3];                    /* in place of the ring */
    uint32_t entry_steps[STEP_COUNT]; /* what a step adds to an entry of theirs */
    pruning pruning;
    int bucket_shift;
    uint32_t bucket; /* the lowest that may be in use */

    /* Choosing a region's next landmark. */
    remoteness *remote; /* by row */
    uint32_t region, best_row;
    uint64_t best_score;
    uint32_t joined; /* how many of its poses the last landmark has a way to and from */
} build;

/* Each phase takes from `steps` what it uses, and sets the next phase when it is done. */
typedef void build_fn(build *work, uint64_t *steps);

build_fn fp_find_regions, fp_assign_rows, fp_mark_diagonals;
build_fn fp_open_sources, fp_measure_distances, fp_fill_column;

/* Chooses the unit of distance and the width of the buckets. */
void fp_distances_init(build *work);

static inline const fp_allocator *build_allocator(const build *work) {
    return unit_allocator(work->unit);
}

static inline void enter_phase(build *work, build_phase phase) {
    work->phase = phase;
    work->position = 0;
}

#endif
