/* A level's group as a plan, and how that plan has fared in words. The terminal and the window
 * share these, so they always agree. */
#ifndef LEVEL_GROUP_H
#define LEVEL_GROUP_H

#include <footpath/level.h>

/* The plan's unit i is the level's route `routes[i]`. The level must outlive the group, and its
 * routes must not change. */
typedef struct fp_group {
    const fp_level *level;
    size_t *routes;
    size_t count;
    fp_unit **units; /* by the level's index; NULL for one that no route of the group has */
    size_t unit_count;
    fp_plan *plan;
} fp_group;

/* The group of the first route that has one, or NULL. */
const char *fp_first_group(const fp_level *level);

/* A `name` of NULL stands for every route that expects a path. */
bool fp_route_is_in_group(const fp_route *route, const char *name);

/* Prepares the units of the group's first `most` routes and adds them to a new plan, which has yet
 * to be advanced. On failure `message` is the cause, with the route to blame, and there is nothing
 * to free. */
fp_error fp_group_create(const fp_level *level, const char *name, size_t most, uint64_t seed,
                         fp_group *group, fp_message *message);

/* Leaves zeros, and takes them. */
void fp_group_free(fp_group *group);

/* Looks for a first plan with a fixed effort, so a check ends alike on every machine. `progress`
 * may be NULL. Fails with FP_ERROR_MEMORY or FP_ERROR_CANCELLED. */
fp_error fp_group_check(const fp_group *group, fp_progress_fn *progress, void *context);

bool fp_group_has_plan(const fp_group *group);

/* "found", "impossible" or "gave-up", for a caller that has stopped advancing the plan. */
const char *fp_group_status(const fp_group *group);

/* One sentence: what the plan costs, or which routes are stuck, where and why. */
fp_message fp_group_summary(const fp_group *group);

#endif
