/* Whether a search can outlive the edits since it last ran. */
#ifndef ENGINE_GAME_SURVIVAL_H
#define ENGINE_GAME_SURVIVAL_H

#include "search/state.h"

/* Notes what a search relies on from its beginning. */
void fp_survival_begin(fp_search *search);

/* Whether every step so far would have been the same on the map as it is now. */
bool fp_search_is_untouched(const fp_search *search);

/* Makes a search that is untouched one of the map as it is now. */
void fp_search_catch_up(fp_search *search);

#endif
