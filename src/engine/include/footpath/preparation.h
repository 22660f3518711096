/* A preparation spends time and memory on one unit and its map, so that the queries which name it
 * expand fewer poses. Their status and cost stay the same, whatever is edited.
 *
 * It holds regions, which tell what cannot be reached, and the distances from a few landmarks to
 * every pose, which give a far better estimate than the distance on an empty map. A search that
 * they guide also breaks ties by them in place of FP_TIES_NEWEST, and leaves out steps that it can
 * take in another order for the same cost: fp_search_last_step does not list those.
 *
 * On squares with 8 moves and terrain in patches, it also lets FP_ALGORITHM_FASTEST jump across
 * even ground, though fp_search_algorithm still says A*. A step is then as long as several
 * expansions. That needs one goal, no edges, nothing in the way, no edit that awaits repair, and
 * none of `nearest`, `max_cost` and `survives_edits`. */
#ifndef FOOTPATH_PREPARATION_H
#define FOOTPATH_PREPARATION_H

#include <footpath/search.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FP_MAX_LANDMARKS = 16 };

typedef struct fp_preparation_def {
    /* For each region, 0 to FP_MAX_LANDMARKS. Each takes four bytes for every pose that fits, and
     * fewer are used where the whole would pass 64 bytes a pose. Where a move may cost more one
     * way than the other, a landmark counts twice. */
    int32_t landmarks;
    int32_t heading; /* of a unit that does not turn; queries at others may go unprepared */
} fp_preparation_def;

/* Edits are judged against the map as it was last taken in, so undoing one restores the state.
 * fp_preparation_update brings LOOSE and STALE back to CURRENT. */
typedef enum fp_preparation_state {
    FP_PREPARATION_BUILDING, /* queries go unprepared */
    FP_PREPARATION_CURRENT,
    FP_PREPARATION_LOOSE,        /* cells or edges have closed or got dearer: it helps less */
    FP_PREPARATION_STALE,        /* one has opened or got cheaper: a landmark waits for repair */
    FP_PREPARATION_OUT_OF_MEMORY /* queries go unprepared */
} fp_preparation_state;

typedef enum fp_reach_answer { FP_REACH_NO, FP_REACH_YES, FP_REACH_UNKNOWN } fp_reach_answer;

/* FP_MAX_LANDMARKS, heading 0. */
FP_API fp_preparation_def fp_default_preparation_def(void);

/* Begins a preparation, by copying the map. `def` may be NULL for the default. The unit must
 * outlive the preparation, and that must outlive every read of a search whose query names it. */
FP_API fp_error fp_preparation_create(fp_unit *unit, const fp_preparation_def *def,
                                      fp_preparation **preparation);
FP_API void fp_preparation_destroy(fp_preparation *preparation);

/* The same without the copying, which fp_preparation_update then does in slices. */
FP_API fp_error fp_preparation_create_lazily(fp_unit *unit, const fp_preparation_def *def,
                                             fp_preparation **preparation);

/* Does up to `steps` of whatever is due, and returns whether nothing is left: building, and then
 * repairing after edits. Call it each frame, or with FP_ALL_STEPS after editing. With nothing due
 * it returns at once. A step takes about as long as an expansion or two.
 *
 * A repair takes time in proportion to the distances that change, and each landmark is used again
 * as soon as it is right. A search under way ends with FP_STATUS_MAP_CHANGED if one that it uses
 * changes. The work begins again from nothing where that is quicker or gives better landmarks:
 * after edits that affect much of the map, and after some that bring it a new cost, its first edge
 * or height, or its first one-way step. */
FP_API bool fp_preparation_update(fp_preparation *preparation, uint64_t steps);

/* Does up to `steps` of the building alone, and returns whether none is left. The result does not
 * depend on how the steps are divided.
 *
 * After fp_preparation_create or fp_preparation_restart it reads only the copy, so it may run on a
 * thread of its own while the game edits and searches the map. Until it returns, give the
 * preparation to no other call and to no new query. */
FP_API bool fp_preparation_advance(fp_preparation *preparation, uint64_t steps);

/* fp_preparation_create and all of the work, in one call. */
FP_API fp_error fp_prepare(fp_unit *unit, const fp_preparation_def *def,
                           fp_preparation **preparation);

/* Begins again, by copying the map as it is now. Searches under way that use the preparation end
 * with FP_STATUS_MAP_CHANGED. After an error its state is FP_PREPARATION_OUT_OF_MEMORY. */
FP_API fp_error fp_preparation_restart(fp_preparation *preparation);

FP_API fp_preparation_state fp_preparation_status(const fp_preparation *preparation);

/* How much of the building is done, from 0 to 1. */
FP_API double fp_preparation_progress(const fp_preparation *preparation);

/* The memory that it holds now. */
FP_API size_t fp_preparation_bytes(const fp_preparation *preparation);

/* Whether there is a path, in time proportional to the footprint. Occupants do not count. It is
 * never wrong, and FP_REACH_UNKNOWN means "search to find out": one-way moves can cause that, and
 * so can unfinished work, an edit that has not been repaired, or both ends lying in a part that
 * edits have cut off from the landmarks. Takes any pose and cell. */
FP_API fp_reach_answer fp_can_reach(const fp_preparation *preparation, fp_pose start, fp_cell goal,
                                    fp_arrive arrive);

#ifdef __cplusplus
}
#endif

#endif
