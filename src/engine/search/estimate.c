#include "search/estimate.h"

#include <math.h>

static void choose_prices(estimator *estimate, const fp_unit *unit, const prices *table) {
    estimate->longer = estimate->heuristic == FP_HEURISTIC_ZERO ? 0 : table->straight;
    const bool exact = estimate->heuristic == FP_HEURISTIC_EXACT;
    if (estimate->heuristic == FP_HEURISTIC_MANHATTAN || (exact && unit->def.rules.moves == 4)) {
        estimate->shorter = table->straight;
    } else if (estimate->heuristic == FP_HEURISTIC_OCTILE && estimate->grid != FP_GRID_SQUARE) {
        estimate->shorter = (uint64_t)((double)table->straight * (sqrt(2) - 1));
    } else if (exact || estimate->heuristic == FP_HEURISTIC_OCTILE) {
        estimate->shorter = table->diagonal - table->straight;
    } else {
        estimate->shorter = 0;
    }
}

static void spread_by_step(estimator *estimate) {
    for (size_t step = 0; step < STEP_COUNT; step++) {
        estimate->by_step.left[step] = (int16_t)(estimate->bounds.box.left - step_x[step]);
        estimate->by_step.top[step] = (int16_t)(estimate->bounds.box.top - step_y[step]);
        estimate->by_step.right[step] = (int16_t)(estimate->bounds.box.right - step_x[step]);
        estimate->by_step.bottom[step] = (int16_t)(estimate->bounds.box.bottom - step_y[step]);
        estimate->by_step.rates[step] =
            (int16_t)(step % 2 == 0 ? estimate->longer : estimate->shorter);
    }
}

void fp_estimator_init(estimator *estimate, const goal_set *goal, const fp_query *query,
                       const prices *table) {
    const fp_unit *unit = goal->graph->unit;
    /* A link may be a short cut from anywhere, so no distance on the grid is a lower bound. */
    const bool guided = query->algorithm != FP_ALGORITHM_DIJKSTRA &&
                        query->algorithm != FP_ALGORITHM_BFS && unit->links.count == 0;
    estimate->bounds = goal->bounds;
    estimate->grid = goal->grid;
    estimate->heuristic = guided ? query->heuristic : FP_HEURISTIC_ZERO;
    estimate->weight = guided && query->algorithm != FP_ALGORITHM_GREEDY ? query->weight : 1;
    choose_prices(estimate, unit, table);
    spread_by_step(estimate);
}

/* In steps, between centres. On hexes it is the way to the nearest point of the axial box. */
static double straight_line(const estimator *estimate, fp_cell cell) {
    if (estimate->grid == FP_GRID_SQUARE) {
        return hypot(outside(cell.x, estimate->bounds.box.left, estimate->bounds.box.right),
                     outside(cell.y, estimate->bounds.box.top, estimate->bounds.box.bottom));
    }
    const fp_offset axial = hex_axial(estimate->grid, cell);
    const double a[2] = {estimate->bounds.low[0] - axial.a, estimate->bounds.high[0] - axial.a};
    const double b[2] = {estimate->bounds.low[1] - axial.b, estimate->bounds.high[1] - axial.b};
    if (a[0] <= 0 && a[1] >= 0 && b[0] <= 0 && b[1] >= 0) {
        return 0;
    }
    double least = INFINITY;
    for (size_t side = 0; side < 2; side++) {
        const double along_b = fmin(fmax(-a[side] / 2, b[0]), b[1]);
        const double along_a = fmin(fmax(-b[side] / 2, a[0]), a[1]);
        least = fmin(least, a[side] * (a[side] + along_b) + along_b * along_b);
        least = fmin(least, b[side] * (b[side] + along_a) + along_a * along_a);
    }
    return sqrt(least);
}

uint64_t fp_estimate(const estimator *estimate, fp_cell cell) {
    if (estimate->heuristic == FP_HEURISTIC_EUCLIDEAN) {
        /* A whole-number diagonal may fall this far short of the root of 2. */
        const double margin = 1 - 4e-7;
        return (uint64_t)(straight_line(estimate, cell) * (double)estimate->longer *
                          estimate->weight * margin);
    }
    const uint64_t unweighted =
        estimate->grid != FP_GRID_SQUARE && estimate->heuristic == FP_HEURISTIC_EXACT
            ? hex_estimate(estimate, cell)
            : box_estimate(estimate, cell);
    return (uint64_t)((double)unweighted * estimate->weight + 0.5);
}
