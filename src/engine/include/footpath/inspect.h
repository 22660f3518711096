/* The inside of a search and of a preparation, for a program that draws them. A game that only
 * wants paths needs none of this. */
#ifndef FOOTPATH_INSPECT_H
#define FOOTPATH_INSPECT_H

#include <footpath/search.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fp_node_state { FP_NODE_UNSEEN, FP_NODE_OPEN, FP_NODE_CLOSED } fp_node_state;

/* Costs are in the units of fp_rules. Of an unseen pose only `state` means anything.
 *
 * Where a unit with points may only pass, a later way with more points left can be the only way on.
 * The search keeps each such way, so it may expand that pose again. The pose's node is the cheapest
 * of the ways that have been expanded, or of them all while it is open. A path may lead through one
 * of the others, so read it with fp_search_path_to and not from parent to parent. */
typedef struct fp_node {
    fp_node_state state;
    double g;
    double h;       /* with the weight applied */
    double f;       /* what the algorithm sorts by */
    fp_pose parent; /* the start is its own parent */

    bool pass_only; /* the unit may not stop here */
    /* These are 0 for a unit without points. */
    bool halted;       /* the move that leads here entered a zone of control */
    bool begins_round; /* a round ended at the parent */
    int32_t round;     /* in which the unit gets here, from 1 */
    double points_left;
} fp_node;

typedef enum fp_outcome {
    FP_OUTCOME_OPENED,
    FP_OUTCOME_IMPROVED,
    FP_OUTCOME_SKIPPED,
    FP_OUTCOME_KEPT_TOO /* another way to a pose that may only be passed; its node is unchanged */
} fp_outcome;

/* What became of the slide that Theta* may try to a successor, from the expanded pose's parent. */
typedef enum fp_slide_test {
    FP_SLIDE_UNTRIED,
    FP_SLIDE_BLOCKED,
    FP_SLIDE_NO_CHEAPER,
    FP_SLIDE_TAKEN
} fp_slide_test;

typedef struct fp_successor {
    fp_pose pose;
    fp_outcome outcome;
    double previous_g; /* what an improved pose cost before */
    fp_move move;      /* in a backward step, it leads from the successor to the expanded pose */
    fp_slide_test slide;
} fp_successor;

/* An expansion: the pose that was closed, and what became of each pose one move (or one jump)
 * from it, in the order in which they were added. A pose that may only be passed can be listed
 * twice: for this round, and for the next. */
typedef struct fp_step {
    fp_pose pose;
    const fp_successor *successors;
    size_t successor_count;
    bool again;    /* the pose was closed already, and this is another way to it */
    fp_node way;   /* that way; only if `again` */
    bool backward; /* it is a step of fp_search_backward */
} fp_step;

/* How far a bidirectional search has got. It stops when `cost` is at most `bound`. */
typedef struct fp_meeting {
    fp_pose pose; /* where the two halves of the best path so far join */
    double cost;  /* of that path; infinite until there is one */
    double bound; /* the least that a path not yet found could cost; infinite if none is left */
} fp_meeting;

/* A straight line along which jump point search has looked. */
typedef struct fp_scan {
    fp_cell from, to;
    bool found; /* it ends on a successor, and not at a wall or where a jump bends */
} fp_scan;

/* The steps on an empty map to the nearest goal, from the pose's nearest cell, or under
 * FP_ARRIVE_ANCHOR from its anchor. -1 if the search has no goal or the unit no such pose. */
FP_API int32_t fp_search_distance(const fp_search *search, fp_pose pose);

/* Writes up to `capacity` of the closed poses, in no useful order, and returns how many there are.
 * It takes time proportional to the search, not the map. */
FP_API size_t fp_search_closed(const fp_search *search, fp_pose *poses, size_t capacity);

/* The same for the open poses. */
FP_API size_t fp_search_open(const fp_search *search, fp_pose *poses, size_t capacity);

/* The half of a bidirectional search that runs from the goal, or NULL if there is none. It belongs
 * to `search`, and is for reading poses and estimates. Its g is the cost to the goal, its h the
 * estimate from the start, and a pose's parent is the next on the way to the goal. */
FP_API const fp_search *fp_search_backward(const fp_search *search);

FP_API fp_meeting fp_search_meeting(const fp_search *search);

/* Takes any pose, at any moment. */
FP_API fp_node fp_search_node(const fp_search *search, fp_pose pose);

/* The h that the search gives, or would give, a pose on the map. */
FP_API double fp_search_pose_estimate(const fp_search *search, fp_pose pose);

/* The least of that over the headings at a cell. */
FP_API double fp_search_estimate(const fp_search *search, fp_cell cell);

/* The latest expansion, valid until the next call that changes the search. Before the first, it
 * is the start with no successors. */
FP_API fp_step fp_search_last_step(fp_search *search);

/* The scans that expanding a closed pose made, in a search that jumps. Returns how many there are,
 * and writes the first `capacity`. It scans again, so after an edit there may be none. Of jumps
 * that a preparation has stored, it gives only the legs. */
FP_API size_t fp_search_scans(const fp_search *search, fp_pose pose, fp_scan *scans,
                              size_t capacity);

/* The pose's region on the map as it was prepared or last repaired, from 1. No move joins two
 * regions, but a repair does not split one that has landmarks. It is 0 if the pose has never
 * fitted, or the building is not done. Takes any pose. */
FP_API uint32_t fp_preparation_region(const fp_preparation *preparation, fp_pose pose);

/* Writes up to `capacity` of the landmarks of all regions, and returns how many there are. A region
 * of fewer than 64 poses has none. */
FP_API size_t fp_preparation_landmarks(const fp_preparation *preparation, fp_pose *poses,
                                       size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
