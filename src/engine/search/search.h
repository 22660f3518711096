/* A search's working memory, and what the files of this folder share. */
#ifndef ENGINE_SEARCH_SEARCH_H
#define ENGINE_SEARCH_SEARCH_H

#include "moves/mask.h"
#include "moves/slide.h"
#include "prepare/goal_bound.h"
#include "queues.h"
#include "search/estimate.h"
#include "search/rounds.h"

#include <footpath/algorithm.h>
#include <footpath/inspect.h>

_Static_assert((int)PACKED_POSE_BITS <= (int)POSE_BITS, "a pose must fit the heap's entries");
_Static_assert((int)MOVE_SLIDE <= (int)RECORD_MOVE, "a move's code must fit a record");

/* What the one loop is specialised on. */
typedef struct search_mode {
    bool plain;        /* f = g + the exact estimate or none, and the newest tie first */
    bool ring;         /* rather than the heap */
    bool banded;       /* not with `ring`: see open_list.h, which sets it */
    bool short_prices; /* plain, on squares, and the estimate's prices fit 16 bits */
    bool hex, mixed, turns, jumps;
    bool landmarks; /* raise the estimate */
    bool pruned;    /* with landmarks, or if the query asks: see moves/pruning.h */
    bool patterns;  /* only with landmarks: see terrain_jump.c, which has its own loop */
    bool backward;  /* along the moves into a pose, for a flow field */
    bool edges;     /* they stop or slow the unit, or may come to during the search */
    bool tolls;     /* only with edges: a step may have one */
    bool by_cell;   /* only if mixed: as the prices are */
    bool wide;      /* g needs the records' second plane */

    /* Only the loop's most general copies have any of these. */
    bool long_moves, targeted, nearest, straight;
    bool faces;     /* the unit has facing */
    bool overflows; /* f may rise by more than the ring spans */
    bool rescaled;  /* the landmarks' distances are not in the search's ticks */
    bool rounds;    /* g counts rounds, in place of labels */
    bool limited;   /* g has a limit */
} search_mode;

/* A pose that the latest expansion reached by a jump or a long move. */
typedef struct listed_successor {
    uint32_t pose;  /* packed */
    move last_move; /* not of a jump */
    uint64_t price;
    uint64_t previous_g; /* 0 if it did not change */
} listed_successor;

/* What a bidirectional search keeps beside its forward half. Prices are UINT64_MAX for infinity. */
typedef struct two_way_state {
    fp_search *backward; /* made when first needed */
    direction latest;    /* whose turn it was last */
    uint64_t best, bound;
    uint32_t meeting, end; /* of the best path, packed */
    move *onward;          /* once it is found, its moves from the meeting to the end */
    size_t onward_count, onward_capacity;
} two_way_state;

/* How much of its mask a search among obstacles has filled in: see obstacles.c. */
typedef struct obstacle_window {
    bool grows;        /* there is a mask, and its window is less than the bounds */
    cell_box bounds;   /* fp_search_bounds */
    cell_box seen;     /* round the poses of the blocks of records that have been counted */
    size_t counted[2]; /* by direction */
} obstacle_window;

enum { MOST_HOPS = 96 };

/* What jump point search keeps for its scans. */
typedef struct jump_state {
    bool hurries; /* the query asked for the fastest search */
    scan_limits limits;
    const jump_table *table;  /* the preparation's, if it holds for the map that is searched */
    landing *landings;        /* with room for `successor_capacity` */
    uint64_t diagonal_saving; /* against two straight steps; 0 with 4 moves */
    cell_box scanned;         /* kept only by a search that may outlive an edit */
    size_t hop_count;         /* 0 if there is no direct way: see jump.c */
    uint32_t hops[MOST_HOPS]; /* the packed poses along it */
} jump_state;

enum { TERRAIN_SUCCESSORS = 192 };

/* What jumping across terrain keeps. */
typedef struct terrain_state {
    uint64_t ray_price, run_price; /* each ends once it has cost more than this */
    size_t first_seen, last_seen;  /* indices */
    uint8_t ahead[2][STEP_COUNT];  /* on hexes, by parity and the last step: the one straight on */
} terrain_state;

struct fp_search {
    search_mode mode;
    records nodes;
    ring buckets;
    heap sorted;       /* beside the ring, it holds the poses whose f is beyond the ring's span */
    heap tied;         /* beside the ring, with landmarks: poses of the lowest f */
    uint64_t lowest_f; /* of the ring's current bucket; kept only if it may overflow */
    int band_shift;    /* from f to its band */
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
    terrain_state terrain;
    pruning pruning;
    uint64_t revision; /* of the preparation, when the search began */

    jump_state jumps;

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
    fp_slide_test slide_tests[STEP_COUNT]; /* of Theta*, for the steps that are listed */
    listed_successor *listed;
    size_t listed_count;
    fp_successor *successors;
    size_t successor_capacity; /* of `listed` too */

    fp_status status;
    fp_query query; /* its lists are read only while the search begins */
    fp_algorithm_info algorithm;
    uint64_t map_edits;
    fp_allocator allocator;
    cell_mask blocked; /* the graph's unit, if the query or an occupant blocks any cells */
    obstacle_window window;
    uint64_t steps_before_jumping; /* if above 0, A* is being tried first */
    fp_pose *waypoints;
    stretch *stretches; /* what leads to each waypoint */
    size_t waypoint_capacity;
    two_way_state two_way;
    round_search rounds;
    prices table;
};

FP_ALWAYS_INLINE step_mode step_mode_of(search_mode mode) {
    return (step_mode){mode.hex, mode.turns, mode.mixed, mode.faces, mode.edges, mode.by_cell};
}

FP_ALWAYS_INLINE size_t record_index(const fp_search *search, search_mode mode, fp_pose pose) {
    if (mode.jumps) {
        return *record_slot(&search->nodes, pack_pose(pose));
    }
    return mode.turns ? pose_index(&search->graph, pose)
                      : plane_index(search->graph.unit, pose.cell);
}

/* The move that a record holds. Not for jump point search. */
FP_ALWAYS_INLINE move recorded_move(const fp_search *search, size_t index) {
    const uint32_t code = record_move(&search->nodes, index);
    return code == MOVE_LONG ? search->nodes.long_moves[index] : code;
}

/* Whether the landmarks that guide the search have been discarded or changed. */
static inline bool has_lost_landmarks(const fp_search *search) {
    return search->mode.landmarks && search->revision != search->query.preparation->revision;
}

/* Whether they bound the cost from a pose. Takes any pose. */
static inline bool has_landmarks_at(const fp_search *search, fp_pose pose) {
    if (!search->mode.landmarks || has_lost_landmarks(search) ||
        !graph_holds(&search->graph, pose)) {
        return false;
    }
    const uint32_t row = search->bound.row_of[pose_index(&search->graph, pose)];
    return region_number(&search->query.preparation->tables, row) == search->bound.region;
}

/* Whether it has a step of its own in place of the main loop: see listing.h. */
static inline bool lists_moves(const fp_search *search) {
    return search->algorithm.two_way || search->algorithm.slides;
}

/* The backward half, if this is a bidirectional search that has got as far as opening its ends. */
static inline fp_search *running_backward(const fp_search *search) {
    fp_search *backward = search->two_way.backward;
    return backward != NULL && backward->status != FP_STATUS_IDLE ? backward : NULL;
}

static inline bool has_labels(const fp_search *search) {
    return search->rounds.active && search->rounds.reach_ticks == 0;
}

/* Takes any pose. */
static inline bool has_seen(const fp_search *search, fp_pose pose) {
    return search->status != FP_STATUS_IDLE && graph_holds(&search->graph, pose) &&
           record_is_seen(&search->nodes, record_index(search, search->mode, pose));
}

/* search.c */

/* fp_search_begin, or BACKWARD a flood along the moves into each pose, from those that arrive. */
fp_error fp_search_begin_toward(fp_search *search, const fp_unit *unit, const fp_query *query,
                                direction way);

/* What fp_search_begin would refuse the query for. */
fp_error fp_query_check(const fp_unit *unit, const fp_query *query);

/* Empties the records, and makes room for what the mode needs. False when out of memory. */
bool fp_search_reserve(fp_search *search);

/* Whether every step so far would have been the same on the map as it is now. */
bool fp_search_is_valid(const fp_search *search);

/* Makes a search that is still valid one of the map as it is now. */
void fp_search_revalidate(fp_search *search);

/* obstacles.c */

/* The anchors at which the search may ask whether the unit fits. A cost limit keeps it near where
 * it begins, unless it scans for jump points, runs from both ends or looks for the nearest pose. */
cell_box fp_search_bounds(const fp_search *search, const fp_unit *unit, direction way);

/* The unit itself if no blocked cell or occupant is in the way, or else the search's masked copy of
 * it. NULL when out of memory. */
const fp_unit *fp_unit_among_obstacles(fp_search *search, const fp_unit *unit, direction way);

/* For a search whose window grows. The first fills in the poses within a range of each goal. The
 * second fills in enough for at least one more expansion, and returns for how many. */
void fp_mask_goals(fp_search *search, int32_t range);
uint64_t fp_mask_ahead(fp_search *search);

/* expand.c */

/* A move raises g by its price, and h by at most the price of the move back. That bounds the rise
 * in f for a short move. Any other may overflow the ring, which the loop checks if it can occur. */
static inline uint64_t ring_span(const prices *table) {
    return 2 * table->max_short_move;
}

/* These open the start, or every pose that arrives and fits. False when out of memory. */
bool fp_expand_start(fp_search *search);
bool fp_expand_goals(fp_search *search, const goal_set *goal);

/* Before the start: prunes steps without landmarks, in the one mode where that is known to pay. */
void fp_expand_prune(fp_search *search);

/* Expands up to `steps` poses, and sets the status if the search ends. */
void fp_expand(fp_search *search, uint64_t steps);

/* jump.c */

/* Whether jump point search, if it applies, is likely to beat A*. The goals and start are checked.
 */
bool fp_jumps_pay(const fp_unit *unit, const fp_query *query);

/* Sets up `jumps`, once the goal and the estimate are known. */
void fp_jumps_begin(fp_search *search);

FP_ALWAYS_INLINE uint64_t jump_price(const fp_search *search, bool hex, fp_cell from, fp_cell to) {
    const prices *table = &search->table;
    if (hex) {
        return table->straight * (uint32_t)steps_between(search->graph.grid, false, from, to);
    }
    const int32_t across = abs(to.x - from.x);
    const int32_t down = abs(to.y - from.y);
    return table->straight * (uint32_t)(across + down) -
           search->jumps.diagonal_saving * (uint32_t)lesser(across, down);
}

/* Fills `landings` with the jump points that follow a pose, whose last step was `arrived_by`, and
 * sets `listed_count`. With landmarks they have their rows. */
void fp_jump_from(fp_search *search, fp_cell from, move arrived_by);

/* terrain_jump.c */

/* Turns A* with landmarks to jumping across terrain, if that applies and is likely to be quicker.
 */
void fp_rays_begin(fp_search *search);
void fp_rays_expand(fp_search *search, uint64_t steps);

/* bidirectional.c and theta.c. A step is one expansion, and sets the status if the search ends. */

/* Sets up the backward half, once the start is open. False when out of memory. */
bool fp_two_way_begin(fp_search *search);
void fp_two_way_step(fp_search *search);
void fp_theta_step(fp_search *search);

/* path.c */

/* The best move yet known into a pose that has been seen. The start's leads from itself. */
FP_ALWAYS_INLINE transition arrival_at(const fp_search *search, fp_pose pose) {
    const records *nodes = &search->nodes;
    const pose_graph *graph = &search->graph;
    const uint32_t index = pose_index(graph, pose);
    if (search->mode.jumps) {
        const fp_pose parent =
            unpack_pose(nodes->poses[nodes->notes[*record_slot(nodes, pack_pose(pose))]]);
        return (transition){MOVE_JUMP, parent, pose, pose_index(graph, parent), index};
    }
    if (record_move(nodes, index) == MOVE_SLIDE) {
        const fp_pose parent = unpack_pose(nodes->notes[index]);
        return (transition){MOVE_SLIDE, parent, pose, pose_index(graph, parent), index};
    }
    return transition_at(graph, pose, index, recorded_move(search, index), BACKWARD);
}

/* The same for a backward search: the best move yet known from the pose, toward a goal. */
static inline transition departure_from(const fp_search *search, fp_pose pose) {
    const uint32_t index = pose_index(&search->graph, pose);
    return transition_at(&search->graph, pose, index, recorded_move(search, index), FORWARD);
}

/* The last pose of the path, found or partial. False if there is none. */
bool fp_path_end(const fp_search *search, fp_pose *end);

#endif
