/* A crowd moves the units of a running game: add members, send them anywhere at any time, tick, and
 * read where each is going.
 *
 * A member books its whole way before it sets off, so traffic never meets head on in a corridor.
 * For as long as a move lasts, the member has both poses to itself, with all that a turn sweeps and
 * the corners that a diagonal step passes. So members never collide by the rule of plan.h, and
 * never overlap when they are drawn gliding.
 *
 * One that stands in another's way steps aside, and returns. The map may be edited between ticks.
 * The same calls give the same moves on every machine. A crowd does not see the map's occupants. */
#ifndef FOOTPATH_CROWD_H
#define FOOTPATH_CROWD_H

#include <footpath/search.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FP_MAX_MEMBERS = 1000000 };

#define FP_NO_MEMBER SIZE_MAX
#define FP_MIN_SPEED 0.001

/* A budget for one tick: about a millisecond and a half on a desktop. */
#define FP_CROWD_BUDGET UINT64_C(15000)

typedef enum fp_member_state {
    FP_MEMBER_ABSENT,  /* no member has this number */
    FP_MEMBER_IDLE,    /* it has no goal */
    FP_MEMBER_GOING,   /* it is on its way, or waits for its turn */
    FP_MEMBER_ARRIVED, /* it stands at its goal */
    FP_MEMBER_ASIDE,   /* it was idle or had arrived, has made way for another, and will return */
    FP_MEMBER_STUCK    /* it has found no way to its goal, and keeps trying */
} fp_member_state;

typedef struct fp_member {
    fp_member_state state;
    /* The move of the last tick. It takes `ticks` in all, of which `ticks_done` are now over. For a
     * member that stood still, `from` is `to`, the move is FP_MOVE_NONE and both counts are 1. */
    fp_pose from, to;
    fp_move_kind move;
    int32_t ticks, ticks_done;
    /* For one that is stuck: how a search on the empty map ended. If that is FP_STATUS_FOUND, other
     * members are in the way, and `blocker` is one of them if any is known. */
    fp_status status;
    size_t blocker; /* or FP_NO_MEMBER */
    int32_t team;
    double speed;
} fp_member;

typedef struct fp_crowd fp_crowd;

/* Takes 16 bytes a cell and more for each booked move, from the map's allocator. The map must
 * outlive the crowd. */
FP_API fp_error fp_crowd_create(const fp_map *map, fp_crowd **crowd);
FP_API void fp_crowd_destroy(fp_crowd *crowd);

/* Adds an idle member of team 0 and speed 1, which gets the lowest number that is free. Any number
 * of members may share a unit, which must outlive them. Fails with FP_ERROR_NO_ROOM if the pose
 * does not fit or a member is there, with FP_ERROR_GROUP for a `turn_run` or `points`, and with
 * FP_ERROR_OPTION for a unit of another map or past FP_MAX_MEMBERS. */
FP_API fp_error fp_crowd_add(fp_crowd *crowd, const fp_unit *unit, fp_pose pose, size_t *member);

/* This and the next four fail with FP_ERROR_MEMBER for a number that no member has. */
FP_API fp_error fp_crowd_remove(fp_crowd *crowd, size_t member);

/* A member that is idle or has arrived makes way for its own team only. */
FP_API fp_error fp_crowd_set_team(fp_crowd *crowd, size_t member, int32_t team);

/* In straight steps a tick, on terrain of cost 1; at least FP_MIN_SPEED. A move takes its cost over
 * `straight` times the speed, rounded to whole ticks, and at least one. So at a speed of INFINITY
 * every move takes one tick. */
FP_API fp_error fp_crowd_set_speed(fp_crowd *crowd, size_t member, double speed);

/* Gives `count` members a goal in place of any that they have. Of the query it copies the goals,
 * with their range, heading, sight and rule of arrival, and fails for bad ones as fp_search_begin
 * does. Members that share a goal need room to arrive: a `range`, or `nearest`. Sending one
 * to the goal that it has changes nothing, unless it is stuck.
 *
 * With `nearest`, a member settles as near as it can to a goal that is taken or is a wall, and
 * a squad gathers round one cell in about the order in which it stood. If the way is shut, it goes
 * as far as it can and is stuck there.
 *
 * A member takes the place of one of its team that was already at rest when the goal was given. If
 * that one then cannot return, it is idle where it stands. */
FP_API fp_error fp_crowd_send(fp_crowd *crowd, const size_t *members, size_t count,
                              const fp_query *query);

/* The member ends the move that it is making, and is idle there. */
FP_API fp_error fp_crowd_stop(fp_crowd *crowd, size_t member);

/* Plans for about `budget` steps of work, and moves every member on by a tick. With a smaller
 * budget, members wait longer before they set off. After FP_ERROR_MEMORY the tick has still been
 * made, and the planning that failed is tried again later. */
FP_API fp_error fp_crowd_tick(fp_crowd *crowd, uint64_t budget);

/* Every member's number is below this. */
FP_API size_t fp_crowd_size(const fp_crowd *crowd);

/* Takes any number. */
FP_API fp_member fp_crowd_member(const fp_crowd *crowd, size_t member);

/* Returns how many poses the member has booked, from its `to` on (0 for no member), and writes the
 * first `capacity` of them. Any tick may change them. */
FP_API size_t fp_crowd_path(const fp_crowd *crowd, size_t member, fp_pose *poses, size_t capacity);

/* A member that stands on, or is moving over, any cell of a block; or FP_NO_MEMBER. Takes any
 * block. Ask before closing a gate: a member inside a wall is stuck until that opens. */
FP_API size_t fp_crowd_member_in(const fp_crowd *crowd, fp_cell top_left, int32_t width,
                                 int32_t height);

#ifdef __cplusplus
}
#endif

#endif
