/* What the planner's methods share: the units, their paths, the best plan and the work done.
 *
 * Each method does a short slice of work a call, and adds to `work` about one for every 20 ns that
 * a desktop would take. Slices never depend on what the caller asked for, so neither does the plan.
 */
#ifndef ENGINE_CROWD_GROUP_H
#define ENGINE_CROWD_GROUP_H

#include "crowd/field.h"

#include <float.h>
#include <footpath/plan.h>

#define NOBODY UINT32_MAX

/* In a group of at most so many, the planner tries to prove which plan is the cheapest. */
enum { SMALL_GROUP = 8 };

enum { SLICE_WORK = 20000, MAX_TICKS = 1 << 20 };

/* A unit's packed pose after a tick, and the move that led there. */
typedef struct tick_move {
    uint32_t pose;
    uint16_t made;
    uint8_t course;
} tick_move;

_Static_assert(MOVE_FIRST_LINK + 2 * FP_MAX_LINKS <= UINT16_MAX, "a move must fit `made`");

/* From tick 0, at the start. After its last tick the unit stays where it is. */
typedef struct timed_path {
    tick_move *ticks;
    size_t count, capacity;
    double cost;
} timed_path;

typedef struct member {
    const mover *kind;
    const field *to_goal;
    fp_pose start;
    double lone_cost;
    timed_path best; /* in the best plan */
    bool stuck;
    fp_cell place;
} member;

typedef struct group {
    const fp_allocator *allocator;
    member *members;
    uint32_t count;
    bool any_turns;

    uint64_t random, work;
    bool out_of_memory; /* once set, a method may leave its own state unfinished */

    double cost, lower_bound;
    uint64_t improvements; /* 0 until there is a plan */
    fp_plan_cause cause;
    uint32_t fewest_missing; /* with FP_PLAN_JAMMED: how many paths the best attempt lacked */
} group;

/* A number below `limit`, from a linear congruential generator's high bits. */
static inline uint32_t random_below(group *all, uint32_t limit) {
    all->random = all->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((all->random >> 32) * limit >> 32);
}

/* Passes on whether an allocation succeeded, and notes it if not. */
static inline bool allocated(group *all, bool succeeded) {
    all->out_of_memory |= !succeeded;
    return succeeded;
}

#define GROW(all, array, capacity, count)                                                          \
    allocated(all, RESERVE((all)->allocator, array, capacity, count))

/* Zeroed, or NULL. */
static inline void *group_array(group *all, size_t count, size_t size) {
    void *items = fp_allocate_zeroed(all->allocator, count, size);
    allocated(all, items != NULL);
    return items;
}

static inline fp_pose pose_after(const timed_path *path, size_t tick) {
    return unpack_pose(path->ticks[tick < path->count ? tick : path->count - 1].pose);
}

/* The move that leads to pose_after. */
static inline move move_before(const timed_path *path, size_t tick) {
    return tick < path->count ? path->ticks[tick].made : MOVE_NONE;
}

static inline uint32_t price_at(const member *own, fp_pose pose) {
    return price_left(own->to_goal, pose_index(&own->kind->graph, pose));
}

static inline bool path_arrives(const member *own, const timed_path *path) {
    return path->count > 0 && price_at(own, pose_after(path, SIZE_MAX)) == 0;
}

/* What a unit does in the tick that ends at this one. */
static inline action action_in(const member *own, const timed_path *path, size_t tick) {
    return (action){own->kind->unit, pose_after(path, tick - 1), pose_after(path, tick),
                    move_before(path, tick)};
}

static inline void swap_paths(timed_path *first, timed_path *second) {
    const timed_path kept = *first;
    *first = *second;
    *second = kept;
}

/* Whether a cost is lower than another by more than rounding. */
static inline bool is_cheaper(double cost, double other) {
    return cost < other - 1e-9 * other;
}

/* Makes a path the unit's start alone. */
void fp_path_restart(group *all, uint32_t unit, timed_path *path);

/* Adds waits, and then a move that ends at `tick`, and their costs. */
void fp_path_extend(group *all, uint32_t unit, timed_path *path, size_t tick, move made);

void fp_path_copy(group *all, timed_path *copy, const timed_path *path);

/* Takes a path for each unit as the best plan, and leaves the old ones in their place. */
void fp_group_adopt(group *all, timed_path *paths);

/* Notes that the members' best paths have changed. */
void fp_group_improved(group *all);

/* Sets the cause, and blames nobody yet. */
void fp_group_set_cause(group *all, fp_plan_cause cause);

/* Reports an attempt that lacked so many paths. If there has been none better, it sets the cause
 * and returns true, and the caller then blames the units. */
bool fp_group_jammed(group *all, uint32_t missing);

static inline void blame(group *all, uint32_t unit, fp_cell place) {
    all->members[unit].stuck = true;
    all->members[unit].place = place;
}

/* Frees an array of a path for each unit. Takes NULL. */
void fp_paths_free(const group *all, timed_path *paths);

#endif
