/* A best-first search over the poses of a few units at once. It tries every way that they can move,
 * so it can prove that they have no plan, or that a plan is the cheapest. If some of a group's
 * units have no plan, neither has the group. */
#ifndef ENGINE_CROWD_JOINT_H
#define ENGINE_CROWD_JOINT_H

#include "crowd/group.h"

enum { MAX_JOINT = 16 };

typedef enum joint_outcome {
    JOINT_PENDING,
    JOINT_SOLVED,    /* if the units were the whole group, it now has that plan */
    JOINT_EXHAUSTED, /* there is no plan, or none cheaper than the group's */
    JOINT_NO_ROOM,   /* the units cannot all have arrived at once */
    JOINT_TOO_LARGE
} joint_outcome;

typedef struct joint_search joint_search;

/* The units must have whole fields. While the group has no plan, the search looks for any, and if
 * it proves that there is none it blames the units. Once the group has one, they must be all of its
 * units in order, and it looks for the cheapest. NULL when out of memory. */
joint_search *fp_joint_create(group *all, const uint32_t *units, size_t count);
void fp_joint_destroy(joint_search *search);

/* Does a slice. */
joint_outcome fp_joint_advance(joint_search *search);

#endif
