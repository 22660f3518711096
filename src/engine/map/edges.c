/* A map's edges and heights: a plane of bytes for each side and one for the heights, made when the
 * first is set. */
#include "base.h"
#include "map/map.h"

static bool has_side(const fp_map *map, int32_t side) {
    return side >= 0 && side < fp_grid_headings(map->grid);
}

uint8_t fp_map_edge(const fp_map *map, fp_cell cell, int32_t side) {
    const uint8_t *kinds = fp_map_edges(map, side);
    return kinds != NULL && map_holds(map, cell) ? kinds[map_index(map, cell)]
                                                 : (uint8_t)FP_NO_EDGE;
}

const uint8_t *fp_map_edges(const fp_map *map, int32_t side) {
    return map->edges != NULL && has_side(map, side) ? edge_plane(map, side) : NULL;
}

size_t fp_map_edge_count(const fp_map *map, uint8_t kind) {
    return map->edges == NULL || kind == FP_NO_EDGE ? 0 : map->edges->counts[kind];
}

bool fp_map_has_edges(const fp_map *map) {
    return map->edges != NULL && map->edges->counts[FP_NO_EDGE] < side_count(map);
}

uint8_t fp_map_height_at(const fp_map *map, fp_cell cell) {
    return map->heights != NULL && map_holds(map, cell) ? map->heights->bytes[map_index(map, cell)]
                                                        : 0;
}

const uint8_t *fp_map_heights(const fp_map *map) {
    return map->heights == NULL ? NULL : map->heights->bytes;
}

bool fp_map_has_heights(const fp_map *map) {
    return map->heights != NULL && map->heights->counts[0] < map_area(map);
}

/* NULL when out of memory. */
static counted_bytes *make_bytes(const fp_map *map, size_t count, uint8_t blank) {
    counted_bytes *made = fp_allocate(&map->allocator, sizeof *made + count, 1);
    if (made != NULL) {
        memset(made->counts, 0, sizeof made->counts);
        made->counts[blank] = count;
        memset(made->bytes, blank, count);
    }
    return made;
}

/* Makes the map's `edges` or `heights`, and has the watchers make room for them. */
static bool begin_storing(fp_map *map, counted_bytes **store, size_t count, uint8_t blank) {
    *store = make_bytes(map, count, blank);
    const bool ready = *store != NULL && fp_map_make_room(map);
    if (!ready) {
        fp_deallocate(&map->allocator, *store);
        *store = NULL;
    }
    return ready;
}

static void store_byte(counted_bytes *store, size_t index, uint8_t value) {
    store->counts[store->bytes[index]]--;
    store->counts[value]++;
    store->bytes[index] = value;
}

/* Tells the watchers of the sides of a cell from `first` up to `end`: see map_watcher. */
static void tell_of_sides(fp_map *map, fp_cell cell, int32_t first, int32_t end, int32_t sign) {
    for (map_watcher *each = map->watchers; each != NULL; each = each->next) {
        for (int32_t side = first; each->count_edge != NULL && side < end; side++) {
            each->count_edge(each, cell, side, sign);
        }
    }
}

/* False if it is out of memory, which can only be before the first change. */
static bool change_side(fp_map *map, fp_cell cell, int32_t side, uint8_t kind, cell_box *changed) {
    const size_t index = (size_t)side * map_area(map) + map_index(map, cell);
    if (kind == (map->edges == NULL ? FP_NO_EDGE : map->edges->bytes[index])) {
        return true;
    }
    const fp_cell beyond = cell_beyond(map->grid, cell, side);
    if (!map_holds(map, beyond)) {
        return true;
    }
    if (map->edges == NULL && !begin_storing(map, &map->edges, side_count(map), FP_NO_EDGE)) {
        return false;
    }
    tell_of_sides(map, cell, side, side + 1, -1);
    store_byte(map->edges, index, kind);
    tell_of_sides(map, cell, side, side + 1, 1);
    *changed = box_with(box_with(*changed, cell), beyond);
    return true;
}

fp_error fp_map_write_edges(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                            int32_t side, const uint8_t *kinds, fp_ways ways) {
    if (!map_holds_block(map, top_left, width, height)) {
        return FP_ERROR_OFF_MAP;
    }
    if (!has_side(map, side)) {
        return FP_ERROR_HEADING;
    }
    if ((unsigned)ways > FP_ONE_WAY) {
        return FP_ERROR_OPTION;
    }
    const int32_t back = fp_grid_opposite(map->grid, side);
    cell_box changed = no_cells();
    for (int32_t y = top_left.y; y < top_left.y + height; y++) {
        for (int32_t x = top_left.x; x < top_left.x + width; x++, kinds++) {
            const fp_cell beyond = cell_beyond(map->grid, (fp_cell){x, y}, side);
            if (!change_side(map, (fp_cell){x, y}, side, *kinds, &changed) ||
                (ways == FP_BOTH_WAYS && map_holds(map, beyond) &&
                 !change_side(map, beyond, back, *kinds, &changed))) {
                return FP_ERROR_MEMORY;
            }
        }
    }
    fp_map_finish_edit(map, changed, true);
    return FP_OK;
}

fp_error fp_map_set_edge(fp_map *map, fp_cell cell, int32_t side, uint8_t kind, fp_ways ways) {
    return fp_map_write_edges(map, cell, 1, 1, side, &kind, ways);
}

fp_error fp_map_write_heights(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                              const uint8_t *levels) {
    if (!map_holds_block(map, top_left, width, height)) {
        return FP_ERROR_OFF_MAP;
    }
    const int32_t sides = fp_grid_headings(map->grid);
    cell_box changed = no_cells();
    for (int32_t y = top_left.y; y < top_left.y + height; y++) {
        for (int32_t x = top_left.x; x < top_left.x + width; x++, levels++) {
            const fp_cell cell = {x, y};
            if (*levels == fp_map_height_at(map, cell)) {
                continue;
            }
            if (map->heights == NULL && !begin_storing(map, &map->heights, map_area(map), 0)) {
                return FP_ERROR_MEMORY;
            }
            tell_of_sides(map, cell, 0, sides, -1);
            store_byte(map->heights, map_index(map, cell), *levels);
            tell_of_sides(map, cell, 0, sides, 1);
            changed = box_union(changed, map_clip(map, box_grown(box_of(cell), 1)));
        }
    }
    fp_map_finish_edit(map, changed, true);
    return FP_OK;
}

fp_error fp_map_set_height_at(fp_map *map, fp_cell cell, uint8_t level) {
    return fp_map_write_heights(map, cell, 1, 1, &level);
}
