/* Boxes of cells, for the engine and the editor. Not installed. */
#ifndef ENGINE_BOXES_H
#define ENGINE_BOXES_H

#include <footpath/grid.h>

/* Inclusive on every side. */
typedef struct cell_box {
    int32_t left, top, right, bottom;
} cell_box;

static inline int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline cell_box no_cells(void) {
    return (cell_box){INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN};
}

static inline cell_box box_of(fp_cell cell) {
    return (cell_box){cell.x, cell.y, cell.x, cell.y};
}

static inline cell_box box_union(cell_box a, cell_box b) {
    return (cell_box){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                      greater(a.bottom, b.bottom)};
}

static inline cell_box box_overlap(cell_box a, cell_box b) {
    return (cell_box){greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right),
                      lesser(a.bottom, b.bottom)};
}

static inline cell_box box_with(cell_box box, fp_cell cell) {
    return (cell_box){lesser(box.left, cell.x), lesser(box.top, cell.y), greater(box.right, cell.x),
                      greater(box.bottom, cell.y)};
}

static inline bool box_holds(cell_box box, fp_cell cell) {
    return ((cell.x - box.left) | (box.right - cell.x) | (cell.y - box.top) |
            (box.bottom - cell.y)) >= 0;
}

static inline cell_box box_grown(cell_box box, int32_t margin) {
    return (cell_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline bool boxes_meet(cell_box a, cell_box b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

#endif
