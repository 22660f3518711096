/* A route's goals, blocked cells and search settings, and moving every cell that a level names. */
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

/* Resizes the list to `count` cells, and sets the last of them. */
static bool put_last(fp_cell **cells, size_t count, fp_cell cell) {
    fp_cell *grown = count <= FP_MAX_ROUTE_CELLS ? realloc(*cells, count * sizeof *grown) : NULL;
    if (grown == NULL) {
        return false;
    }
    grown[count - 1] = cell;
    *cells = grown;
    return true;
}

bool fp_route_add_goal(fp_route *route, fp_cell goal) {
    size_t count = 0;
    const fp_cell first = fp_route_goals(route, &count)[0];
    if (!put_last(&route->goals, count + 1, goal)) {
        return false;
    }
    route->goals[0] = first;
    route->goal_count = count + 1;
    return true;
}

bool fp_route_add_blocked(fp_route *route, fp_cell cell) {
    const bool added = put_last(&route->blocked, route->blocked_count + 1, cell);
    route->blocked_count += added;
    return added;
}

void fp_route_move_goal(fp_route *route, size_t index, fp_cell cell) {
    *(route->goal_count > 0 ? &route->goals[index] : &route->goal) = cell;
    normalise_goals(route);
}

static void remove_cell(fp_cell *cells, size_t *count, size_t index) {
    memmove(&cells[index], &cells[index + 1], (--*count - index) * sizeof *cells);
}

void fp_route_remove_goal(fp_route *route, size_t index) {
    if (route->goal_count > 1) {
        remove_cell(route->goals, &route->goal_count, index);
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

bool fp_route_set_blocked(fp_route *route, fp_cell cell, bool blocked) {
    size_t index = fp_find_cell(route->blocked, route->blocked_count, cell);
    if (blocked) {
        return index < route->blocked_count || fp_route_add_blocked(route, cell);
    }
    /* A file may list a cell twice. */
    while (index < route->blocked_count) {
        remove_cell(route->blocked, &route->blocked_count, index);
        index = fp_find_cell(route->blocked, route->blocked_count, cell);
    }
    return true;
}

/* Drops the cells that `move` rejects, and returns how many are left. If none is, the first cell
 * still holds the nearest position that `move` found for it. */
static size_t move_cells(fp_cell *cells, size_t count, fp_move_place_fn *move, void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (move(context, &cells[i])) {
            cells[kept++] = cells[i];
        }
    }
    return kept;
}

static size_t move_route(fp_route *route, fp_move_place_fn *move, void *context) {
    const size_t before = route->blocked_count + route->goal_count;
    move(context, &route->start.cell);
    route->blocked_count = move_cells(route->blocked, route->blocked_count, move, context);
    if (route->goal_count == 0) {
        move(context, &route->goal);
    } else {
        const size_t kept = move_cells(route->goals, route->goal_count, move, context);
        route->goal_count = kept > 0 ? kept : 1;
    }
    const size_t removed = before - route->blocked_count - route->goal_count;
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
