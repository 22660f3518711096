/* What the colours on the map mean. */
#ifndef VIEW_LEGEND_H
#define VIEW_LEGEND_H

#include "app_state.h"

int legend_height(const app *program);
void run_legend(app *program, rect area);

#endif
