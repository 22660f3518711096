/* The highest cost under each pose, on a map whose cells have costs of their own. It is found as
 * fit.c finds the highest rank: each pass over a run doubles the length that has been checked. */
#include "moves/unit.h"

/* Anchors of a row at a time. */
enum { CHUNK = 256 };

static inline double higher(double a, double b) {
    return a > b ? a : b;
}

/* Raises the costs of `count` anchors from `first` to the highest under a run. */
static void raise_by_run(const fp_unit *unit, stencil_run run, fp_cell first, int32_t count,
                         double *restrict highest) {
    double costs[CHUNK + 2 * MAX_EXTENT] = {0};
    const size_t index = map_index(unit->map, (fp_cell){first.x + run.dx, first.y + run.dy});
    int32_t span = count + run.length - 1;
    for (int32_t i = 0; i < span; i++) {
        costs[i] = cell_cost(unit->map, &unit->def, index + (size_t)i);
    }
    while (span > count) {
        const int32_t shift = lesser(count + run.length - span, span - count);
        span -= shift;
        for (int32_t i = 0; i < span; i++) {
            costs[i] = higher(costs[i], costs[i + shift]);
        }
    }
    for (int32_t i = 0; i < span; i++) {
        highest[i] = higher(highest[i], costs[i]);
    }
}

/* For the anchors of one parity. A pose that leaves the map never fits, so it gets no cost. */
static void update_anchors(const fp_unit *unit, const fit_layer *plane, int32_t parity,
                           cell_box box) {
    const fp_map *map = unit->map;
    box = box_overlap(box, fp_stencil_anchors(&plane->shape, parity, map->width, map->height));
    const int32_t alternates = shifts_columns(map->grid);
    for (fp_cell first = {0, box.top}; first.y <= box.bottom; first.y++) {
        if (fit_lanes(map->grid, first.y, parity) == 0) {
            continue;
        }
        for (first.x = box.left; first.x <= box.right; first.x += CHUNK) {
            const int32_t count = lesser(box.right - first.x + 1, CHUNK);
            double highest[CHUNK];
            memset(highest, 0, (size_t)count * sizeof *highest);
            for (size_t run = 0; run < plane->shape.counts[parity]; run++) {
                raise_by_run(unit, plane->shape.runs[parity][run], first, count, highest);
            }
            double *max_costs = &plane->max_costs[plane_index(unit, first)];
            for (int32_t i = alternates & (first.x ^ parity); i < count; i += 1 + alternates) {
                max_costs[i] = highest[i];
            }
        }
    }
}

void fp_fit_update_costs(const fp_unit *unit, cell_box changed) {
    for (size_t i = 0; i < unit->fit.pose_layers; i++) {
        const fit_layer *plane = &unit->fit.layers[i];
        const cell_box anchors = fit_anchors_over(unit, &plane->shape, changed);
        update_anchors(unit, plane, 0, anchors);
        update_anchors(unit, plane, 1, anchors);
    }
}

bool fp_fit_add_costs(fp_unit *unit) {
    fit_tables *fit = &unit->fit;
    fit->costs =
        fp_allocate_zeroed(unit_allocator(unit), fit->pose_layers * unit->plane, sizeof(double));
    if (fit->costs == NULL) {
        return false;
    }
    for (size_t i = 0; i < fit->pose_layers; i++) {
        fit->layers[i].max_costs = fit->costs + i * unit->plane;
    }
    if (!unit->begins_empty) {
        fp_fit_update_costs(unit, map_box(unit->map));
    }
    return true;
}
