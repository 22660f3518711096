#include <level/places.h>

#include <level/links.h>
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
static void settle_goals(fp_route *route) {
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
    settle_goals(route);
    return true;
}

/* `count` may be more than the list holds so far. */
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
    settle_goals(route);
}

static void remove_cell(fp_cell *cells, size_t *count, size_t index) {
    memmove(&cells[index], &cells[index + 1], (--*count - index) * sizeof *cells);
}

void fp_route_remove_goal(fp_route *route, size_t index) {
    if (route->goal_count > 1) {
        remove_cell(route->goals, &route->goal_count, index);
        settle_goals(route);
    }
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

/* Gives how many keep a place. If none does, the first of the list is the nearest to one. */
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
    settle_goals(route);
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
