/* The cells' own costs: a plane of them, made when the first is set, and a census of its values. */
#include "base.h"
#include "map/map.h"

#include <footpath/unit.h>
#include <math.h>

double fp_map_cost(const fp_map *map, fp_cell cell) {
    return map_holds(map, cell) ? own_cost(map, map_index(map, cell)) : 1;
}

const double *fp_map_costs(const fp_map *map) {
    return map->costs == NULL ? NULL : map->costs->values;
}

/* Where a value is listed, or would be. */
static size_t listed_place(const cell_costs *costs, double value) {
    size_t low = 0;
    for (size_t high = costs->listed_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (costs->listed[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_listed_at(const cell_costs *costs, size_t place, double value) {
    return place < costs->listed_count && costs->listed[place].value == value;
}

static void drop_unused(cell_costs *costs) {
    size_t kept = 0;
    for (size_t i = 0; i < costs->listed_count; i++) {
        costs->listed[kept] = costs->listed[i];
        kept += costs->listed[i].count > 0;
    }
    costs->listed_count = kept;
}

/* A value stays listed until drop_unused, so that one which is written again is not new. */
static void count_out(cell_costs *costs, uint8_t kind, double value) {
    if (value == 1) {
        costs->ones[kind]--;
        return;
    }
    const size_t place = listed_place(costs, value);
    if (is_listed_at(costs, place, value) && costs->listed[place].count > 0) {
        costs->listed[place].count--;
    } else {
        costs->unlisted--;
    }
}

/* False if the list is full. */
static bool count_in_list(cell_costs *costs, double value) {
    size_t place = listed_place(costs, value);
    if (!is_listed_at(costs, place, value)) {
        if (costs->listed_count == MOST_LISTED_COSTS) {
            drop_unused(costs);
            place = listed_place(costs, value);
        }
        if (costs->listed_count == MOST_LISTED_COSTS) {
            return false;
        }
        memmove(&costs->listed[place + 1], &costs->listed[place],
                (costs->listed_count++ - place) * sizeof *costs->listed);
        costs->listed[place] = (counted_cost){value, 0};
        costs->new_values++;
    }
    costs->listed[place].count++;
    return true;
}

static void count_in(cell_costs *costs, uint8_t kind, double value) {
    if (value == 1) {
        costs->ones[kind]++;
    } else if (costs->unlisted > 0 || !count_in_list(costs, value)) {
        const bool first = costs->unlisted++ == 0;
        costs->new_values += first || value < costs->least || value > costs->most;
        costs->least = first || value < costs->least ? value : costs->least;
        costs->most = first || value > costs->most ? value : costs->most;
    }
}

static bool begin_storing(fp_map *map) {
    map->costs = fp_allocate(&map->allocator, cost_bytes(map), 1);
    if (map->costs == NULL) {
        return false;
    }
    memset(map->costs, 0, sizeof *map->costs);
    memcpy(map->costs->ones, map->counts, sizeof map->counts);
    for (size_t i = 0; i < map_area(map); i++) {
        map->costs->values[i] = 1;
    }
    if (!fp_map_make_room(map)) {
        fp_deallocate(&map->allocator, map->costs);
        map->costs = NULL;
    }
    return map->costs != NULL;
}

static bool is_wall(double cost) {
    return cost == FP_IMPASSABLE || cost == INFINITY;
}

/* Returns whether the cell has changed. It has been counted out of the census. */
static bool write_cost(fp_map *map, size_t index, double cost) {
    const uint8_t old = map->cells[index];
    const uint8_t kind = is_wall(cost)    ? (uint8_t)FP_WALL
                         : old == FP_WALL ? (uint8_t)FP_FLOOR
                                          : old;
    const double own = is_wall(cost) ? 1 : cost;
    const bool changes = kind != old || own != own_cost(map, index);
    if (changes) {
        tell_of_cell(map, index, -1);
        store_kind(map, index, kind);
        if (map->costs != NULL) {
            map->costs->values[index] = own;
        }
        tell_of_cell(map, index, 1);
    }
    if (map->costs != NULL) {
        count_in(map->costs, kind, own);
    }
    return changes;
}

fp_error fp_map_write_costs(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                            const double *costs) {
    if (!map_holds_block(map, top_left, width, height)) {
        return FP_ERROR_OFF_MAP;
    }
    bool needs_plane = false;
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        if (!(costs[i] >= 0 && costs[i] <= FP_MAX_COST) && !is_wall(costs[i])) {
            return FP_ERROR_CELL_COST;
        }
        needs_plane |= costs[i] != 1 && !is_wall(costs[i]);
    }
    if (needs_plane && map->costs == NULL && !begin_storing(map)) {
        return FP_ERROR_MEMORY;
    }
    /* All the old values go first, so that the list has room for the new. */
    for (int32_t y = top_left.y; map->costs != NULL && y < top_left.y + height; y++) {
        const size_t first = map_index(map, (fp_cell){top_left.x, y});
        for (size_t i = first; i < first + (size_t)width; i++) {
            count_out(map->costs, map->cells[i], map->costs->values[i]);
        }
    }
    cell_box changed = no_cells();
    for (fp_cell cell = top_left; cell.y < top_left.y + height; cell.y++) {
        for (cell.x = top_left.x; cell.x < top_left.x + width; cell.x++) {
            if (write_cost(map, map_index(map, cell), *costs++)) {
                changed = box_with(changed, cell);
            }
        }
    }
    if (map->costs != NULL) {
        drop_unused(map->costs);
    }
    fp_map_finish_edit(map, changed, false);
    return FP_OK;
}

fp_error fp_map_set_cost(fp_map *map, fp_cell cell, double cost) {
    return fp_map_write_costs(map, cell, 1, 1, &cost);
}
