/* Making, reading and editing a map. */
#include "map/map.h"

#include "base.h"

#include <assert.h>

fp_error fp_map_create(fp_grid grid, int32_t width, int32_t height, fp_map **map) {
    return fp_map_create_with(NULL, grid, width, height, map);
}

fp_error fp_map_create_with(const fp_allocator *allocator, fp_grid grid, int32_t width,
                            int32_t height, fp_map **map) {
    fp_allocator kept;
    if (!fp_allocator_adopt(allocator, &kept) || (unsigned)grid > FP_GRID_HEX_EVEN_Q) {
        return FP_ERROR_OPTION;
    }
    if (width < 1 || width > FP_MAX_SIDE || height < 1 || height > FP_MAX_SIDE) {
        return FP_ERROR_SIZE;
    }
    const size_t area = (size_t)width * (size_t)height;
    fp_map *made = fp_allocate(&kept, sizeof *made + area, 1);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    *made = (fp_map){.grid = grid,
                     .width = width,
                     .height = height,
                     .allocator = kept,
                     .counts[FP_FLOOR] = area};
    memset(made->cells, FP_FLOOR, area);
    *map = made;
    return FP_OK;
}

void fp_map_destroy(fp_map *map) {
    if (map != NULL) {
        assert(map->watchers == NULL && "a map's units are destroyed before it");
        assert(map->occupant_count == 0 && "so are its occupants");
        fp_deallocate(&map->allocator, map->strips);
        fp_deallocate(&map->allocator, map->edges);
        fp_deallocate(&map->allocator, map->heights);
        fp_deallocate(&map->allocator, map->costs);
        fp_deallocate(&map->allocator, map);
    }
}

fp_grid fp_map_grid(const fp_map *map) {
    return map->grid;
}

int32_t fp_map_width(const fp_map *map) {
    return map->width;
}

int32_t fp_map_height(const fp_map *map) {
    return map->height;
}

bool fp_map_contains(const fp_map *map, fp_cell cell) {
    return map_holds(map, cell);
}

uint8_t fp_map_get(const fp_map *map, fp_cell cell) {
    return fp_map_contains(map, cell) ? map->cells[map_index(map, cell)] : (uint8_t)FP_WALL;
}

const uint8_t *fp_map_cells(const fp_map *map) {
    return map->cells;
}

size_t fp_map_count(const fp_map *map, uint8_t kind) {
    return map->counts[kind];
}

void fp_watcher_add(map_watcher **place, map_watcher *watcher) {
    watcher->next = *place;
    watcher->place = place;
    if (watcher->next != NULL) {
        watcher->next->place = &watcher->next;
    }
    *place = watcher;
}

void fp_watcher_remove(map_watcher *watcher) {
    if (watcher->place != NULL) {
        *watcher->place = watcher->next;
    }
    if (watcher->next != NULL) {
        watcher->next->place = watcher->place;
    }
}

bool fp_map_make_room(const fp_map *map) {
    for (map_watcher *each = map->watchers; each != NULL; each = each->next) {
        if (each->make_room != NULL && !each->make_room(each)) {
            return false;
        }
    }
    return true;
}

void fp_map_finish_edit(fp_map *map, cell_box changed, bool of_edges) {
    if (changed.left > changed.right) {
        return;
    }
    map->recent_edits[map->edits++ % FP_REMEMBERED_EDITS] = changed;
    for (map_watcher *each = map->watchers; each != NULL; each = each->next) {
        if (each->after_edit != NULL) {
            each->after_edit(each, changed, of_edges);
        }
    }
}

static void change_kind(fp_map *map, size_t index, uint8_t kind) {
    tell_of_cell(map, index, -1);
    if (map->costs != NULL && map->costs->values[index] == 1) {
        map->costs->ones[map->cells[index]]--;
        map->costs->ones[kind]++;
    }
    store_kind(map, index, kind);
    tell_of_cell(map, index, 1);
}

/* One edit. Each row of `kinds` begins `pitch` after the last. */
static fp_error write_block(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                            const uint8_t *kinds, int32_t pitch) {
    if (!map_holds_block(map, top_left, width, height)) {
        return FP_ERROR_OFF_MAP;
    }
    cell_box changed = no_cells();
    for (int32_t y = top_left.y; y < top_left.y + height; y++, kinds += pitch) {
        const size_t first = map_index(map, (fp_cell){0, y});
        for (int32_t x = top_left.x; x < top_left.x + width; x++) {
            const uint8_t kind = kinds[x - top_left.x];
            if (map->cells[first + (size_t)x] != kind) {
                change_kind(map, first + (size_t)x, kind);
                changed = box_with(changed, (fp_cell){x, y});
            }
        }
    }
    fp_map_finish_edit(map, changed, false);
    return FP_OK;
}

fp_error fp_map_set(fp_map *map, fp_cell cell, uint8_t kind) {
    return write_block(map, cell, 1, 1, &kind, 1);
}

fp_error fp_map_write(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                      const uint8_t *kinds) {
    return write_block(map, top_left, width, height, kinds, width);
}

fp_error fp_map_fill(fp_map *map, fp_cell top_left, int32_t width, int32_t height, uint8_t kind) {
    uint8_t row[FP_MAX_SIDE];
    memset(row, kind, (size_t)lesser(greater(width, 0), FP_MAX_SIDE));
    return write_block(map, top_left, width, height, row, 0);
}
