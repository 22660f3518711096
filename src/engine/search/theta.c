/* Theta*: A* in which a pose's parent need not be its neighbour. For each step from the pose that
 * it takes, it also tries a slide to the same place from that pose's own parent, and keeps the
 * cheaper. So parents gather at corners, and the chain of them is a path at any angle.
 *
 * g is measured as slides are: real length times terrain, plus tolls. A turn or a link is an
 * ordinary move, and no slide passes over one. Each step is still offered, so the search reaches
 * exactly the poses that A* does. */
#include "search/listing.h"

#include <math.h>

/* In ticks. Each price is rounded, so two ways along one line may differ by this much. */
enum { ROUNDING = 2 };

/* `cost` has a straight step as 1. A move's price is capped as in the table, so g cannot overflow.
 */
static uint64_t price_of(const fp_search *search, double cost, uint64_t most) {
    const double ticks = cost * search->graph.unit->def.rules.straight / search->table.tick + 0.5;
    return ticks < (double)most ? (uint64_t)ticks : most;
}

static bool is_cheaper(const fp_search *search, size_t at, uint64_t g) {
    return g + ROUNDING < record_g(&search->nodes, at, true) && may_open(search, at, g);
}

/* Tries the slide from `parent`, unless it could not improve the pose even on the cheapest terrain.
 * `g` is that of the step, and is lowered if the slide is chosen. */
static fp_slide_test try_slide(const fp_search *search, const origin *parent,
                               const transition *step, uint64_t *g) {
    const fp_grid grid = search->graph.grid;
    const fp_offset along = fp_grid_between(grid, parent->pose.cell, step->to.cell);
    const double least = fp_slide_length(grid, along) * (double)search->table.straight;
    if (!is_cheaper(search, step->to_index, parent->g + (uint64_t)least)) {
        return FP_SLIDE_UNTRIED;
    }
    const double cost = fp_slide_cost(search->graph.unit, parent->pose, along);
    if (isinf(cost)) {
        return FP_SLIDE_BLOCKED;
    }
    const uint64_t slid = parent->g + price_of(search, cost, UINT64_MAX / 2);
    if (slid > *g + ROUNDING || !is_cheaper(search, step->to_index, slid)) {
        return FP_SLIDE_NO_CHEAPER;
    }
    *g = slid;
    return FP_SLIDE_TAKEN;
}

/* `parent` is NULL if the pose was not reached in a straight line. */
static void offer_move(fp_search *search, const origin *from, const origin *parent,
                       const transition *next) {
    const pose_graph *graph = &search->graph;
    listed_successor *listed = list_successor(search, next->to, next->made);
    if (!may_open(search, next->to_index, 0)) {
        return;
    }
    const bool steps = next->made < STEP_COUNT;
    uint64_t g = from->g + (steps ? price_of(search, fp_stretch_of(graph, *next, 1).cost,
                                             2 * search->table.max_move)
                                  : move_price(&search->table, graph, next));
    const bool tries = steps && parent != NULL;
    if (tries) {
        search->slide_tests[next->made] = try_slide(search, parent, next, &g);
    }
    if (tries && search->slide_tests[next->made] == FP_SLIDE_TAKEN) {
        search->nodes.notes[next->to_index] = parent->packed;
        open_listed(search, listed, next->to_index, g, MOVE_SLIDE);
    } else if (is_cheaper(search, next->to_index, g)) {
        open_listed(search, listed, next->to_index, g, next->made);
    }
}

static void expand(fp_search *search, const origin *from) {
    const transition arrival = arrival_at(search, from->pose);
    const origin parent = {pack_pose(arrival.from), arrival.from, arrival.from_index,
                           record_g(&search->nodes, arrival.from_index, true)};
    const bool straight = arrival.made < STEP_COUNT || arrival.made == MOVE_SLIDE;
    memset(search->slide_tests, FP_SLIDE_UNTRIED, sizeof search->slide_tests);
    for (size_t i = 0; i < sizeof listing_order / sizeof *listing_order; i++) {
        move_cursor moves = legal_moves(&search->graph, from->pose, FORWARD, listing_order[i]);
        for (transition next; next_move(&moves, &next);) {
            offer_move(search, from, straight ? &parent : NULL, &next);
        }
    }
}

void fp_theta_step(fp_search *search) {
    origin from;
    if (!take_listing(search, &from)) {
        search->status = FP_STATUS_NO_PATH;
    } else if (arrives(&search->goal, from.packed)) {
        search->status = FP_STATUS_FOUND;
    } else if (!reserve_open_list(search, search->mode)) {
        search->status = FP_STATUS_OUT_OF_MEMORY;
    } else {
        expand(search, &from);
    }
}
