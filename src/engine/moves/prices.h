/* What moves cost. The search adds prices: costs in whole ticks, so that equal costs tie exactly
 * and f can index a bucket. */
#ifndef ENGINE_MOVES_PRICES_H
#define ENGINE_MOVES_PRICES_H

#include "moves/moves.h"

typedef struct prices {
    double tick;                 /* the real cost of a price of 1 */
    uint64_t steps[FP_KINDS][2]; /* by cost rank, straight then diagonal */
    uint64_t straight, diagonal; /* on the cheapest terrain that the map has */
    uint64_t turn;
    uint64_t max_short_move, max_move; /* no such move has a higher price */
    bool mixed;                        /* the map has passable terrain of more than one cost */
} prices;

/* Chooses the coarsest tick that keeps every cost within 5e-7, or if `fine` one that also holds
 * estimates that are not sums of moves. */
void fp_prices_set(prices *table, const fp_unit *unit, bool fine);

/* `rank` is the highest under the pose that the step leads to. It counts only if `mixed`, which is
 * the table's, passed apart so that it can be a constant. */
FP_ALWAYS_INLINE uint64_t step_price(const prices *table, bool mixed, uint8_t rank, move step) {
    if (mixed) {
        return table->steps[rank][step / 4];
    }
    return step < MOVE_SOUTH_EAST ? table->straight : table->diagonal;
}

uint64_t fp_long_move_price(const prices *table, const pose_graph *graph, const edge *next);

/* The real cost of any move, under the rules as given. */
FP_ALWAYS_INLINE double move_cost(const pose_graph *graph, const edge *next) {
    const fp_unit *unit = graph->unit;
    if (is_turn(next->made)) {
        return unit->def.turn_cost;
    }
    if (next->made >= MOVE_FIRST_LINK) {
        return unit->links.links[next->made - MOVE_FIRST_LINK].cost;
    }
    const fp_rules *rules = &unit->def.rules;
    const int32_t across = abs(next->to.cell.x - next->from.cell.x);
    const int32_t down = abs(next->to.cell.y - next->from.cell.y);
    const double length =
        unit->map->grid != FP_GRID_SQUARE
            ? rules->straight
            : lesser(across, down) * rules->diagonal + abs(across - down) * rules->straight;
    const uint8_t *ranks = unit->poses[next->to.heading]->max_ranks;
    return length * unit->rank_costs[ranks == NULL ? 0 : ranks[plane_index(unit, next->to.cell)]];
}

#endif
