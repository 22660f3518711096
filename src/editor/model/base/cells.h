/* Small helpers that the whole editor uses: for cells, boxes of them, and arrays. */
#ifndef MODEL_CELLS_H
#define MODEL_CELLS_H

#include <engine/boxes.h>
#include <footpath/footpath.h>

#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct short_text {
    char text[64];
} short_text;

static inline int32_t clamped(int32_t value, int32_t low, int32_t high) {
    return greater(low, lesser(value, high));
}

static inline bool same_cell(fp_cell a, fp_cell b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool same_pose(fp_pose a, fp_pose b) {
    return same_cell(a.cell, b.cell) && a.heading == b.heading;
}

static inline bool box_is_empty(cell_box box) {
    return box.left > box.right || box.top > box.bottom;
}

static inline cell_box box_between(fp_cell a, fp_cell b) {
    return (cell_box){lesser(a.x, b.x), lesser(a.y, b.y), greater(a.x, b.x), greater(a.y, b.y)};
}

/* A box can bound offsets as well as cells. */
static inline cell_box box_with_offset(cell_box box, fp_offset offset) {
    return box_with(box, (fp_cell){offset.a, offset.b});
}

static inline fp_cell middle_of(cell_box box) {
    return (fp_cell){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline size_t box_area(cell_box box) {
    return box_is_empty(box)
               ? 0
               : (size_t)(box.right - box.left + 1) * (size_t)(box.bottom - box.top + 1);
}

static inline cell_box map_box(const fp_map *map) {
    return (cell_box){0, 0, fp_map_width(map) - 1, fp_map_height(map) - 1};
}

static inline size_t map_area(const fp_map *map) {
    return (size_t)fp_map_width(map) * (size_t)fp_map_height(map);
}

static inline size_t cell_index(const fp_map *map, fp_cell cell) {
    return (size_t)cell.y * (size_t)fp_map_width(map) + (size_t)cell.x;
}

static inline fp_cell nearest_on_map(const fp_map *map, fp_cell cell) {
    return (fp_cell){clamped(cell.x, 0, fp_map_width(map) - 1),
                     clamped(cell.y, 0, fp_map_height(map) - 1)};
}

/* Flat-topped hexes stand in columns; pointy ones in rows. */
static inline bool is_flat_topped(fp_grid grid) {
    return grid == FP_GRID_HEX_ODD_Q || grid == FP_GRID_HEX_EVEN_Q;
}

/* Returns the array with room for `needed` items, or NULL with the array as it was. */
static inline void *grown(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity && items != NULL) {
        return items;
    }
    const size_t larger = needed + needed / 2 + 8;
    void *moved = realloc(items, larger * item_size);
    if (moved != NULL) {
        *capacity = larger;
    }
    return moved;
}

#endif
