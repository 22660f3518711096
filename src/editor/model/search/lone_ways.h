/* What would happen if each unit of a group took its own cheapest path and ignored the others. */
#ifndef MODEL_LONE_WAYS_H
#define MODEL_LONE_WAYS_H

#include <level/group.h>

/* In this tick two units run into each other. It is listed once, however long they overlap. */
typedef struct collision {
    uint32_t tick;
    uint32_t units[2];
    fp_cell place;
} collision;

enum { MOST_COLLISIONS = 200000 };

typedef struct lone_step {
    fp_pose pose;
    fp_move_kind kind; /* of the move that leads to it */
} lone_step;

/* All zeros to begin with. */
typedef struct lone_ways {
    fp_search *search;
    bool is_searching;
    lone_step *steps; /* of one unit after another; a unit with no path has only its start */
    size_t step_capacity;
    size_t *firsts; /* where each unit's steps begin, and the last one's end */
    size_t found;   /* how many units have their steps */
    uint32_t ticks, ticks_checked;
    collision *collisions; /* the first MOST_COLLISIONS, by tick */
    size_t collision_count, collision_capacity;
    bool is_whole;
} lone_ways;

/* Does a little more of the work. False when out of memory. */
bool lone_ways_advance(lone_ways *ways, const fp_group *group);
void lone_ways_free(lone_ways *ways);

/* These two need the ways to be whole. A unit stays where its way ends. */
uint32_t lone_ticks(const lone_ways *ways, size_t unit);
fp_pose lone_pose(const lone_ways *ways, size_t unit, uint32_t tick);

/* The index of the first collision in this tick or a later one, or else the count. */
size_t first_collision_from(const lone_ways *ways, uint32_t tick);

static inline const fp_route *member_route(const fp_group *group, size_t unit) {
    return &group->level->routes[group->routes[unit]];
}

static inline const fp_unit *member_unit(const fp_group *group, size_t unit) {
    return group->units[member_route(group, unit)->unit];
}

#endif
