/* The roster keeps what the caller asked for, and sets the group up from it: a mover for each kind
 * of unit, and for each unit its lone cost and its field. */
#ifndef ENGINE_CROWD_ROSTER_H
#define ENGINE_CROWD_ROSTER_H

#include "crowd/group.h"

enum { GOAL_BUCKETS = 1024 };

/* It starts zeroed, but for `all` and the builder's allocator. */
typedef struct roster {
    group *all;
    struct request *requests; /* by unit */
    size_t request_capacity, member_capacity;
    uint32_t buckets[GOAL_BUCKETS]; /* of the first unit with each goal, plus 1 */
    uint32_t *first_of_kind;        /* the first unit with each mover */
    size_t kind_count, kind_capacity;
    bool any_diagonals;

    uint32_t ready; /* how many units are set up */
    enum { IDLE, FINDING_PATH, BUILDING_FIELD } task;
    uint32_t *starts; /* by slot: the unit that starts there, plus 1 */
    fp_search *search;
    fp_pose *path;
    size_t path_capacity;
    field_builder builder;
    uint32_t building; /* whose field it is */

    uint32_t widened; /* how many units have been looked at for that */
    size_t field_bytes;
} roster;

/* As fp_plan_add, for a unit of the right map. */
fp_error fp_roster_add(roster *list, const fp_unit *unit, const fp_query *query);

/* Does a slice of setting up, until every unit is ready or the group has a cause for having no
 * plan.
 */
void fp_roster_set_up(roster *list);

/* Each does a slice of replacing bands with whole fields: this unit's, or every unit's. They are
 * false when that is done, or there is no room for more. */
bool fp_roster_widen(roster *list, uint32_t unit);
bool fp_roster_widen_all(roster *list);

/* Frees the group's members too. */
void fp_roster_free(roster *list);

#endif
