/* The inside of a map. */
#ifndef ENGINE_MAP_MAP_H
#define ENGINE_MAP_MAP_H

#include <footpath/unit.h>

struct fp_map {
    fp_grid grid;
    int32_t width, height;
    uint64_t edits; /* lets a search notice that its map has changed */
    fp_unit *units; /* a list, through each unit's `next` */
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

static inline size_t map_index(const fp_map *map, fp_cell cell) {
    return (size_t)cell.y * (size_t)map->width + (size_t)cell.x;
}

#endif
