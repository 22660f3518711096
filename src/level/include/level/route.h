/* A route's goals, lists of cells and search settings, and moving every cell that a level names. */
#ifndef LEVEL_ROUTE_H
#define LEVEL_ROUTE_H

#include <footpath/level.h>

/* The index of the cell in the list, or the count if it is not there. */
size_t fp_find_cell(const fp_cell *cells, size_t count, fp_cell cell);

/* The route's one goal or its several, as a list that is never empty. */
const fp_cell *fp_route_goals(const fp_route *route, size_t *count);

/* The first of its goals that lies on a wall, if the route has no range; otherwise NULL. */
const fp_cell *fp_route_goal_on_wall(const fp_level *level, const fp_route *route);

/* These give false, and change nothing, when out of memory or past FP_MAX_ROUTE_CELLS. They copy
 * the cells. There must be a goal, and setting just one never fails. */
bool fp_route_set_goals(fp_route *route, const fp_cell *goals, size_t count);
bool fp_route_add_goal(fp_route *route, fp_cell goal);

/* By index in fp_route_goals. The last goal is never removed. */
void fp_route_move_goal(fp_route *route, size_t index, fp_cell cell);
void fp_route_remove_goal(fp_route *route, size_t index);

/* Adds to the list of names, unless it is there. The caller sees to the cells. False, and no
 * change, when out of memory. */
bool fp_route_add_goal_name(fp_route *route, const char *name);

/* The places stay where they are, as bare cells. */
void fp_route_forget_start_name(fp_route *route);
void fp_route_forget_goal_names(fp_route *route);

/* The lists of cells that a route has besides its goals. Here an item of any of them is an
 * fp_extra, whose cost is 0 but in FP_CELLS_EXTRA. A list may have a cell more than once. */
typedef enum fp_route_list {
    FP_CELLS_BLOCKED,
    FP_CELLS_HALT,
    FP_CELLS_PASS,
    FP_CELLS_EXTRA
} fp_route_list;

enum { FP_ROUTE_LISTS = FP_CELLS_EXTRA + 1 };

/* Its key in the level file. */
const char *fp_route_list_key(fp_route_list list);

size_t fp_route_list_count(const fp_route *route, fp_route_list list);
fp_extra fp_route_list_item(const fp_route *route, fp_route_list list, size_t index);

/* How many items all the lists have. */
size_t fp_route_listed_count(const fp_route *route);

/* The highest cost that the list has for the cell, or -1 if it lacks the cell. */
double fp_route_list_find(const fp_route *route, fp_route_list list, fp_cell cell);

/* False, and no change, when out of memory or past FP_MAX_ROUTE_CELLS. */
bool fp_route_list_add(fp_route *route, fp_route_list list, const fp_extra *items, size_t count);
void fp_route_list_remove(fp_route *route, fp_route_list list, fp_cell cell);

/* Whether the route has cells that halt, and its unit no points. No level may have such a route. */
bool fp_route_lacks_points(const fp_level *level, const fp_route *route);

/* Moves a cell. If it would fall off the map, sets the nearest cell on it and returns false. */
typedef bool fp_move_place_fn(void *context, fp_cell *cell);

/* Moves starts, goals, listed cells and links' ends, for a resized map or a moved selection. A
 * link, listed cell or goal that falls off is removed; a start and a route's last goal take the
 * nearest cell. Returns how many were removed. */
size_t fp_level_move_places(fp_level *level, fp_move_place_fn *move, void *context);

/* The oldest for breadth-first, whose open list is a queue in every textbook; else the newest. */
fp_ties fp_default_ties(fp_algorithm algorithm);

fp_search_settings fp_default_search(fp_algorithm algorithm);

/* Ties that were the old algorithm's default become the new one's. */
void fp_search_settings_choose(fp_search_settings *settings, fp_algorithm algorithm);

bool fp_same_search(const fp_search_settings *first, const fp_search_settings *second);

/* The route's own, or the defaults of A*. */
fp_search_settings fp_route_search(const fp_route *route);

/* The defaults of A* are not stored, so that they add nothing to the file. */
void fp_route_set_search(fp_route *route, const fp_search_settings *settings);

fp_search_settings fp_query_search(const fp_query *query);
void fp_query_set_search(fp_query *query, const fp_search_settings *settings);

#endif
