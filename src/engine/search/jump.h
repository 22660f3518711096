/* Jump point search: another source of successors for the search loop. */
#ifndef ENGINE_SEARCH_JUMP_H
#define ENGINE_SEARCH_JUMP_H

#include "search/state.h"

/* Fills the search's `listed` with the jump points that follow a packed pose, whose last step was
 * `arrived_by`. */
void fp_jump_from(fp_search *search, uint32_t pose, move arrived_by);

#endif
