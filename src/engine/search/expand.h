/* The search loop. */
#ifndef ENGINE_SEARCH_EXPAND_H
#define ENGINE_SEARCH_EXPAND_H

#include "search/state.h"

/* A move raises g by its price, and h by at most the price of the move back. That bounds the rise
 * in f for a short move. Any other may overflow the ring, which the loop checks if it can occur. */
static inline uint64_t ring_span(const prices *table) {
    return 2 * table->max_short_move;
}

/* These open the start, or every pose that arrives and fits. False when out of memory. */
bool fp_expand_start(fp_search *search);
bool fp_expand_goals(fp_search *search);

/* Expands up to `steps` poses, and sets the status if the search ends. */
void fp_expand(fp_search *search, uint64_t steps);

#endif
