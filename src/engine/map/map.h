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

    /* Called with a sign of -1 before the kind or own cost of the cell at an index changes, and 1
     * after. */
    void (*count_cell)(struct map_watcher *self, size_t index, int32_t sign);
    /* The map has begun to store edges, heights or own costs, all blank so far. False when out of
     * memory. */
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

typedef struct counted_cost {
    double value;
    size_t count;
} counted_cost;

enum { MOST_LISTED_COSTS = 256 };

/* The cells' own costs, and a census of them from which a search chooses its prices. Each cell is
 * counted once: among the ones, under its value in the list, or as unlisted. */
typedef struct cell_costs {
    size_t ones[FP_KINDS];                  /* by kind */
    counted_cost listed[MOST_LISTED_COSTS]; /* lowest first */
    size_t listed_count;
    size_t unlisted;     /* once the list is full, until each of them has been written again */
    double least, most;  /* no unlisted value lies outside these */
    uint64_t new_values; /* how often the list has gained one, or those bounds have widened */
    double values[];
} cell_costs;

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
    cell_costs *costs;      /* likewise */
    size_t counts[FP_KINDS];
    uint8_t cells[];
};

static inline size_t map_area(const fp_map *map) {
    return (size_t)map->width * (size_t)map->height;
}

static inline bool map_holds(const fp_map *map, fp_cell cell) {
    return (uint32_t)cell.x < (uint32_t)map->width && (uint32_t)cell.y < (uint32_t)map->height;
}

static inline bool map_holds_all(const fp_map *map, const fp_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (cells == NULL || !map_holds(map, cells[i])) {
            return false;
        }
    }
    return true;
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

static inline size_t cost_bytes(const fp_map *map) {
    return sizeof *map->costs + map_area(map) * sizeof *map->costs->values;
}

static inline size_t map_bytes(const fp_map *map) {
    return sizeof *map + map_area(map) + (map->costs == NULL ? 0 : cost_bytes(map)) +
           (map->edges == NULL ? 0 : sizeof *map->edges + side_count(map)) +
           (map->heights == NULL ? 0 : sizeof *map->heights + map_area(map));
}

static inline const uint8_t *edge_plane(const fp_map *map, int32_t side) {
    return map->edges->bytes + (size_t)side * map_area(map);
}

static inline double own_cost(const fp_map *map, size_t index) {
    return map->costs == NULL ? 1 : map->costs->values[index];
}

/* What a cell costs a unit, if its kind is passable. */
static inline double cell_cost(const fp_map *map, const fp_unit_def *def, size_t index) {
    return def->costs[map->cells[index]] * own_cost(map, index);
}

/* Copying in parts. The new map stores what the source does, and holds nothing until every box and
 * the counts have been copied. NULL when out of memory. */
fp_map *fp_map_allocate_like(const fp_map *source);
void fp_map_copy_box(const fp_map *source, fp_map *copy, cell_box box);
void fp_map_copy_counts(const fp_map *source, fp_map *copy);

/* For the files of map/. */

static inline void store_kind(fp_map *map, size_t index, uint8_t kind) {
    map->counts[map->cells[index]]--;
    map->counts[kind]++;
    map->cells[index] = kind;
}

/* These call each watcher's `count_cell`, and its `make_room`. */
static inline void tell_of_cell(const fp_map *map, size_t index, int32_t sign) {
    for (map_watcher *each = map->watchers; each != NULL; each = each->next) {
        if (each->count_cell != NULL) {
            each->count_cell(each, index, sign);
        }
    }
}

bool fp_map_make_room(const fp_map *map);

/* Logs an edit and tells the watchers, unless the box is empty. */
void fp_map_finish_edit(fp_map *map, cell_box changed, bool of_edges);

#endif
