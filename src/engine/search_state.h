#ifndef ENGINE_SEARCH_STATE_H
#define ENGINE_SEARCH_STATE_H

#include "goal.h"
#include "heap.h"
#include "records.h"
#include "ring.h"

/* What the one loop is specialised on. */
typedef struct search_mode {
    bool plain;        /* f = g + the exact estimate or none, and the newest tie first */
    bool ring;         /* rather than the heap */
    bool short_prices; /* plain, on squares, and the estimate's prices fit 16 bits */
    bool hex, mixed, turns, jumps, wide;
} search_mode;

/* A pose that one expansion reaches by a jump. */
typedef struct jump {
    uint32_t pose;
    uint32_t last_move;
    uint64_t cost;
    uint64_t previous_g;
} jump;

struct fp_search {
    search_mode mode;
    records nodes;
    ring buckets;
    heap sorted;
    goal_set target;

    const fp_unit *unit;
    layer fixed_layer; /* of the start's heading: a copy is one load nearer */
    ptrdiff_t index_steps[STEP_COUNT];
    uint32_t pose_steps[STEP_COUNT];
    uint64_t narrow_limit; /* the g past which records must widen */
    uint64_t pushes, expanded;
    int tie_shift; /* makes an estimate fit a heap entry's tie */

    /* The latest expansion. A move's previous g counts only if it is among the changed. */
    uint32_t last_pose, changed_moves;
    bool last_was_wide;
    uint64_t previous_g[MOVE_COUNT];
    jump *jumps;
    size_t jump_count;
    fp_successor *successors;
    size_t successor_capacity; /* of `jumps` too */

    fp_status status;
    fp_query query;
    uint64_t map_edits;
    prices table;
};

/* The open lists hold a pose in 29 bits. */
enum { COORDINATE_BITS = 13 };
_Static_assert(FP_MAX_SIDE == 1 << COORDINATE_BITS, "a coordinate must fit its bits");

static inline uint32_t pack_pose(fp_pose pose) {
    return (uint32_t)(pose.cell.x | pose.cell.y << COORDINATE_BITS |
                      pose.heading << 2 * COORDINATE_BITS);
}

static inline fp_pose unpack_pose(uint32_t pose) {
    return (fp_pose){
        {(int32_t)(pose % FP_MAX_SIDE), (int32_t)((pose >> COORDINATE_BITS) % FP_MAX_SIDE)},
        (int32_t)(pose >> 2 * COORDINATE_BITS)};
}

FP_ALWAYS_INLINE size_t record_index(const fp_search *search, search_mode mode, fp_pose pose) {
    const size_t cell = plane_index(search->unit, pose.cell);
    if (mode.jumps) {
        return packed_record(&search->nodes, cell);
    }
    return cell + (mode.turns ? (size_t)pose.heading * search->unit->plane : 0);
}

/* Opens the start. False when out of memory. */
bool fp_expand_start(fp_search *search);

/* Expands up to `steps` poses, and sets the status if the search ends. */
void fp_expand(fp_search *search, uint64_t steps);

/* Fills `jumps` with the jump points that follow a pose reached by this move. */
void fp_jump_from(fp_search *search, uint32_t pose, move arrived_by);

#endif
