#include "edits/enemies.h"

#include <level/route.h>

#include <stdlib.h>

static enemy_zone zone_on(const fp_map *map, fp_grid grid, int32_t moves, fp_cell cell) {
    const int32_t sides = fp_grid_headings(grid);
    enemy_zone zone = {.count = 0};
    for (int32_t i = 0; i < (grid == FP_GRID_SQUARE ? moves : sides); i++) {
        const fp_cell next =
            fp_grid_add(grid, cell, fp_grid_turn(grid, (fp_offset){1, i >= sides}, i));
        if (fp_map_contains(map, next)) {
            zone.cells[zone.count++] = next;
        }
    }
    return zone;
}

enemy_zone zone_around(const fp_level *level, fp_cell cell) {
    return zone_on(level->map, fp_map_grid(level->map), level->rules.moves, cell);
}

bool is_enemy(const fp_level *level, const fp_route *route, fp_cell cell) {
    const enemy_zone zone = zone_around(level, cell);
    bool found = route->halt_count > 0 && fp_route_list_find(route, FP_CELLS_BLOCKED, cell) >= 0;
    for (size_t i = 0; found && i < zone.count; i++) {
        found = fp_route_list_find(route, FP_CELLS_HALT, zone.cells[i]) >= 0;
    }
    return found;
}

static bool add_once(fp_route *route, fp_route_list list, const fp_cell *cells, size_t count) {
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        added = fp_route_list_find(route, list, cells[i]) >= 0 ||
                fp_route_list_add(route, list, &(fp_extra){cells[i], 0}, 1);
    }
    return added;
}

bool add_enemy(const fp_level *level, fp_route *route, fp_cell cell) {
    const enemy_zone zone = zone_around(level, cell);
    fp_route_list_remove(route, FP_CELLS_PASS, cell);
    return add_once(route, FP_CELLS_BLOCKED, &cell, 1) &&
           add_once(route, FP_CELLS_HALT, zone.cells, zone.count);
}

void remove_enemy(const fp_level *level, fp_route *route, fp_cell cell) {
    const enemy_zone zone = zone_around(level, cell);
    fp_route_list_remove(route, FP_CELLS_BLOCKED, cell);
    for (size_t i = 0; i < zone.count; i++) {
        const enemy_zone others = zone_around(level, zone.cells[i]);
        bool is_shared = false;
        for (size_t k = 0; k < others.count && !is_shared; k++) {
            is_shared = is_enemy(level, route, others.cells[k]);
        }
        if (!is_shared) {
            fp_route_list_remove(route, FP_CELLS_HALT, zone.cells[i]);
        }
    }
}

static bool refit_route(const fp_level *level, fp_route *route, fp_grid grid, int32_t moves) {
    fp_cell *enemies = malloc(route->blocked_count * sizeof *enemies);
    size_t count = 0;
    for (size_t i = 0; enemies != NULL && i < route->blocked_count; i++) {
        enemies[count] = route->blocked[i];
        count += is_enemy(level, route, route->blocked[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const enemy_zone old = zone_around(level, enemies[i]);
        for (size_t k = 0; k < old.count; k++) {
            fp_route_list_remove(route, FP_CELLS_HALT, old.cells[k]);
        }
    }
    bool whole = enemies != NULL;
    for (size_t i = 0; whole && i < count; i++) {
        const enemy_zone zone = zone_on(level->map, grid, moves, enemies[i]);
        whole = add_once(route, FP_CELLS_HALT, zone.cells, zone.count);
    }
    free(enemies);
    return whole;
}

bool refit_zones(fp_level *level, fp_grid grid, int32_t moves) {
    /* The time grows as the square of a route's lists. Longer ones than this are left as they are,
     * since they were not placed enemy by enemy. */
    enum { MOST_CELLS = 3000 };
    bool whole = true;
    for (size_t i = 0; whole && i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        whole = route->blocked_count == 0 || route->halt_count == 0 ||
                route->blocked_count + route->halt_count > MOST_CELLS ||
                refit_route(level, route, grid, moves);
    }
    return whole;
}
