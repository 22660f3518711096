/* Jump point search: another source of successors for the search loop. */
#ifndef ENGINE_SEARCH_JUMP_H
#define ENGINE_SEARCH_JUMP_H

#include "search/state.h"

/* Decides, as a search begins, whether its scans are confined to a box. */
void fp_jumps_confine(fp_search *search);

/* Fills the search's `listed` with the jump points that follow a packed pose, whose last step was
 * `arrived_by`. */
void fp_jump_from(fp_search *search, uint32_t pose, move arrived_by);

#endif
