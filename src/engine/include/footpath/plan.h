/* A plan for units that move together: add them, advance, read.
 *
 * In each tick every unit waits or makes one move, and in the end all have arrived at once. Take
 * any cell of one unit and any cell of another, with d the vector between their centres before the
 * tick and e after it. The units collide if d = 0, e = 0 or d.e < 0. A unit that turns stands all
 * through the tick on every cell that it sweeps, and for one that takes a link only the first two
 * tests apply.
 *
 * A unit's cost is that of its moves, plus its rules' `straight` for each wait before its last
 * move. A plan's cost is their sum. The planner finds a first plan quickly, and improves it for as
 * long as it is advanced. A plan never has a collision. */
#ifndef FOOTPATH_PLAN_H
#define FOOTPATH_PLAN_H

#include <footpath/search.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FP_MAX_PLANNED = 65535 };

/* About a second's work on a desktop. */
#define FP_PLAN_STEPS_PER_SECOND UINT64_C(50000000)

typedef enum fp_plan_state {
    FP_PLAN_SEARCHING,   /* there is no plan yet; a caller that stops here has given up */
    FP_PLAN_FOUND,       /* there is a plan, and more steps may improve it */
    FP_PLAN_OPTIMAL,     /* there is a plan, and none is cheaper; this and those below are final */
    FP_PLAN_IMPOSSIBLE,  /* proved */
    FP_PLAN_MAP_CHANGED, /* since the plan was created, even if it had ended */
    FP_PLAN_OUT_OF_MEMORY
} fp_plan_state;

/* Why there is no plan. */
typedef enum fp_plan_cause {
    FP_PLAN_NO_CAUSE,       /* there is one, or the planner has yet to meet any trouble */
    FP_PLAN_START_BLOCKED,  /* the unit does not fit at its start */
    FP_PLAN_GOAL_BLOCKED,   /* no pose of it that arrives fits */
    FP_PLAN_NO_PATH,        /* it cannot arrive even alone */
    FP_PLAN_STARTS_OVERLAP, /* the units share a cell at their starts */
    FP_PLAN_GOALS_OVERLAP,  /* there is no room for them all to have arrived at once */
    FP_PLAN_DEADLOCK,       /* they cannot get past each other, even with no other unit about */
    FP_PLAN_JAMMED          /* nothing is proved: they still collide in the best attempt so far */
} fp_plan_cause;

typedef struct fp_plan_summary {
    size_t units;
    size_t ticks;          /* until the last unit's last move; 0 without a plan */
    double cost;           /* 0 without a plan */
    double lower_bound;    /* the sum of the lone costs that are known so far */
    uint64_t improvements; /* goes up whenever the plan changes: 0 without one, 1 for the first */
    uint64_t steps;        /* of work done */
    double set_up;         /* how much of the work before the search is done, from 0 to 1 */
    fp_plan_cause cause;
    size_t stuck; /* how many units are to blame */
} fp_plan_summary;

typedef struct fp_plan_unit {
    size_t ticks;     /* until its last move; 0 without a plan */
    double cost;      /* 0 without a plan */
    double lone_cost; /* of its cheapest path with no other unit about; 0 if unknown, or none */
    bool stuck;       /* it is to blame for there being no plan, */
    fp_cell place;    /* and this is where */
} fp_plan_unit;

typedef struct fp_plan fp_plan;

/* The same units, seed and steps give the same plan on every machine. Memory comes from the map's
 * allocator. A plan only reads the map and its units, which must outlive every call on it but
 * fp_plan_destroy. */
FP_API fp_error fp_plan_create(const fp_map *map, uint64_t seed, fp_plan **plan);
FP_API void fp_plan_destroy(fp_plan *plan);

/* Adds a unit, before the first advance. Units are numbered from 0 in the order added, and any
 * number may share an fp_unit or a goal. It copies the query's start, goals (with their range,
 * heading, sight and rule of arrival) and blocked cells. Occupants do not count.
 *
 * Fails with FP_ERROR_GROUP for a `turn_run`, `points`, `halt`, `pass`, `extra` or a `move_rule`;
 * with FP_ERROR_OPTION for a unit of another map, after the first advance, or past FP_MAX_PLANNED;
 * and as fp_search_begin does for a bad start or goal. */
FP_API fp_error fp_plan_add(fp_plan *plan, const fp_unit *unit, const fp_query *query);

/* Does about `steps` of work, or less if the state becomes final. The result does not depend on how
 * the steps are divided. A hard group may never reach a final state, so always set a limit.
 *
 * After an edit of the map, or when memory runs out, it can go no further. The best plan so far can
 * still be read. */
FP_API fp_plan_state fp_plan_advance(fp_plan *plan, uint64_t steps);

/* The same, but it stops at the first plan and drops the steps that are left. */
FP_API fp_plan_state fp_plan_find(fp_plan *plan, uint64_t steps);

FP_API fp_plan_state fp_plan_status(const fp_plan *plan);
FP_API fp_plan_summary fp_plan_summarize(const fp_plan *plan);

/* These take any number, and give zeros for a unit that was not added. */
FP_API fp_plan_unit fp_plan_unit_at(const fp_plan *plan, size_t unit);

/* Where a unit is after so many ticks: at its start without a plan, and at its goal for ever after
 * its last move. */
FP_API fp_pose fp_plan_pose(const fp_plan *plan, size_t unit, size_t tick);

/* The move that leads to that pose. A wait is FP_MOVE_NONE, with what it costs; so is tick 0. */
FP_API fp_move fp_plan_move(const fp_plan *plan, size_t unit, size_t tick);

/* Returns how many poses the unit has from tick 0 to its last move (0 without a plan), and writes
 * the first `capacity` of them. */
FP_API size_t fp_plan_path(const fp_plan *plan, size_t unit, fp_pose *poses, size_t capacity);

/* For a unit that is at the same pose after `tick` as before it, and has yet to make its last move:
 * the unit that it waits for. That is one that its next move would hit if it were made in this
 * tick, or failing that the first that it would hit by going on without a wait. SIZE_MAX if there
 * is none. */
FP_API size_t fp_plan_waits_for(const fp_plan *plan, size_t unit, size_t tick);

/* Whether two units on one map collide in a tick in which each makes a move from a pose. Only a
 * move's `kind` and `to` are read, and FP_MOVE_NONE is a wait. If they do, and `place` is not NULL,
 * it gets a cell where. Takes any poses; one that the unit cannot have collides with nothing. */
FP_API bool fp_moves_collide(const fp_unit *first, fp_pose first_from, const fp_move *first_move,
                             const fp_unit *second, fp_pose second_from, const fp_move *second_move,
                             fp_cell *place);

#ifdef __cplusplus
}
#endif

#endif
