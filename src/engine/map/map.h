/* The inside of a map. */
#ifndef ENGINE_MAP_MAP_H
#define ENGINE_MAP_MAP_H

#include "map/geometry.h"

#include <footpath/search.h>

struct fp_map {
    fp_grid grid;
    int32_t width, height;
    uint64_t edits;         /* lets a search notice that its map has changed */
    fp_unit *units;         /* a list, through each unit's `next` */
    fp_occupant *occupants; /* likewise */
    size_t occupant_count;
    struct holding **strips; /* see game/occupant.h; NULL until the first occupant is made */
    cell_box recent_edits[FP_REMEMBERED_EDITS]; /* a ring, by the count of edits before each */
    fp_allocator allocator;
    size_t counts[FP_KINDS];
    uint8_t cells[];
};

static inline size_t map_area(const fp_map *map) {
    return (size_t)map->width * (size_t)map->height;
}

static inline bool map_holds(const fp_map *map, fp_cell cell) {
    return (uint32_t)cell.x < (uint32_t)map->width && (uint32_t)cell.y < (uint32_t)map->height;
}

static inline cell_box map_box(const fp_map *map) {
    return (cell_box){0, 0, map->width - 1, map->height - 1};
}

static inline cell_box map_clip(const fp_map *map, cell_box box) {
    return box_overlap(box, map_box(map));
}

static inline size_t map_index(const fp_map *map, fp_cell cell) {
    return (size_t)cell.y * (size_t)map->width + (size_t)cell.x;
}

#endif
