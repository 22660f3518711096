/* The search adds whole numbers, so that equal costs tie exactly and f can index a bucket. */
#ifndef ENGINE_PRICES_H
#define ENGINE_PRICES_H

#include "unit_state.h"

typedef struct prices {
    double tick;                 /* the real cost of 1 */
    uint64_t steps[FP_KINDS][2]; /* by cost rank, straight then diagonal */
    uint64_t straight, diagonal; /* on the cheapest terrain that the map has */
    uint64_t turn;
    uint64_t dearest_move;
    bool mixed; /* the map has passable terrain of more than one cost */
} prices;

/* Chooses the coarsest tick that keeps every cost within 5e-7, or if `fine` one that also holds
 * estimates that are not sums of moves. */
void fp_prices_set(prices *table, const fp_unit *unit, bool fine);

#endif
