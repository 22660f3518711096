/* The poses that a query can visit, and the two numbers that a pose goes by.
 *
 * Its index is dense, for arrays with an item for each pose: a plane for each heading, and in it
 * the cell's place in the unit's bitmaps. Its packed form holds the coordinates themselves, for
 * queues, since it unpacks without a division. A step adds a constant to either. */
#ifndef ENGINE_MOVES_POSES_H
#define ENGINE_MOVES_POSES_H

#include "fit/unit.h"

enum { COORDINATE_BITS = 13, PACKED_POSE_BITS = 2 * COORDINATE_BITS + 3 };
_Static_assert(FP_MAX_SIDE == 1 << COORDINATE_BITS, "a coordinate must fit its bits");

typedef struct pose_graph {
    const fp_unit *unit;
    layer first_layer; /* of the first heading; a copy saves the search loop a load */
    ptrdiff_t index_steps[STEP_COUNT];
    uint32_t packed_steps[STEP_COUNT];

    /* A unit that does not turn has only the heading of its start. */
    int32_t first_heading, last_heading;
    uint32_t heading_stride; /* 0 if there is one heading */
    uint32_t pose_count;     /* of indices, those of the border included */

    uint32_t other_moves; /* BOTH_TURNS and LONG_MOVES, if the unit has them */
    int32_t run;          /* the steps of an arc; 0 if the unit turns in place, or not at all */
} pose_graph;

void fp_graph_init(pose_graph *graph, const fp_unit *unit, int32_t start_heading);

/* Takes any pose. */
static inline bool graph_holds(const pose_graph *graph, fp_pose pose) {
    return map_holds(graph->unit->map, pose.cell) && pose.heading >= graph->first_heading &&
           pose.heading <= graph->last_heading;
}

/* For a pose on the map, or one step off it. The cells of a row have consecutive indices. */
static inline uint32_t pose_index(const pose_graph *graph, fp_pose pose) {
    return (uint32_t)plane_index(graph->unit, pose.cell) +
           (uint32_t)pose.heading * graph->heading_stride;
}

fp_pose fp_indexed_pose(const pose_graph *graph, uint32_t index);

/* For a pose on the map. */
static inline uint32_t pack_pose(fp_pose pose) {
    return (uint32_t)(pose.cell.x | pose.cell.y << COORDINATE_BITS |
                      pose.heading << 2 * COORDINATE_BITS);
}

static inline fp_pose unpack_pose(uint32_t packed) {
    return (fp_pose){
        {(int32_t)(packed % FP_MAX_SIDE), (int32_t)((packed >> COORDINATE_BITS) % FP_MAX_SIDE)},
        (int32_t)(packed >> 2 * COORDINATE_BITS)};
}

/* What a step adds to an index, and what `count` of them add to a packed pose. With a constant step
 * these fold away; the graph's tables hold them for one that varies. */
FP_ALWAYS_INLINE ptrdiff_t index_step(size_t stride, move step) {
    return step_y[step] * (ptrdiff_t)stride + step_x[step];
}

FP_ALWAYS_INLINE uint32_t packed_step(move step, int32_t count) {
    return (uint32_t)((step_y[step] * FP_MAX_SIDE + step_x[step]) * count);
}

static inline bool poses_equal(fp_pose a, fp_pose b) {
    return a.cell.x == b.cell.x && a.cell.y == b.cell.y && a.heading == b.heading;
}

#endif
