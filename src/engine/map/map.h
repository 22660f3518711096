/* The inside of a map: its cells, its recent edits, and who is told of them. */
#ifndef ENGINE_MAP_MAP_H
#define ENGINE_MAP_MAP_H

#include "map/geometry.h"

#include <footpath/edge.h>
#include <footpath/search.h>

/* Something that a map tells of its edits: a unit or a preparation, which begins with this struct.
 * Any function may be NULL. */
typedef struct map_watcher {
    struct map_watcher *next;
    struct map_watcher **place; /* what points at this one in the list; NULL if it is in none */

    /* `count` cells of a row, from the one at index `first`, are about to become these kinds. */
    void (*before_write)(struct map_watcher *self, size_t first, const uint8_t *kinds,
                         size_t count);
    /* The map has begun to store edges or heights, all blank so far. False when out of memory. */
    bool (*make_room)(struct map_watcher *self);
    /* Called with a sign of -1 before an edge's kind or a height beside it changes, and 1 after. */
    void (*count_edge)(struct map_watcher *self, fp_cell cell, int32_t side, int32_t sign);
    /* With `of_edges`, the box has both cells of every edge that changed. */
    void (*after_edit)(struct map_watcher *self, cell_box changed, bool of_edges);
} map_watcher;

/* `place` is a map's `watchers`, or the `next` of one of them. */
void fp_watcher_add(map_watcher **place, map_watcher *watcher);
void fp_watcher_remove(map_watcher *watcher);

typedef struct counted_bytes {
    size_t counts[FP_KINDS]; /* of each value */
    uint8_t bytes[];
} counted_bytes;

struct fp_map {
    fp_grid grid;
    int32_t width, height;
    uint64_t edits;         /* lets a search notice that its map has changed */
    map_watcher *watchers;  /* a list */
    fp_occupant *occupants; /* likewise */
    size_t occupant_count;
    struct held_span **strips; /* see moves/occupants.c; NULL until the first occupant is made */
    cell_box recent_edits[FP_REMEMBERED_EDITS]; /* a ring, by the count of edits before each */
    fp_allocator allocator;
    counted_bytes *edges;   /* a plane for each side; NULL until the first is set */
    counted_bytes *heights; /* one plane; likewise */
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

static inline bool map_holds_block(const fp_map *map, fp_cell top_left, int32_t width,
                                   int32_t height) {
    return map_holds(map, top_left) && width >= 0 && height >= 0 &&
           width <= map->width - top_left.x && height <= map->height - top_left.y;
}

static inline size_t side_count(const fp_map *map) {
    return map_area(map) * (size_t)fp_grid_headings(map->grid);
}

static inline size_t map_bytes(const fp_map *map) {
    return sizeof *map + map_area(map) +
           (map->edges == NULL ? 0 : sizeof *map->edges + side_count(map)) +
           (map->heights == NULL ? 0 : sizeof *map->heights + map_area(map));
}

static inline const uint8_t *edge_plane(const fp_map *map, int32_t side) {
    return map->edges->bytes + (size_t)side * map_area(map);
}

/* Gives a new map the edges and heights of another of its size. False when out of memory. */
bool fp_edges_copy(const fp_map *source, fp_map *map);

/* Logs an edit and tells the watchers, unless the box is empty. */
void fp_map_finish_edit(fp_map *map, cell_box changed, bool of_edges);

#endif
