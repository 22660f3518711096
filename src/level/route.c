/* A route's goals, lists of cells and search settings, and moving every cell that a level names. */
#include <level/route.h>

#include <level/edit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t fp_find_cell(const fp_cell *cells, size_t count, fp_cell cell) {
    size_t index = 0;
    while (index < count && (cells[index].x != cell.x || cells[index].y != cell.y)) {
        index++;
    }
    return index;
}

const fp_cell *fp_route_goals(const fp_route *route, size_t *count) {
    *count = route->goal_count > 0 ? route->goal_count : 1;
    return route->goal_count > 0 ? route->goals : &route->goal;
}

const fp_cell *fp_route_goal_on_wall(const fp_level *level, const fp_route *route) {
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; route->range == 0 && i < count; i++) {
        if (fp_map_contains(level->map, goals[i]) && fp_map_get(level->map, goals[i]) == FP_WALL) {
            return &goals[i];
        }
    }
    return NULL;
}

/* `goal` repeats the first of the list, and a list of one is only `goal`. */
static void normalise_goals(fp_route *route) {
    if (route->goal_count > 0) {
        route->goal = route->goals[0];
    }
    if (route->goal_count <= 1) {
        free(route->goals);
        route->goals = NULL;
        route->goal_count = 0;
    }
}

bool fp_route_set_goals(fp_route *route, const fp_cell *goals, size_t count) {
    if (count == 1) {
        route->goal = goals[0];
        route->goal_count = 0;
    } else {
        fp_cell *copy = count <= FP_MAX_ROUTE_CELLS ? malloc(count * sizeof *copy) : NULL;
        if (copy == NULL) {
            return false;
        }
        memcpy(copy, goals, count * sizeof *copy);
        free(route->goals);
        route->goals = copy;
        route->goal_count = count;
    }
    normalise_goals(route);
    return true;
}

bool fp_route_add_goal(fp_route *route, fp_cell goal) {
    size_t count = 0;
    const fp_cell first = fp_route_goals(route, &count)[0];
    fp_cell *goals =
        count < FP_MAX_ROUTE_CELLS ? realloc(route->goals, (count + 1) * sizeof *goals) : NULL;
    if (goals == NULL) {
        return false;
    }
    goals[0] = first;
    goals[count] = goal;
    route->goals = goals;
    route->goal_count = count + 1;
    return true;
}

void fp_route_move_goal(fp_route *route, size_t index, fp_cell cell) {
    *(route->goal_count > 0 ? &route->goals[index] : &route->goal) = cell;
    normalise_goals(route);
}

void fp_route_remove_goal(fp_route *route, size_t index) {
    if (route->goal_count > 1) {
        memmove(&route->goals[index], &route->goals[index + 1],
                (--route->goal_count - index) * sizeof *route->goals);
        normalise_goals(route);
    }
}

bool fp_route_add_goal_name(fp_route *route, const char *name) {
    const size_t length = strlen(name);
    const size_t used = route->goal_names != NULL ? strlen(route->goal_names) : 0;
    for (size_t at = 0; at < used; at += strcspn(route->goal_names + at, "\n") + 1) {
        if (strncmp(route->goal_names + at, name, length) == 0 &&
            route->goal_names[at + length] == '\n') {
            return true;
        }
    }
    char *names = realloc(route->goal_names, used + length + 2);
    if (names != NULL) {
        snprintf(names + used, length + 2, "%s\n", name);
        route->goal_names = names;
    }
    return names != NULL;
}

void fp_route_forget_start_name(fp_route *route) {
    free(route->start_name);
    route->start_name = NULL;
    route->is_lost &= route->goal_names != NULL;
}

void fp_route_forget_goal_names(fp_route *route) {
    free(route->goal_names);
    route->goal_names = NULL;
    route->named_goals = 0;
    route->is_lost &= route->start_name != NULL;
}

/* A list's items as bytes. Each is a cell, or an fp_extra, which begins with one. */
typedef struct item_list {
    char *items;
    size_t count, size;
} item_list;

static item_list items_of(const fp_route *route, fp_route_list list) {
    switch (list) {
    case FP_CELLS_BLOCKED:
        return (item_list){(char *)route->blocked, route->blocked_count, sizeof(fp_cell)};
    case FP_CELLS_HALT:
        return (item_list){(char *)route->halt, route->halt_count, sizeof(fp_cell)};
    case FP_CELLS_PASS:
        return (item_list){(char *)route->pass, route->pass_count, sizeof(fp_cell)};
    default:
        return (item_list){(char *)route->extra, route->extra_count, sizeof(fp_extra)};
    }
}

static void set_items(fp_route *route, fp_route_list list, void *items, size_t count) {
    fp_cell **const cells[] = {&route->blocked, &route->halt, &route->pass};
    size_t *const counts[] = {&route->blocked_count, &route->halt_count, &route->pass_count,
                              &route->extra_count};
    if (list == FP_CELLS_EXTRA) {
        route->extra = items;
    } else {
        *cells[list] = items;
    }
    *counts[list] = count;
}

const char *fp_route_list_key(fp_route_list list) {
    static const char *const keys[FP_ROUTE_LISTS] = {"blocked", "halt", "pass", "extra"};
    return keys[list];
}

size_t fp_route_list_count(const fp_route *route, fp_route_list list) {
    return items_of(route, list).count;
}

fp_extra fp_route_list_item(const fp_route *route, fp_route_list list, size_t index) {
    const fp_cell *const cells[] = {route->blocked, route->halt, route->pass};
    return list == FP_CELLS_EXTRA ? route->extra[index] : (fp_extra){cells[list][index], 0};
}

size_t fp_route_listed_count(const fp_route *route) {
    return route->blocked_count + route->halt_count + route->pass_count + route->extra_count;
}

double fp_route_list_find(const fp_route *route, fp_route_list list, fp_cell cell) {
    double highest = -1;
    for (size_t i = fp_route_list_count(route, list); i-- > 0;) {
        const fp_extra item = fp_route_list_item(route, list, i);
        if (item.cell.x == cell.x && item.cell.y == cell.y && item.cost > highest) {
            highest = item.cost;
        }
    }
    return highest;
}

bool fp_route_list_add(fp_route *route, fp_route_list list, const fp_extra *items, size_t count) {
    const item_list old = items_of(route, list);
    if (count == 0 || old.count + count > FP_MAX_ROUTE_CELLS) {
        return count == 0;
    }
    char *grown = realloc(old.items, (old.count + count) * old.size);
    if (grown == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(grown + (old.count + i) * old.size, &items[i], old.size);
    }
    set_items(route, list, grown, old.count + count);
    return true;
}

/* Drops the items whose cells `move` rejects, and returns how many are left. If none is, the first
 * still holds the nearest position that `move` found for it. */
static size_t move_items(item_list list, fp_move_place_fn *move, void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        void *item = list.items + i * list.size;
        if (move(context, item)) {
            memmove(list.items + kept++ * list.size, item, list.size);
        }
    }
    return kept;
}

static void move_list(fp_route *route, fp_route_list list, fp_move_place_fn *move, void *context) {
    const item_list old = items_of(route, list);
    set_items(route, list, old.items, move_items(old, move, context));
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is an fp_move_place_fn. */
static bool is_another_cell(void *removed, fp_cell *cell) {
    return fp_find_cell(removed, 1, *cell) == 1;
}

void fp_route_list_remove(fp_route *route, fp_route_list list, fp_cell cell) {
    move_list(route, list, is_another_cell, &cell);
}

bool fp_route_lacks_points(const fp_level *level, const fp_route *route) {
    return route->halt_count > 0 && level->units[route->unit].points == 0;
}

static size_t move_route(fp_route *route, fp_move_place_fn *move, void *context) {
    const size_t before = fp_route_listed_count(route) + route->goal_count;
    move(context, &route->start.cell);
    for (int list = 0; list < FP_ROUTE_LISTS; list++) {
        move_list(route, (fp_route_list)list, move, context);
    }
    if (route->goal_count == 0) {
        move(context, &route->goal);
    } else {
        const item_list goals = {(char *)route->goals, route->goal_count, sizeof(fp_cell)};
        const size_t kept = move_items(goals, move, context);
        route->goal_count = kept > 0 ? kept : 1;
    }
    const size_t removed = before - fp_route_listed_count(route) - route->goal_count;
    normalise_goals(route);
    return removed;
}

size_t fp_level_move_places(fp_level *level, fp_move_place_fn *move, void *context) {
    size_t removed = 0;
    for (size_t i = 0; i < level->route_count; i++) {
        removed += move_route(&level->routes[i], move, context);
    }
    for (size_t i = level->link_count; i-- > 0;) {
        if (!move(context, &level->links[i].from) || !move(context, &level->links[i].to)) {
            fp_level_remove_link(level, i);
            removed++;
        }
    }
    return removed;
}

fp_ties fp_default_ties(fp_algorithm algorithm) {
    return algorithm == FP_ALGORITHM_BFS ? FP_TIES_OLDEST : FP_TIES_NEWEST;
}

fp_search_settings fp_default_search(fp_algorithm algorithm) {
    return (fp_search_settings){.algorithm = algorithm,
                                .heuristic = FP_HEURISTIC_EXACT,
                                .weight = 1,
                                .ties = fp_default_ties(algorithm)};
}

void fp_search_settings_choose(fp_search_settings *settings, fp_algorithm algorithm) {
    if (settings->ties == fp_default_ties(settings->algorithm)) {
        settings->ties = fp_default_ties(algorithm);
    }
    settings->algorithm = algorithm;
}

bool fp_same_search(const fp_search_settings *first, const fp_search_settings *second) {
    return first->algorithm == second->algorithm && first->heuristic == second->heuristic &&
           first->weight == second->weight && first->ties == second->ties;
}

fp_search_settings fp_route_search(const fp_route *route) {
    return route->has_search ? route->search : fp_default_search(FP_ALGORITHM_ASTAR);
}

void fp_route_set_search(fp_route *route, const fp_search_settings *settings) {
    const fp_search_settings usual = fp_default_search(FP_ALGORITHM_ASTAR);
    route->has_search = route->search_user != NULL || !fp_same_search(settings, &usual);
    route->search = *settings;
}

fp_search_settings fp_query_search(const fp_query *query) {
    return (fp_search_settings){query->algorithm, query->heuristic, query->weight, query->ties};
}

void fp_query_set_search(fp_query *query, const fp_search_settings *settings) {
    query->algorithm = settings->algorithm;
    query->heuristic = settings->heuristic;
    query->weight = settings->weight;
    query->ties = settings->ties;
}
