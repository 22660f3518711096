/* Copying a map, whole or a box at a time. */
#include "base.h"
#include "map/map.h"

static fp_map *allocate_copy(const fp_map *source, fp_grid grid, bool edges, bool heights) {
    const fp_allocator *allocator = &source->allocator;
    fp_map *made = fp_allocate(allocator, sizeof *made + map_area(source), 1);
    if (made == NULL) {
        return NULL;
    }
    const bool costs = source->costs != NULL;
    *made = (fp_map){
        .grid = grid,
        .width = source->width,
        .height = source->height,
        .allocator = *allocator,
        .edges = edges ? fp_allocate(allocator, sizeof *made->edges + side_count(source), 1) : NULL,
        .heights =
            heights ? fp_allocate(allocator, sizeof *made->heights + map_area(source), 1) : NULL,
        .costs = costs ? fp_allocate(allocator, cost_bytes(source), 1) : NULL};
    if ((made->edges != NULL) != edges || (made->heights != NULL) != heights ||
        (made->costs != NULL) != costs) {
        fp_map_destroy(made);
        return NULL;
    }
    return made;
}

fp_map *fp_map_allocate_like(const fp_map *source) {
    return allocate_copy(source, source->grid, source->edges != NULL, source->heights != NULL);
}

void fp_map_copy_box(const fp_map *source, fp_map *copy, cell_box box) {
    const size_t count = (size_t)(box.right - box.left) + 1;
    const size_t sides = copy->edges == NULL ? 0 : (size_t)fp_grid_headings(copy->grid);
    for (int32_t y = box.top; y <= box.bottom; y++) {
        const size_t first = map_index(copy, (fp_cell){box.left, y});
        memcpy(&copy->cells[first], &source->cells[first], count);
        for (size_t side = 0, at = first; side < sides; side++, at += map_area(copy)) {
            memcpy(&copy->edges->bytes[at], &source->edges->bytes[at], count);
        }
        if (copy->heights != NULL) {
            memcpy(&copy->heights->bytes[first], &source->heights->bytes[first], count);
        }
        if (copy->costs != NULL) {
            memcpy(&copy->costs->values[first], &source->costs->values[first],
                   count * sizeof *copy->costs->values);
        }
    }
}

void fp_map_copy_counts(const fp_map *source, fp_map *copy) {
    memcpy(copy->counts, source->counts, sizeof copy->counts);
    if (copy->edges != NULL) {
        memcpy(copy->edges, source->edges, sizeof *copy->edges);
    }
    if (copy->heights != NULL) {
        memcpy(copy->heights, source->heights, sizeof *copy->heights);
    }
    if (copy->costs != NULL) {
        memcpy(copy->costs, source->costs, sizeof *copy->costs);
    }
}

fp_error fp_map_copy(const fp_map *source, fp_grid grid, fp_map **map) {
    if ((unsigned)grid > FP_GRID_HEX_EVEN_Q) {
        return FP_ERROR_OPTION;
    }
    fp_map *made = allocate_copy(source, grid, grid == source->grid && fp_map_has_edges(source),
                                 fp_map_has_heights(source));
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    fp_map_copy_box(source, made, map_box(source));
    fp_map_copy_counts(source, made);
    *map = made;
    return FP_OK;
}
