/* A search's working memory, which the files of this folder share. */
#ifndef ENGINE_SEARCH_STATE_H
#define ENGINE_SEARCH_STATE_H

#include "fit/overlay.h"
#include "prepare/bound.h"
#include "prepare/preparation.h"
#include "search/goal/estimate.h"
#include "search/goal/line.h"
#include "search/open/heap.h"
#include "search/open/ring.h"
#include "search/records.h"

_Static_assert((int)PACKED_POSE_BITS <= (int)POSE_BITS, "a pose must fit the heap's entries");
_Static_assert((int)MOVE_LONG <= (int)RECORD_MOVE, "a move's code must fit a record");

/* What the one loop is specialised on. */
typedef struct search_mode {
    bool plain;        /* f = g + the exact estimate or none, and the newest tie first */
    bool ring;         /* rather than the heap */
    bool short_prices; /* plain, on squares, and the estimate's prices fit 16 bits */
    bool hex, mixed, turns, jumps;
    bool landmarks; /* raise the estimate */
    bool pruned;    /* only with landmarks: see prepare/pruning.h */
    bool backward;  /* along the moves into a pose, for a flow field */
    bool wide;      /* g needs the records' second plane */

    /* Only the loop's most general copy has any of these. */
    bool long_moves, facing, targeted, nearest, straight;
    bool overflows; /* f may rise by more than the ring spans */
    bool rescaled;  /* the landmarks' distances are not in the search's ticks */
    bool limited;   /* g has a limit */
} search_mode;

/* A pose that the latest expansion reached by a jump or a long move. */
typedef struct listed_successor {
    uint32_t pose;  /* packed */
    move last_move; /* of a jump, its last step */
    uint64_t price;
    uint64_t previous_g; /* 0 if it did not change */
} listed_successor;

typedef struct waypoint_note waypoint_note;

struct fp_search {
    search_mode mode;
    records nodes;
    ring buckets;
    heap sorted;       /* beside the ring, it holds the poses whose f is beyond the ring's span */
    heap tied;         /* beside the ring, with landmarks: poses of the lowest f */
    uint64_t lowest_f; /* of the ring's current bucket; kept only if it may overflow */
    goal_set goal;
    estimator estimate;
    pose_graph graph;
    uint64_t narrow_limit; /* the g past which records must widen */
    uint64_t pushes, expanded;
    int tie_shift; /* makes an estimate fit a heap entry's tie */

    uint32_t next_depth; /* for breadth-first, of the successor that is being added */
    guide_line line;
    uint64_t max_g;

    landmark_bound bound;
    pruning pruning;
    const uint64_t *diagonals; /* the preparation's, if they hold for the map that is searched */
    uint64_t restarts;         /* of the preparation, when the search began */

    /* Jumps may be confined to a box, and then note what they scan. */
    bool confined;
    cell_box jump_limits, scanned;
    uint64_t priced_ranks[FP_KINDS / 64]; /* kept only by a search that may outlive an edit */

    /* The best end for a partial path among the poses that have been expanded. */
    struct {
        uint32_t pose;
        int32_t distance;
        uint64_t g;
    } nearest;
    bool goal_blocked; /* so the goal has been replaced by the nearest poses that fit */

    /* The latest expansion. A short move's previous g counts only if it is among the changed. */
    uint32_t last_pose, changed_moves;
    bool last_was_wide;
    uint64_t previous_g[SHORT_MOVE_COUNT];
    listed_successor *listed;
    size_t listed_count;
    fp_successor *successors;
    size_t successor_capacity; /* of `listed` too */

    fp_status status;
    fp_query query; /* its lists are read only while the search begins */
    uint64_t map_edits;
    fp_allocator allocator;
    overlay blocked; /* the graph's unit, if the query or an occupant blocks any cells */
    fp_pose *waypoints;
    waypoint_note *waypoint_notes;
    size_t waypoint_capacity;
    prices table;
};

FP_ALWAYS_INLINE size_t record_index(const fp_search *search, search_mode mode, fp_pose pose) {
    const size_t index =
        mode.turns ? pose_index(&search->graph, pose) : plane_index(search->graph.unit, pose.cell);
    return mode.jumps ? packed_record(&search->nodes, index) : index;
}

/* The move that a record holds, but for a jump. */
FP_ALWAYS_INLINE move recorded_move(const fp_search *search, size_t index) {
    const uint32_t code = record_move(&search->nodes, index);
    return code == MOVE_LONG ? search->nodes.long_moves[index] : code;
}

/* Whether the landmarks that guide the search have been discarded. */
static inline bool has_lost_landmarks(const fp_search *search) {
    return search->mode.landmarks && search->restarts != search->query.preparation->restarts;
}

/* Takes any pose. */
static inline bool has_seen(const fp_search *search, fp_pose pose) {
    return search->status != FP_STATUS_IDLE && graph_holds(&search->graph, pose) &&
           record_is_seen(&search->nodes, record_index(search, search->mode, pose));
}

#endif
