/* The algorithm as a few lines of code, with those that this step ran lit. */
#ifndef VIEW_PSEUDOCODE_H
#define VIEW_PSEUDOCODE_H

#include "app_state.h"

void run_pseudocode(app *program, rect area, search_moment moment, const frontier *open);

#endif
