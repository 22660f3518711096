/* Setting up the estimate for a query, and the heuristics that the search loop does not inline. */
#include "search/estimate.h"

#include <footpath/algorithm.h>
#include <math.h>

static void choose_prices(estimator *estimate, const fp_unit *unit, const prices *table) {
    estimate->longer = estimate->heuristic == FP_HEURISTIC_ZERO ? 0 : table->straight;
    const bool exact = estimate->heuristic == FP_HEURISTIC_EXACT;
    if (estimate->heuristic == FP_HEURISTIC_MANHATTAN ||
        (exact && !has_diagonal_steps(&unit->def))) {
        estimate->shorter = table->straight;
    } else if (estimate->heuristic == FP_HEURISTIC_OCTILE && estimate->grid != FP_GRID_SQUARE) {
        estimate->shorter = (uint64_t)((double)table->straight * (sqrt(2) - 1));
    } else if (exact || estimate->heuristic == FP_HEURISTIC_OCTILE) {
        estimate->shorter = table->diagonal - table->straight;
    } else {
        estimate->shorter = 0;
    }
}

static void tabulate_by_step(estimator *estimate) {
    for (size_t step = 0; step < STEP_COUNT; step++) {
        estimate->by_step.left[step] = (int16_t)(estimate->bounds.box.left - step_x[step]);
        estimate->by_step.top[step] = (int16_t)(estimate->bounds.box.top - step_y[step]);
        estimate->by_step.right[step] = (int16_t)(estimate->bounds.box.right - step_x[step]);
        estimate->by_step.bottom[step] = (int16_t)(estimate->bounds.box.bottom - step_y[step]);
        estimate->by_step.rates[step] =
            (int16_t)(step % 2 == 0 ? estimate->longer : estimate->shorter);
    }
}

/* In steps, between centres. On hexes it joins the nearest points of the two axial boxes. */
static double straight_line(fp_grid grid, const hull *from, const hull *to) {
    if (grid == FP_GRID_SQUARE) {
        const hull_gaps gaps = gaps_between(from, to);
        return sqrt((double)gaps.across * gaps.across + (double)gaps.down * gaps.down);
    }
    const double a[2] = {to->low[0] - from->high[0], to->high[0] - from->low[0]};
    const double b[2] = {to->low[1] - from->high[1], to->high[1] - from->low[1]};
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

static uint64_t euclidean_price(const estimator *estimate, const hull *from, const hull *to,
                                double weight) {
    /* A whole-number diagonal may fall this far short of the root of 2. */
    const double margin = 1 - 4e-7;
    return (uint64_t)(straight_line(estimate->grid, from, to) * (double)estimate->longer * weight *
                      margin);
}

typedef struct estimate_query {
    const estimator *estimate;
    hull from;
} estimate_query;

/* The price of getting to a target by the chosen heuristic, without its weight. */
static inline uint64_t price_to(const void *context, const hull *to, uint64_t limit) {
    (void)limit;
    const estimate_query *asked = context;
    const estimator *estimate = asked->estimate;
    if (estimate->heuristic == FP_HEURISTIC_EUCLIDEAN) {
        return euclidean_price(estimate, &asked->from, to, 1);
    }
    const hull_gaps gaps = gaps_between(&asked->from, to);
    const bool exact = estimate->heuristic == FP_HEURISTIC_EXACT;
    if (exact && estimate->grid != FP_GRID_SQUARE) {
        return estimate->longer * (uint32_t)gaps.oblique;
    }
    if (exact && estimate->shorter == estimate->longer) {
        return estimate->longer * (uint32_t)greater(gaps.across + gaps.down, gaps.oblique);
    }
    return estimate->longer * (uint32_t)greater(gaps.across, gaps.down) +
           estimate->shorter * (uint32_t)lesser(gaps.across, gaps.down);
}

static uint64_t least_over_targets(const estimator *estimate, const hull *from) {
    const estimate_query asked = {estimate, *from};
    return tree_least(&estimate->targets, price_to, price_to, &asked, UINT64_MAX);
}

static const hull *far_ends(const link_group *group, direction way) {
    return way == FORWARD ? &group->exits : &group->entrances;
}

/* Dijkstra's search over the groups of links, backward from the goals. */
static void add_link_targets(estimator *estimate, const link_table *links, const prices *table,
                             direction way) {
    const link_group *waiting[MAX_LINK_GROUPS];
    uint64_t fares[MAX_LINK_GROUPS];
    uint64_t totals[MAX_LINK_GROUPS];
    for (size_t i = 0; i < links->group_count; i++) {
        waiting[i] = &links->groups[i];
        fares[i] = fp_link_price(table, waiting[i]->least_cost);
        totals[i] = fares[i] + least_over_targets(estimate, far_ends(waiting[i], way));
    }
    for (size_t left = links->group_count; left-- > 0;) {
        size_t best = 0;
        for (size_t i = 1; i <= left; i++) {
            best = totals[i] < totals[best] ? i : best;
        }
        const estimate_query settled = {estimate, way == FORWARD ? waiting[best]->entrances
                                                                 : waiting[best]->exits};
        const uint64_t onward = totals[best];
        tree_add(&estimate->targets, &settled.from, onward);
        waiting[best] = waiting[left];
        fares[best] = fares[left];
        totals[best] = totals[left];
        for (size_t i = 0; i < left; i++) {
            const uint64_t total =
                fares[i] + price_to(&settled, far_ends(waiting[i], way), 0) + onward;
            totals[i] = total < totals[i] ? total : totals[i];
        }
    }
    fp_tree_build(&estimate->targets);
}

static bool must_turn_to_goal(const goal_set *goal) {
    return goal->first_heading == goal->last_heading && goal->graph->unit->def.turns;
}

static bool aim_at_targets(estimator *estimate, const fp_allocator *allocator, goal_set *goal,
                           const prices *table, direction way) {
    const fp_unit *unit = goal->graph->unit;
    if (!fp_tree_reset(&estimate->targets, allocator, goal->count + unit->links.group_count)) {
        return false;
    }
    if (fp_goal_enclose(goal, true, &estimate->targets)) {
        fp_tree_build(&estimate->targets);
        add_link_targets(estimate, &unit->links, table, way);
    }
    const bool counts_turns = must_turn_to_goal(goal) && estimate->heuristic == FP_HEURISTIC_EXACT;
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        const int32_t apart = abs(heading - goal->first_heading);
        estimate->turns[heading] =
            counts_turns ? table->turn * (uint32_t)lesser(apart, unit->headings - apart) : 0;
    }
    return true;
}

bool fp_estimator_init(estimator *estimate, const fp_allocator *allocator, goal_set *goal,
                       const fp_query *query, const prices *table, direction way) {
    const fp_unit *unit = goal->graph->unit;
    const fp_algorithm_info *algorithm = fp_algorithm_describe(query->algorithm);
    estimate->grid = goal->grid;
    estimate->heuristic = algorithm->estimates ? query->heuristic : FP_HEURISTIC_ZERO;
    if (algorithm->slides && estimate->heuristic == FP_HEURISTIC_EXACT) {
        estimate->heuristic = FP_HEURISTIC_EUCLIDEAN;
    }
    estimate->weight = algorithm->sorts_by == FP_SORT_BY_SUM ? query->weight : 1;
    choose_prices(estimate, unit, table);
    /* With 4 moves a range is a diamond, and the box round it would give a weak estimate. */
    estimate->targeted = estimate->heuristic != FP_HEURISTIC_ZERO &&
                         (goal->count > 1 || unit->links.count > 0 || must_turn_to_goal(goal) ||
                          (goal->range > 0 && has_four_moves(unit)));
    if (estimate->targeted) {
        return aim_at_targets(estimate, allocator, goal, table, way);
    }
    if (!query->flood) {
        fp_goal_enclose(goal, true, NULL);
    }
    estimate->bounds = goal->bounds;
    tabulate_by_step(estimate);
    return true;
}

static FP_NOINLINE uint64_t hull_estimate(const estimator *estimate, fp_pose pose) {
    const hull point = hull_of(estimate->grid, pose.cell);
    if (!estimate->targeted) {
        return euclidean_price(estimate, &point, &estimate->bounds, estimate->weight);
    }
    const uint64_t price = least_over_targets(estimate, &point) + estimate->turns[pose.heading];
    return estimate->weight == 1 ? price : (uint64_t)((double)price * estimate->weight + 0.5);
}

uint64_t fp_estimate(const estimator *estimate, fp_pose pose) {
    if (estimate->targeted || estimate->heuristic == FP_HEURISTIC_EUCLIDEAN) {
        return hull_estimate(estimate, pose);
    }
    const uint64_t unweighted =
        estimate->grid != FP_GRID_SQUARE && estimate->heuristic == FP_HEURISTIC_EXACT
            ? hex_estimate(estimate, pose.cell)
            : box_estimate(estimate, pose.cell);
    return estimate->weight == 1 ? unweighted
                                 : (uint64_t)((double)unweighted * estimate->weight + 0.5);
}
