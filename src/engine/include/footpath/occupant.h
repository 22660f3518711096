/* Occupants: units that stand in each other's way. They come and go without an edit of the map, so
 * they stop no search and spoil no preparation. */
#ifndef FOOTPATH_OCCUPANT_H
#define FOOTPATH_OCCUPANT_H

#include <footpath/unit.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fp_occupant fp_occupant;

enum { FP_MAX_TEAMS = 32 };

/* A set of teams is the sum of these. */
#define FP_TEAM(team) ((uint32_t)1 << (team))

/* Which occupants count, and as what. Zeroed, all are walls. */
typedef struct fp_avoid {
    const fp_occupant *self; /* the one that asks, which never counts; or NULL */
    bool nobody;             /* none count */
    int32_t within; /* if above 0, only cells at most this many columns and rows from the start */

    /* Sets of teams. One that is in neither of the first two blocks the way. */
    uint32_t ignored_teams;
    uint32_t passed_teams; /* allies: their cells are as a query's `pass` */
    /* Enemies with a zone of control: their cells, and those one step from them on an empty map,
     * are as a query's `halt`. */
    uint32_t halting_teams;
} fp_avoid;

/* Puts a unit's footprint on its map, which `map` must be. Any number of occupants may share a
 * unit, which must outlive them. They may overlap each other and walls. Fails with
 * FP_ERROR_OFF_MAP or FP_ERROR_HEADING for a bad pose. */
FP_API fp_error fp_occupant_create(fp_map *map, const fp_unit *unit, fp_pose pose,
                                   fp_occupant **occupant);
FP_API void fp_occupant_destroy(fp_occupant *occupant);

/* The game's own object for an occupant. It is NULL at first, and the engine never follows it. */
FP_API void fp_occupant_set_owner(fp_occupant *occupant, void *owner);
FP_API void *fp_occupant_owner(const fp_occupant *occupant);

/* 0 to FP_MAX_TEAMS - 1, or FP_ERROR_OPTION. It is 0 at first. */
FP_API fp_error fp_occupant_set_team(fp_occupant *occupant, int32_t team);
FP_API int32_t fp_occupant_team(const fp_occupant *occupant);

FP_API fp_pose fp_occupant_pose(const fp_occupant *occupant);

/* Moving takes time proportional to the footprint, allocates nothing, and ends a reservation. */
FP_API fp_error fp_occupant_move(fp_occupant *occupant, fp_pose pose);

/* Holds a second pose too, such as the one that the unit is walking into, until the next move or
 * reservation. */
FP_API fp_error fp_occupant_reserve(fp_occupant *occupant, fp_pose pose);

/* Reserves a pose only if one step, turn or link leads there with no other occupant in the way, and
 * returns the cheapest that does; or else FP_MOVE_NONE to the occupant's own pose, changing
 * nothing. Occupants that claim each pose before they move to it never overlap. Takes any pose. */
FP_API fp_move fp_occupant_claim(fp_occupant *occupant, fp_pose pose);

/* Who is in the way of that claim: under the pose, in the sweep of a turn, or beside a diagonal
 * step that has too little room. Writes up to `capacity` of them, and returns how many it wrote. */
FP_API size_t fp_occupant_blockers(const fp_occupant *occupant, fp_pose pose,
                                   fp_occupant **blockers, size_t capacity);

/* An occupant that holds the cell, other than `self`, which may be NULL; or NULL if there is none.
 * Takes any cell. */
FP_API fp_occupant *fp_map_occupant_at(const fp_map *map, fp_cell cell, const fp_occupant *self);

/* The same for any block of cells, such as a gate that is about to close. */
FP_API fp_occupant *fp_map_occupant_in(const fp_map *map, fp_cell top_left, int32_t width,
                                       int32_t height, const fp_occupant *self);

/* How many cells two units on one map would share. 0 if either has no such pose on the map. */
FP_API size_t fp_unit_overlap(const fp_unit *first, fp_pose first_pose, const fp_unit *second,
                              fp_pose second_pose);

/* Is this path still good? Returns the index of the first pose that does not fit or cannot be
 * reached from the one before it by a legal move, or `count` if there is none. Any stretch of a
 * path may be checked, so a turn is not asked for its run, and a pose may repeat. `avoid` may be
 * NULL for a zeroed one; only the teams that block count. It does not count points. */
FP_API size_t fp_path_check(const fp_unit *unit, const fp_pose *poses, size_t count,
                            const fp_avoid *avoid);

#ifdef __cplusplus
}
#endif

#endif
