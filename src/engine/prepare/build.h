/* The work of a preparation, which can stop and go on at any step. It reads only a unit of its own,
 * on the preparation's copy of the map.
 *
 * First it works out where that unit fits. Then it finds the regions, gives each pose its row, and
 * if the unit can jump lists its jumps (regions.c). Then, for each column, it floods from one
 * landmark of every region at once, copies the distances into the rows, and chooses the next
 * landmarks (distances.c). */
#ifndef ENGINE_PREPARE_BUILD_H
#define ENGINE_PREPARE_BUILD_H

#include "prepare/preparation.h"
#include "queues.h"

typedef enum build_phase {
    PHASE_COPY, /* reads the game's map */
    PHASE_UNIT,
    PHASE_CLEAR,
    PHASE_REGIONS,
    PHASE_PATTERNS,
    PHASE_ROOM, /* for the rows */
    PHASE_CORNER_ROWS,
    PHASE_OTHER_ROWS,
    PHASE_JUMPS,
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

typedef struct build {
    build_phase phase;
    size_t position; /* how far the phase has got */
    fp_unit *unit;
    pose_graph graph;
    prepared_tables *tables;
    uint32_t wanted_columns;

    /* By pose index: the short moves from it, and LONG_MOVES if any begins or ends there. */
    uint16_t *short_moves;
    uint32_t *poses; /* pose indices: a region's as it is filled, and later by row */

    /* Finding regions. */
    size_t filled, queued;
    size_t region_capacity;
    bool jumps;                       /* the unit can, and there will be landmarks */
    uint64_t list_count;              /* what a table of its jumps would have */
    uint64_t price_bits, price_count; /* of the poses' straight steps, for their geometric mean */

    /* Finding patterns. */
    struct surroundings *known;
    uint64_t uneven_count, open_count; /* poses beside another cost, and beside no wall */

    /* Flooding. */
    uint32_t column;
    uint32_t *nearness; /* by pose index: FAR less the distance, so that 0 is not reached */
    ring open;
    bool in_waves;
    pose_list waves[3];               /* in place of the ring */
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

build_fn fp_fill_unit, fp_clear_planes, fp_find_regions, fp_find_patterns, fp_make_room_for_rows,
    fp_assign_rows, fp_list_jumps;
build_fn fp_open_sources, fp_measure_distances, fp_fill_column;

/* Once the regions are found, chooses the unit of distance and the width of the buckets. */
void fp_distances_init(build *work);

/* The memory of the tables, but for what grows with the rows. */
size_t fp_index_bytes(const build *work);

static inline const fp_allocator *build_allocator(const build *work) {
    return unit_allocator(work->unit);
}

/* A power of two near the price of a straight step on most of the map. */
static inline uint64_t usual_price(const build *work) {
    return (uint64_t)1 << (work->price_count == 0 ? 0 : work->price_bits / work->price_count);
}

static inline void enter_phase(build *work, build_phase phase) {
    work->phase = phase;
    work->position = 0;
}

#endif
